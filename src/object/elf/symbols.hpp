#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "object/elf/file.hpp"
#include "object/linkage.hpp"
#include "support/bytes/work_budget.hpp"

namespace jnisym::elf {

/// An Elf32_Sym or Elf64_Sym.
struct SymbolEntry {
  std::uint32_t name = 0;
  std::uint8_t binding = 0;
  std::uint8_t type = 0;
  std::uint8_t visibility = 0;
  std::uint16_t section = 0;
  std::uint64_t value = 0;

  [[nodiscard]] bool is_defined() const { return section != SHN_UNDEF; }
};

/// The dynamic symbols, strings and version indexes, read as they are asked for. No table says how
/// many symbols there are: the hash table counts no imports if nothing is exported.
class DynamicSymbols {
public:
  explicit DynamicSymbols(const File& file);

  [[nodiscard]] SymbolEntry at(std::uint64_t index);
  /// Valid until the next call. Without `preload`, it is quick only if the offsets mostly ascend.
  [[nodiscard]] std::string_view string_at(std::uint64_t offset);
  /// Quicker than `at`.
  [[nodiscard]] bool is_defined(std::uint64_t index);
  /// With VERSYM_HIDDEN; 0 if the file has no versions.
  [[nodiscard]] std::uint16_t version_index(std::uint64_t index);
  /// Reads the first `count` symbols and all strings at once, for a caller that visits many.
  void preload(std::uint64_t count);

private:
  /// The first bytes of a table, with at least twice as many read whenever more are wanted.
  struct GrowingTable {
    std::string_view field;
    std::optional<std::uint64_t> address;
    Bytes bytes{};
  };
  [[nodiscard]] ByteReader read(GrowingTable& table, std::uint64_t offset, std::uint64_t size);

  const File* file_;
  ImageWindow window_;
  GrowingTable symbols_;
  GrowingTable versions_;
  GrowingTable strings_;
  std::uint64_t strings_size_;
  WorkBudget budget_;
};

/// A name from DT_VERDEF or DT_VERNEED.
struct SymbolVersion {
  std::string name;
  std::string library{};  ///< That must define it; empty for this library's own.
  bool is_weak = false;
};

/// By the index that DT_VERSYM gives a symbol.
[[nodiscard]] std::map<std::uint16_t, SymbolVersion> read_versions(const File& file,
                                                                   DynamicSymbols& symbols);

[[nodiscard]] std::vector<Symbol> read_exports(const File& file, const NameFilter& wanted);
void visit_defined_symbols(const File& file, const SymbolVisitor& visit);

}  // namespace jnisym::elf
