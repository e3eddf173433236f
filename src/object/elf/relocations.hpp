#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "object/elf/file.hpp"

namespace jnisym::elf {

struct Relocation {
  std::uint64_t address = 0;
  std::uint32_t type = 0;
  std::uint32_t symbol = 0;               ///< Its index, or 0.
  std::optional<std::uint64_t> addend{};  ///< If absent, it is the word at `address`.
  bool is_plt = false;                    ///< It is listed under DT_JMPREL.
};

/// Most relocations only add the load address to a word. Linkers list those first, and count them.
enum class Relative : bool { skip, include };

/// Reads REL, RELA, RELR and Android's packing. Returns why some were left out, if they were.
std::optional<std::string_view> for_each_relocation(
    const File& file, Relative relative, const std::function<void(const Relocation&)>& receive);

/// Adds the pointers that the relocations describe.
void add_pointers(const File& file, Image& image);

}  // namespace jnisym::elf
