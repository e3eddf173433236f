#pragma once

#include <span>
#include <vector>

#include "object/elf/file.hpp"

// Sections say more than segments do, but no loader reads them, so nothing may depend on them.

namespace jnisym::elf {

struct SectionHeader {
  std::uint32_t name = 0;
  std::uint32_t type = 0;
  std::uint64_t flags = 0;
  std::uint64_t address = 0;
  FileRange content{};
  std::uint32_t link = 0;
};

[[nodiscard]] std::vector<SectionHeader> read_section_headers(const File& file);

/// One segment may hold code, strings and unwinding tables alike. This narrows `image.code` to the
/// first, and marks what has no strings, unless the sections are absent, disagree with the segments
/// or leave out one of `functions`.
void refine_by_sections(const File& file, std::span<const std::uint64_t> functions, Image& image);

}  // namespace jnisym::elf
