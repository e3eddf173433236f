#include <algorithm>
#include <array>

#include "object/macho/fixups.hpp"
#include "support/bytes/work_budget.hpp"

// No table lists the pointers. Each page says where its first one is, and each pointer holds its
// target, or the number of an import, together with the distance to the next pointer of the page.
// Field names are those of Apple's <mach-o/fixup-chains.h>.

namespace jnisym::macho {
namespace {

struct ChainFormat {
  ChainedPointerFormat number;
  bool is_arm64e;
  bool holds_offsets;  ///< Targets count from the start of the image.
  unsigned ordinal_bits;
};

constexpr auto chain_formats = std::to_array<ChainFormat>({
    {DYLD_CHAINED_PTR_ARM64E, true, false, 16},
    {DYLD_CHAINED_PTR_64, false, false, 24},
    {DYLD_CHAINED_PTR_64_OFFSET, false, true, 24},
    {DYLD_CHAINED_PTR_ARM64E_USERLAND, true, true, 16},
    {DYLD_CHAINED_PTR_ARM64E_USERLAND24, true, true, 24},
});

constexpr std::uint64_t bit_field(std::uint64_t word, unsigned start, unsigned size) {
  return (word >> start) & ((std::uint64_t{1} << size) - 1);
}

Pointer decode(const ChainFormat& format, std::uint64_t base, std::uint64_t address,
               std::uint64_t word) {
  const bool is_bind = bit_field(word, format.is_arm64e ? 62 : 63, 1) != 0;
  if (is_bind) {
    return {address, bit_field(word, 0, format.ordinal_bits), true};
  }
  const bool is_authenticated = format.is_arm64e && bit_field(word, 63, 1) != 0;
  if (is_authenticated) {
    return {address, base + bit_field(word, 0, 32)};
  }
  return {address,
          bit_field(word, 0, format.is_arm64e ? 43 : 36) + (format.holds_offsets ? base : 0)};
}

void follow_chain(Image& image, ImageWindow& slots, const ChainFormat& format, std::uint64_t base,
                  std::uint64_t address) {
  for (std::uint64_t step = 1; step != 0; address += step) {
    const std::uint64_t word = slots.word_at(address);
    const Pointer pointer = decode(format, base, address, word);
    if (pointer.is_import && pointer.target >= image.import_names.size()) {
      throw InputError{in_file(image.source.name()),
                       "a chained fixup binds import {}, but imports_count is {}", pointer.target,
                       image.import_names.size()};
    }
    image.add_pointer(pointer);
    step = format.is_arm64e ? 8 * bit_field(word, 51, 11) : 4 * bit_field(word, 51, 12);
  }
}

void read_segment_starts(Image& image, std::uint64_t base, ByteReader starts, WorkBudget& budget) {
  starts.u32("size");
  const std::uint64_t page_size = starts.u16("page_size");
  const std::uint16_t number = starts.u16("pointer_format");
  const auto* const format = std::ranges::find(chain_formats, number, &ChainFormat::number);
  if (format == chain_formats.end()) {
    image.pointers_unread = formatted("its chained fixups have the pointer format {}", number);
    return;
  }
  std::uint64_t page = base + starts.u64("segment_offset");
  starts.u32("max_valid_pointer");
  ImageWindow slots{image};
  for (unsigned left = starts.u16("page_count"); left > 0; --left, page += page_size) {
    budget.spend(2, "chained fixups");
    if (const std::uint16_t start = starts.u16("page_start");
        start != DYLD_CHAINED_PTR_START_NONE) {
      follow_chain(image, slots, *format, base, page + start);
    }
  }
}

std::uint64_t read_name_offset(ByteReader& imports, std::uint32_t format) {
  if (format == DYLD_CHAINED_IMPORT_ADDEND64) {
    const std::uint64_t offset = bit_field(imports.u64("name_offset"), 32, 32);
    imports.u64("addend");
    return offset;
  }
  const std::uint64_t offset = bit_field(imports.u32("name_offset"), 9, 23);
  imports.take(format == DYLD_CHAINED_IMPORT_ADDEND ? 4 : 0, "addend");
  return offset;
}

}  // namespace

void add_chained_fixups(const File& file, const FileRange& range, Image& image) {
  const Bytes bytes = file.read(range);
  ByteReader header = bytes.reader(image.order);
  header.u32("fixups_version");
  const std::uint64_t starts_offset = header.u32("starts_offset");
  ByteReader imports = header.at(header.u32("imports_offset"), "imports_offset");
  const std::uint64_t symbols_offset = header.u32("symbols_offset");
  const std::uint32_t import_count = header.u32("imports_count");
  const std::uint32_t import_format = header.u32("imports_format");
  if (header.u32("symbols_format") != 0) {
    image.pointers_unread = "the names of its imports are compressed";
    return;
  }
  WorkBudget budget{image.source};
  for (std::uint32_t index = 0; index < import_count; ++index) {
    const std::uint64_t offset = symbols_offset + read_name_offset(imports, import_format);
    const std::string_view name = header.at(offset, "name_offset").c_string("an import's name");
    budget.spend(name.size(), "imports");
    image.add_import_name(name);
  }
  ByteReader starts = header.at(starts_offset, "starts_offset");
  for (auto left = std::min<std::uint64_t>(starts.u32("seg_count"), file.segment_addresses.size());
       left > 0; --left) {
    if (const std::uint32_t offset = starts.u32("seg_info_offset"); offset != 0) {
      read_segment_starts(image, file.base(), header.at(starts_offset + offset, "seg_info_offset"),
                          budget);
    }
  }
}

}  // namespace jnisym::macho
