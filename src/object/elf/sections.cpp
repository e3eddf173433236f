#include "object/elf/sections.hpp"

#include <algorithm>

#include "support/text/word_lists.hpp"

namespace jnisym::elf {
namespace {

/// A tool that hides a library's content may leave sections that describe something else.
bool agree_with_segments(const std::vector<SectionHeader>& sections, const File& file) {
  const auto dynamic = std::ranges::find(sections, SHT_DYNAMIC, &SectionHeader::type);
  return dynamic != sections.end() && dynamic->address == file.find(PT_DYNAMIC)->address &&
         file.section_names < sections.size() &&
         std::ranges::any_of(
             sections,
             [](const SectionHeader& section) { return (section.flags & SHF_EXECINSTR) != 0; });
}

bool is_for_unwinding(std::string_view name) {
  return starts_with_any(name, ".eh_frame .gcc_except_table .ARM.extab");
}

}  // namespace

std::vector<SectionHeader> read_section_headers(const File& file) {
  const std::uint64_t word = file.image.word_size;
  const Bytes bytes = file.image.source.read(file.section_headers.offset, file.section_headers.size,
                                             "the section header table");
  std::vector<SectionHeader> headers;
  for (ByteReader table = bytes.reader(file.image.order); !table.at_end();) {
    headers.push_back({table.u32("sh_name"),
                       table.u32("sh_type"),
                       table.word(word, "sh_flags"),
                       table.word(word, "sh_addr"),
                       {table.word(word, "sh_offset"), table.word(word, "sh_size")},
                       table.u32("sh_link")});
    table.take(4 + 2 * word, "sh_info, sh_addralign and sh_entsize");
  }
  return headers;
}

void refine_by_sections(const File& file, std::span<const std::uint64_t> functions, Image& image) {
  constexpr std::uint64_t most_name_bytes = 4096;
  const std::vector<SectionHeader> sections = read_section_headers(file);
  if (!agree_with_segments(sections, file)) {
    return;
  }
  const FileRange& name_table = sections[file.section_names].content;
  const Bytes names =
      image.source.read_up_to(name_table.offset, std::min(name_table.size, most_name_bytes));
  std::vector<AddressRange> code_ranges;
  std::vector<AddressRange> without_strings;
  for (const SectionHeader& section : sections) {
    if ((section.flags & SHF_ALLOC) == 0 || section.type == SHT_NOBITS) {
      continue;
    }
    const AddressRange range{section.address, section.content.size};
    const bool is_code = (section.flags & SHF_EXECINSTR) != 0 && image.code.contains(range.start) &&
                         image.code.contains(range.start + range.size - 1);
    if (is_code) {
      code_ranges.push_back(range);
    }
    // Compilers for 32-bit ARM put short strings between the instructions.
    if ((is_code && file.machine != EM_ARM) || section.type != SHT_PROGBITS ||
        is_for_unwinding(
            names.view().substr(std::min<std::size_t>(section.name, names.view().size())))) {
      without_strings.push_back(range);
    }
  }
  AddressSet code{std::move(code_ranges)};
  if (std::ranges::any_of(functions, [&](std::uint64_t function) {
        return image.code.contains(function) && !code.contains(function);
      })) {
    return;
  }
  image.code = std::move(code);
  for (const AddressRange& range : without_strings) {
    image.add_range_without_strings(range);
  }
}

}  // namespace jnisym::elf
