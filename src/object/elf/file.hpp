#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "object/elf/constants.hpp"
#include "object/image.hpp"
#include "symbol/target.hpp"

// ELF as the loader reads it: through the program headers, since a library without section
// headers still loads. Field names are those of the System V gABI.

namespace jnisym::elf {

struct ProgramHeader {
  std::uint32_t type = 0;
  std::uint32_t flags = 0;
  std::uint64_t offset = 0;
  std::uint64_t address = 0;
  std::uint64_t file_size = 0;
  std::uint64_t memory_size = 0;
  std::uint64_t alignment = 0;
};

/// The headers and the dynamic section.
struct File {
  Image image;
  std::uint16_t machine = 0;
  Os os = Os::linux_;
  std::optional<std::uint32_t> android_api{};
  std::vector<ProgramHeader> program_headers{};
  FileRange section_headers{};
  std::uint16_t section_names = 0;                   ///< The index of the section that holds them.
  std::map<std::uint64_t, std::uint64_t> dynamic{};  ///< The last value for each tag.
  std::vector<std::uint64_t> needed{};               ///< The values of all DT_NEEDED.

  [[nodiscard]] Cpu cpu() const;
  [[nodiscard]] const ProgramHeader* find(SegmentType type) const;
  [[nodiscard]] std::optional<std::uint64_t> find(Tag tag) const;
  [[nodiscard]] bool has(Tag tag) const { return dynamic.contains(tag); }
  [[nodiscard]] bool has_flag(DynamicFlag flag) const {
    return (find(DT_FLAGS).value_or(0) & flag) != 0;
  }
  [[nodiscard]] bool has_flag(DynamicFlag1 flag) const {
    return (find(DT_FLAGS_1).value_or(0) & flag) != 0;
  }
  /// The table at the address under one tag, with the size under the other; empty if there is none.
  [[nodiscard]] Bytes table(Tag address, Tag size, std::string_view field) const;
  /// An address as the processor takes it: cut to a word, and without the tag that HWASan and
  /// memory tagging put in the top byte on AArch64.
  [[nodiscard]] std::uint64_t plain_address(std::uint64_t value) const;
};

/// Throws NotALibrary, or InputError if the file is truncated.
[[nodiscard]] File read_file(const ByteSource& source);

}  // namespace jnisym::elf
