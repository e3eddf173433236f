#include "object/macho/file.hpp"

#include "jnisym/support/text.hpp"
#include "object/object_file.hpp"
#include "support/find_values.hpp"
#include "support/text/word_lists.hpp"

namespace jnisym::macho {
namespace {

Cpu cpu_of(std::uint32_t type, std::uint32_t subtype) {
  const bool is_arm64e = (subtype & ~CPU_SUBTYPE_MASK) == CPU_SUBTYPE_ARM64E;
  const auto name =
      find_in_table<const char*>(type, {{CPU_TYPE_X86, "x86"},
                                        {CPU_TYPE_X86_64, "x86_64"},
                                        {CPU_TYPE_ARM, "arm"},
                                        {CPU_TYPE_ARM64, is_arm64e ? "arm64e" : "aarch64"},
                                        {CPU_TYPE_ARM64_32, "arm64_32"},
                                        {CPU_TYPE_POWERPC, "ppc"},
                                        {CPU_TYPE_POWERPC64, "ppc64"}});
  return name ? Cpu::named(*name) : unknown_cpu(type);
}

Os os_of(std::uint32_t platform) {
  return find_in_table<Os>(platform, {{PLATFORM_IOS, Os::ios},
                                      {PLATFORM_IOSSIMULATOR, Os::ios},
                                      {PLATFORM_TVOS, Os::tvos},
                                      {PLATFORM_TVOSSIMULATOR, Os::tvos},
                                      {PLATFORM_WATCHOS, Os::watchos},
                                      {PLATFORM_WATCHOSSIMULATOR, Os::watchos},
                                      {PLATFORM_MACCATALYST, Os::maccatalyst},
                                      {PLATFORM_VISIONOS, Os::visionos},
                                      {PLATFORM_VISIONOSSIMULATOR, Os::visionos}})
      .value_or(Os::macos);
}

void require_library(const ByteSource& source, std::uint32_t filetype) {
  if (const auto kind =
          find_in_table<FileKind>(filetype, {{MH_OBJECT, FileKind::object_file},
                                             {MH_EXECUTE, FileKind::executable},
                                             {MH_DSYM, FileKind::debug_information}})) {
    throw NotALibrary{source, *kind};
  }
  if (filetype != MH_DYLIB && filetype != MH_BUNDLE) {
    throw InputError{in_file(source.name(), 12),
                     "filetype is {}, which is not that of a shared library", filetype};
  }
}

FileRange read_range(const File& file, ByteReader& command, std::string_view field,
                     std::uint64_t unit = 1) {
  const std::uint64_t offset = command.u32(field);
  const std::uint64_t size = unit * command.u32(field);
  const FileRange range{size == 0 ? 0 : offset, size};
  file.image.source.require(range.offset, range.size, field);
  return range;
}

std::string read_path(ByteReader& command) {
  std::string_view path = command.at(command.u32("name offset"), "name offset").c_string("name");
  const std::string_view origin = consume(path, "@loader_path") ? "$ORIGIN" : "";
  return std::string{origin}.append(path);
}

/// A file for both macOS and Catalyst says so in two commands, and is for macOS.
void set_platform(File& file, Os os, std::uint32_t version) {
  if (!file.properties.minimum_os || os == Os::macos) {
    file.target.os = os;
    file.properties.minimum_os =
        DottedVersion{{version >> 16U, (version >> 8U) & 0xFFU, version & 0xFFU}};
  }
}

/// What the segment commands add up to.
struct Layout {
  std::vector<Segment> segments;
  std::vector<AddressRange> code;
  std::vector<AddressRange> writable;
  std::vector<AddressRange> without_strings;
};

void read_section(File& file, Layout& layout, ByteReader& command, std::uint32_t protection) {
  const std::uint64_t word = file.image.word_size;
  const std::string_view name = command.take(16, "sectname");
  const std::string_view segment = command.take(16, "segname");
  const AddressRange range{command.word(word, "addr"), command.word(word, "size")};
  command.take(16, "offset, align, reloff and nreloc");
  const std::uint32_t flags = command.u32("flags");
  const std::uint32_t first_indirect_symbol = command.u32("reserved1");
  command.take(word, "reserved2");
  const std::uint32_t type = flags & SECTION_TYPE;
  // Such sections come last. The zeros that pad a segment to a page are not their content.
  if (Segment& around = layout.segments.back(); type == S_ZEROFILL && range.size > 0) {
    around.size = std::min(around.size, range.start - around.address);
  }
  if (((flags & S_ATTR_PURE_INSTRUCTIONS) != 0 && word == 8) ||
      starts_with_any(name, "__eh_frame __gcc_except_tab __unwind_info")) {
    layout.without_strings.push_back(range);
  }
  if (type == S_NON_LAZY_SYMBOL_POINTERS || type == S_LAZY_SYMBOL_POINTERS) {
    file.pointer_sections.push_back({range, first_indirect_symbol});
  } else if ((flags & (S_ATTR_PURE_INSTRUCTIONS | S_ATTR_SOME_INSTRUCTIONS)) != 0) {
    layout.code.push_back(range);
  } else if ((protection & VM_PROT_WRITE) != 0 && !name.starts_with("__const") &&
             !segment.starts_with("__DATA_CONST")) {
    layout.writable.push_back(range);
  }
}

void read_segment(File& file, Layout& layout, ByteReader& command) {
  const std::uint64_t word = file.image.word_size;
  Segment segment{.holds_data = !command.take(16, "segname").starts_with("__LINKEDIT")};
  segment.address = command.word(word, "vmaddr");
  command.take(word, "vmsize");
  segment.offset = command.word(word, "fileoff");
  segment.size = command.word(word, "filesize");
  command.u32("maxprot");
  const std::uint32_t protection = command.u32("initprot");
  segment.holds_code = (protection & VM_PROT_EXECUTE) != 0;
  if ((protection & VM_PROT_WRITE) != 0 && !file.first_writable_address) {
    file.first_writable_address = segment.address;
  }
  layout.segments.push_back(segment);
  file.segment_addresses.push_back(segment.address);
  std::uint32_t left = command.u32("nsects");
  if (left == 0 && segment.holds_code) {
    layout.code.push_back({segment.address, segment.size});
  }
  for (command.u32("flags"); left > 0; --left) {
    read_section(file, layout, command, protection);
  }
}

void read_command(File& file, Layout& layout, std::uint32_t kind, ByteReader command) {
  switch (kind) {
    case LC_SEGMENT:
    case LC_SEGMENT_64:
      read_segment(file, layout, command);
      break;
    case LC_SYMTAB:
      file.symbols = read_range(file, command, "the symbol table", 8 + file.image.word_size);
      file.symbol_names = read_range(file, command, "the string table");
      break;
    case LC_DYSYMTAB:
      command.take(48, "symbol ranges");
      file.indirect_symbols = read_range(file, command, "the indirect symbols", 4);
      file.external_relocations = read_range(file, command, "the external relocations", 8);
      file.local_relocations = read_range(file, command, "the local relocations", 8);
      break;
    case LC_ID_DYLIB:
      file.linkage.soname = read_path(command);
      break;
    case LC_LOAD_DYLIB:
    case LC_LOAD_WEAK_DYLIB:
    case LC_LAZY_LOAD_DYLIB:
    case LC_LOAD_UPWARD_DYLIB:
    case LC_REEXPORT_DYLIB:
      file.linkage.needed.push_back(
          {.name = read_path(command),
           .is_optional = kind == LC_LOAD_WEAK_DYLIB || kind == LC_LAZY_LOAD_DYLIB,
           .is_reexported = kind == LC_REEXPORT_DYLIB});
      break;
    case LC_RPATH:
      file.linkage.search_paths.push_back(read_path(command));
      break;
    case LC_DYLD_INFO:
    case LC_DYLD_INFO_ONLY:
      file.rebases = read_range(file, command, "the rebase information");
      file.binds = read_range(file, command, "the binding information");
      command.take(8, "weak_bind_off and weak_bind_size");
      file.lazy_binds = read_range(file, command, "the lazy binding information");
      [[fallthrough]];
    case LC_DYLD_EXPORTS_TRIE:
      file.export_trie = read_range(file, command, "the export trie");
      break;
    case LC_DYLD_CHAINED_FIXUPS:
      file.chained_fixups = read_range(file, command, "the chained fixups");
      break;
    case LC_FUNCTION_STARTS:
      file.function_starts = read_range(file, command, "the function starts");
      break;
    case LC_CODE_SIGNATURE:
      file.properties.has_code_signature =
          read_range(file, command, "the code signature").size != 0;
      break;
    case LC_BUILD_VERSION: {
      const Os os = os_of(command.u32("platform"));
      set_platform(file, os, command.u32("minos"));
      break;
    }
    case LC_VERSION_MIN_MACOSX:
      set_platform(file, Os::macos, command.u32("version"));
      break;
    case LC_VERSION_MIN_IPHONEOS:
      set_platform(file, Os::ios, command.u32("version"));
      break;
    case LC_VERSION_MIN_TVOS:
      set_platform(file, Os::tvos, command.u32("version"));
      break;
    case LC_VERSION_MIN_WATCHOS:
      set_platform(file, Os::watchos, command.u32("version"));
      break;
    default:
      break;
  }
}

}  // namespace

File read_file(const ByteSource& source) {
  const Bytes header_bytes = source.read(0, 28, "the Mach-O header");
  const auto order =
      header_bytes.view().starts_with('\xFE') ? std::endian::big : std::endian::little;
  ByteReader header = header_bytes.reader(order);
  const bool is_64 = header.u32("magic") == MH_MAGIC_64;
  const std::uint32_t cpu_type = header.u32("cputype");
  File file{.image = {source, order, is_64 ? 8U : 4U},
            .target = {Os::macos, cpu_of(cpu_type, header.u32("cpusubtype"))},
            .linkage = {.passes_on_search_paths = true}};
  require_library(source, header.u32("filetype"));
  std::uint32_t left = header.u32("ncmds");
  const Bytes bytes = source.read(is_64 ? 32 : 28, header.u32("sizeofcmds"), "the load commands");
  file.properties.has_flat_namespace = (header.u32("flags") & MH_TWOLEVEL) == 0;
  Layout layout;
  for (ByteReader commands = bytes.reader(order); left > 0; --left) {
    ByteReader head = commands;
    const std::uint32_t kind = head.u32("cmd");
    const ByteReader command = commands.part(head.u32("cmdsize"), "a load command");
    read_command(file, layout, kind, command.at(8, "cmdsize"));
  }
  file.image.set_segments(std::move(layout.segments), "a segment");
  for (const AddressRange& range : layout.without_strings) {
    file.image.add_range_without_strings(range);
  }
  file.image.code = AddressSet{std::move(layout.code)};
  file.image.writable = AddressSet{std::move(layout.writable)};
  return file;
}

}  // namespace jnisym::macho
