#include "object/elf/file.hpp"

#include <algorithm>
#include <array>

#include "object/object_file.hpp"
#include "support/find_values.hpp"

namespace jnisym::elf {
namespace {

std::string_view cpu_name(std::uint16_t machine, bool is_64, bool is_big) {
  struct Row {
    Machine machine;
    std::array<std::string_view, 4> names;  ///< 32-bit little- and big-endian, then 64-bit.
  };
  const auto rows = std::to_array<Row>({
      {EM_SPARC, {"", "sparc"}},
      {EM_386, {"x86"}},
      {EM_68K, {"", "m68k"}},
      {EM_MIPS, {"mipsel", "mips", "mips64el", "mips64"}},
      {EM_PARISC, {"", "hppa"}},
      {EM_SPARC32PLUS, {"", "sparc"}},
      {EM_PPC, {"ppcle", "ppc"}},
      {EM_PPC64, {"", "", "ppc64le", "ppc64"}},
      {EM_S390, {"", "s390", "", "s390x"}},
      {EM_ARM, {"arm"}},
      {EM_SH, {"sh4"}},
      {EM_SPARCV9, {"", "", "", "sparc64"}},
      {EM_IA_64, {"", "ia64", "ia64", "ia64"}},
      {EM_X86_64, {"x32", "", "x86_64"}},
      {EM_AARCH64, {"", "", "aarch64"}},
      {EM_RISCV, {"riscv32", "", "riscv64"}},
      {EM_LOONGARCH, {"", "", "loongarch64"}},
      {EM_ALPHA, {"", "", "alpha"}},
  });
  const auto* const row = std::ranges::find(rows, machine, &Row::machine);
  return row == rows.end() ? "" : row->names.at((is_64 ? 2U : 0U) + (is_big ? 1U : 0U));
}

Os os_of_abi(std::uint8_t os_abi) {
  return find_in_table<Os>(os_abi, {{ELFOSABI_NETBSD, Os::netbsd},
                                    {ELFOSABI_SOLARIS, Os::solaris},
                                    {ELFOSABI_FREEBSD, Os::freebsd},
                                    {ELFOSABI_OPENBSD, Os::openbsd}})
      .value_or(Os::linux_);
}

File read_ident(const ByteSource& source) {
  const Bytes bytes = source.read(0, EI_NIDENT, "e_ident");
  const auto ident = [&](Ident at) { return static_cast<std::uint8_t>(bytes.view()[at]); };
  if ((ident(EI_CLASS) != ELFCLASS32 && ident(EI_CLASS) != ELFCLASS64) ||
      (ident(EI_DATA) != ELFDATA2LSB && ident(EI_DATA) != ELFDATA2MSB)) {
    throw InputError{in_file(source.name(), EI_CLASS), "EI_CLASS or EI_DATA is neither 1 nor 2"};
  }
  const auto order = ident(EI_DATA) == ELFDATA2LSB ? std::endian::little : std::endian::big;
  return {.image = {source, order, ident(EI_CLASS) == ELFCLASS32 ? 4U : 8U},
          .os = os_of_abi(ident(EI_OSABI))};
}

void require_shared_object(const ByteSource& source, std::uint16_t type) {
  if (const auto kind = find_in_table<FileKind>(type, {{ET_REL, FileKind::object_file},
                                                       {ET_EXEC, FileKind::executable},
                                                       {ET_CORE, FileKind::core_dump}})) {
    throw NotALibrary{source, *kind};
  }
  if (type != ET_DYN) {
    throw InputError{in_file(source.name(), EI_NIDENT),
                     "e_type is {}, which is not that of a shared library", type};
  }
}

std::vector<ProgramHeader> read_program_headers(const Image& image, std::uint64_t offset,
                                                std::uint64_t count) {
  const std::uint64_t word = image.word_size;
  const bool is_64 = word == 8;
  const Bytes bytes =
      image.source.read(offset, count * (is_64 ? 56 : 32), "the program header table");
  std::vector<ProgramHeader> headers;
  for (ByteReader table = bytes.reader(image.order); !table.at_end();) {
    ProgramHeader& header = headers.emplace_back();
    header.type = table.u32("p_type");
    header.flags = is_64 ? table.u32("p_flags") : 0;
    header.offset = table.word(word, "p_offset");
    header.address = table.word(word, "p_vaddr");
    table.take(word, "p_paddr");
    header.file_size = table.word(word, "p_filesz");
    header.memory_size = table.word(word, "p_memsz");
    header.flags = is_64 ? header.flags : table.u32("p_flags");
    header.alignment = table.word(word, "p_align");
  }
  return headers;
}

/// RELRO, which the loader protects when it has relocated it, lies at the start of a segment.
AddressRange writable_part(const ProgramHeader& load, const ProgramHeader* relro) {
  std::uint64_t fixed = 0;
  if (relro != nullptr && AddressRange{relro->address, relro->memory_size}.contains(load.address)) {
    fixed = std::min(load.memory_size, relro->address + relro->memory_size - load.address);
  }
  return {load.address + fixed, load.memory_size - fixed};
}

void map_segments(File& file) {
  // A linker that makes no read-only segment puts constants beside the code.
  const bool has_read_only_segment =
      std::ranges::any_of(file.program_headers, [](const ProgramHeader& header) {
        return header.type == PT_LOAD && (header.flags & (PF_X | PF_W)) == 0;
      });
  const ProgramHeader* const relro = file.find(PT_GNU_RELRO);
  std::vector<Segment> segments;
  std::vector<AddressRange> code;
  std::vector<AddressRange> writable;
  for (const ProgramHeader& header : file.program_headers) {
    if (header.type != PT_LOAD) {
      continue;
    }
    const bool is_code = (header.flags & PF_X) != 0;
    const bool is_writable = (header.flags & PF_W) != 0;
    segments.push_back({header.address, header.offset, header.file_size, is_code,
                        !is_code || is_writable || !has_read_only_segment});
    if (is_code) {
      code.push_back({header.address, header.file_size});
    }
    if (is_writable) {
      writable.push_back(writable_part(header, relro));
    }
  }
  file.image.set_segments(std::move(segments), "a loadable segment");
  file.image.code = AddressSet{std::move(code)};
  file.image.writable = AddressSet{std::move(writable)};
}

void read_dynamic(File& file) {
  const Image& image = file.image;
  const ProgramHeader* const header = file.find(PT_DYNAMIC);
  if (header == nullptr) {
    throw InputError{in_file(image.source.name()),
                     "there is no PT_DYNAMIC segment, so this cannot be loaded as a library"};
  }
  if (header->file_size == 0) {
    throw NotALibrary{image.source, FileKind::debug_information};
  }
  const Bytes bytes = image.read(header->address, header->file_size, "the dynamic section");
  for (ByteReader table = bytes.reader(image.order); table.left() >= 2 * image.word_size;) {
    const std::uint64_t tag = table.word(image.word_size, "d_tag");
    const std::uint64_t value = table.word(image.word_size, "d_val");
    if (tag == DT_NULL) {
      break;
    }
    if (tag == DT_NEEDED) {
      file.needed.push_back(value);
    } else {
      file.dynamic[tag] = value;
    }
  }
}

/// Most systems put a note with their name in each library. Linux's loaders read no note, so one
/// that is cut short only ends the search.
void read_notes(File& file, ByteReader notes) {
  const auto padded = [](std::uint64_t size) { return (size + 3) / 4 * 4; };
  while (notes.left() >= 12) {
    const std::uint64_t name_size = padded(notes.u32("n_namesz"));
    const std::uint64_t content_size = padded(notes.u32("n_descsz"));
    const std::uint32_t type = notes.u32("n_type");
    if (name_size + content_size > notes.left()) {
      return;
    }
    std::string_view name = notes.take(name_size, "a note's name");
    name = name.substr(0, name.find('\0'));
    ByteReader content = notes.part(content_size, "a note");
    file.os = name == "SUNW Solaris" ? Os::solaris : find_os(name).value_or(file.os);
    if (name == "Android" && type == NT_ANDROID_TYPE_IDENT && content.left() >= 4) {
      file.android_api = content.u32("android_api");
    }
  }
}

}  // namespace

File read_file(const ByteSource& source) {
  File file = read_ident(source);
  Image& image = file.image;
  const std::uint64_t word = image.word_size;
  const Bytes bytes = source.read(0, word == 8 ? 64 : 52, "the ELF header");
  ByteReader header = bytes.reader(image.order).at(EI_NIDENT, "e_type");
  require_shared_object(source, header.u16("e_type"));
  file.machine = header.u16("e_machine");
  header.u32("e_version");
  header.take(word, "e_entry");
  const std::uint64_t program_headers = header.word(word, "e_phoff");
  const std::uint64_t sections = header.word(word, "e_shoff");
  const bool is_elf_v2 = (header.u32("e_flags") & EF_PPC64_ABI) == 2;
  header.u16("e_ehsize");
  header.u16("e_phentsize");
  file.program_headers = read_program_headers(image, program_headers, header.u16("e_phnum"));
  header.u16("e_shentsize");
  if (const std::uint64_t count = header.u16("e_shnum"); sections != 0 && count != 0) {
    file.section_headers = {sections, count * (word == 8 ? 64 : 40)};
  }
  file.section_names = header.u16("e_shstrndx");
  image.has_function_descriptors = (file.machine == EM_PPC64 && !is_elf_v2) ||
                                   file.machine == EM_PARISC || file.machine == EM_IA_64;
  map_segments(file);
  read_dynamic(file);
  // They come last, so this is what notices most truncation.
  source.require(file.section_headers.offset, file.section_headers.size,
                 "the section header table");
  if (file.has_flag(DF_1_PIE)) {
    throw NotALibrary{source, FileKind::executable};
  }
  for (const ProgramHeader& segment : file.program_headers) {
    if (segment.type == PT_NOTE) {
      const Bytes notes =
          source.read_up_to(segment.offset, std::min<std::uint64_t>(segment.file_size, 1024));
      read_notes(file, notes.reader(image.order));
    }
  }
  for (const auto& [start, size] :
       {std::pair{DT_STRTAB, DT_STRSZ}, {DT_RELA, DT_RELASZ}, {DT_REL, DT_RELSZ}}) {
    image.add_range_without_strings({file.find(start).value_or(0), file.find(size).value_or(0)});
  }
  return file;
}

Cpu File::cpu() const {
  const auto name = cpu_name(machine, image.word_size == 8, image.order == std::endian::big);
  return name.empty() ? unknown_cpu(machine) : Cpu::named(std::string{name});
}

const ProgramHeader* File::find(SegmentType type) const {
  const auto found = std::ranges::find_last(program_headers, type, &ProgramHeader::type);
  return found.empty() ? nullptr : &found.front();
}

std::optional<std::uint64_t> File::find(Tag tag) const {
  const auto found = dynamic.find(tag);
  return found == dynamic.end() ? std::nullopt : std::optional{found->second};
}

Bytes File::table(Tag address, Tag size, std::string_view field) const {
  const auto start = find(address);
  return image.read(start.value_or(0), start ? find(size).value_or(0) : 0, field);
}

std::uint64_t File::plain_address(std::uint64_t value) const {
  if (image.word_size == 4) {
    return value & 0xFFFFFFFFU;
  }
  return machine == EM_AARCH64 ? value & (~std::uint64_t{0} >> 8U) : value;
}

}  // namespace jnisym::elf
