#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "object/image.hpp"
#include "object/linkage.hpp"
#include "object/macho_constants.hpp"
#include "symbol/target.hpp"

// Field names are those of Apple's <mach-o/loader.h>.

namespace jnisym::macho {

/// A section of pointers, whose symbols are listed from `first` on in the indirect symbol table.
struct PointerSection {
  AddressRange range;
  std::uint32_t first = 0;
};

/// What the load commands of a thin file say. Each range has been checked to lie in the file.
struct File {
  Image image;
  Target target;
  Linkage linkage{};  ///< An import's ordinal counts `needed` from 1.
  LoadProperties properties{};
  std::vector<std::uint64_t> segment_addresses{};  ///< In the order by which fixups number them.
  std::optional<std::uint64_t> first_writable_address{};
  std::vector<PointerSection> pointer_sections{};
  std::optional<FileRange> export_trie{};
  std::optional<FileRange> rebases{};
  FileRange binds{};
  FileRange lazy_binds{};
  std::optional<FileRange> chained_fixups{};
  FileRange local_relocations{};
  FileRange external_relocations{};
  FileRange indirect_symbols{};
  FileRange symbols{};
  FileRange symbol_names{};
  FileRange function_starts{};

  [[nodiscard]] Bytes read(const FileRange& range) const {
    return image.source.read(range.offset, range.size, "linker data");
  }
  /// The address of the Mach-O header, from which several tables count.
  [[nodiscard]] std::uint64_t base() const {
    return image.segments.empty() ? 0 : image.segments.front().address;
  }
};

[[nodiscard]] File read_file(const ByteSource& source);

}  // namespace jnisym::macho
