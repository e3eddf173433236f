#include "object/pe/file.hpp"

#include <algorithm>

#include "object/object_file.hpp"

namespace jnisym::pe {
namespace {

std::uint32_t read_u32(const ByteSource& source, std::uint64_t offset, std::string_view field) {
  const Bytes bytes = source.read(offset, 4, field);
  return bytes.reader(byte_order).u32(field);
}

void read_optional_header(File& file, const Bytes& bytes) {
  ByteReader header = bytes.reader(byte_order);
  const bool is_64 = header.u16("Magic") == IMAGE_NT_OPTIONAL_HDR64_MAGIC;
  file.image.word_size = is_64 ? 8 : 4;
  file.image_base = header.at(is_64 ? 24 : 28, "ImageBase").word(file.image.word_size, "ImageBase");
  header = header.at(is_64 ? 108 : 92, "NumberOfRvaAndSizes");
  const std::uint32_t count = header.u32("NumberOfRvaAndSizes");
  for (std::size_t index = 0; index < file.directories.size() && index < count; ++index) {
    file.directories.at(index) = {header.u32("VirtualAddress"), header.u32("Size")};
  }
  // This one alone is an offset in the file. It comes last, so it notices truncation.
  if (const AddressRange& table = file.directory(IMAGE_DIRECTORY_ENTRY_SECURITY); table.size != 0) {
    file.image.source.require(table.start, table.size, "the certificate table");
  }
}

void read_sections(File& file, const Bytes& bytes) {
  std::vector<Segment> segments;
  std::vector<AddressRange> code;
  std::vector<AddressRange> writable;
  bool has_rdata = false;
  for (ByteReader table = bytes.reader(byte_order); !table.at_end();) {
    has_rdata |= table.take(8, "Name").starts_with(".rdata");
    const std::uint64_t memory_size = table.u32("VirtualSize");
    Segment& segment = segments.emplace_back();
    segment.address = table.u32("VirtualAddress");
    segment.size = table.u32("SizeOfRawData");
    segment.offset = table.u32("PointerToRawData");
    table.take(12, "relocations and line numbers");
    const std::uint32_t flags = table.u32("Characteristics");
    segment.holds_code = (flags & IMAGE_SCN_MEM_EXECUTE) != 0;
    segment.holds_data = !segment.holds_code && (flags & IMAGE_SCN_MEM_DISCARDABLE) == 0;
    file.section_addresses.push_back(segment.address);
    if (segment.holds_code) {
      // A packed DLL unpacks its code into a section that is empty in the file.
      code.push_back({segment.address, memory_size == 0 ? segment.size : memory_size});
    }
    if ((flags & IMAGE_SCN_MEM_WRITE) != 0) {
      writable.push_back({segment.address, std::max(memory_size, segment.size)});
    }
  }
  // Without .rdata, the constants have been merged into the code, as by /MERGE:.rdata=.text.
  for (Segment& segment : segments) {
    segment.holds_data = segment.holds_data || (segment.holds_code && !has_rdata);
  }
  file.image.set_segments(std::move(segments), "a section");
  file.image.code = AddressSet{std::move(code)};
  file.image.writable = AddressSet{std::move(writable)};
}

}  // namespace

File read_file(const ByteSource& source) {
  const std::uint64_t start = read_u32(source, 0x3C, "e_lfanew");
  const Bytes bytes = source.read(start, 4 + IMAGE_SIZEOF_FILE_HEADER, "the COFF header");
  ByteReader header = bytes.reader(byte_order);
  if (header.u32("Signature") != IMAGE_NT_SIGNATURE) {
    throw InputError{in_file(source.name(), start), "Signature is not that of a PE file"};
  }
  File file{.image = {source, byte_order, 4}, .machine = header.u16("Machine")};
  const std::uint64_t section_count = header.u16("NumberOfSections");
  header.u32("TimeDateStamp");
  const std::uint64_t symbols = header.u32("PointerToSymbolTable");
  const std::uint64_t symbol_count = header.u32("NumberOfSymbols");
  const std::uint64_t optional_size = header.u16("SizeOfOptionalHeader");
  const std::uint16_t flags = header.u16("Characteristics");
  if ((flags & IMAGE_FILE_DLL) == 0) {
    throw NotALibrary{source, FileKind::executable};
  }
  if ((flags & IMAGE_FILE_RELOCS_STRIPPED) != 0) {
    file.image.pointers_unread = "its relocations were stripped";
  }
  const std::uint64_t optional_start = start + header.position();
  read_optional_header(file, source.read(optional_start, optional_size, "the optional header"));
  read_sections(
      file, source.read(optional_start + optional_size, IMAGE_SIZEOF_SECTION_HEADER * section_count,
                        "the section table"));
  if (symbols != 0) {
    file.symbols = {symbols, IMAGE_SIZEOF_SYMBOL * symbol_count};
    const std::uint64_t names = symbols + file.symbols.size;
    file.symbol_names = {names, read_u32(source, names, "the string table's size")};
    source.require(names, file.symbol_names.size, "the string table");
  }
  file.image.add_range_without_strings(file.directory(IMAGE_DIRECTORY_ENTRY_EXPORT));
  return file;
}

Bytes File::read(Directory entry, std::string_view field) const {
  const AddressRange& table = directory(entry);
  return image.read(table.start, table.start == 0 ? 0 : table.size, field);
}

std::string_view File::string_at(ImageWindow& window, std::uint64_t address,
                                 std::string_view field) const {
  if (const auto text = window.string_at(address)) {
    return *text;
  }
  throw InputError{in_file(image.source.name()),
                   "{} at address {:#x} is outside the file or has no end", field, address};
}

}  // namespace jnisym::pe
