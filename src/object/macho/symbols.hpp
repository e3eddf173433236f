#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "object/macho/file.hpp"
#include "support/bytes/work_budget.hpp"

namespace jnisym::macho {

/// An nlist or nlist_64.
struct SymbolEntry {
  std::uint32_t name = 0;
  std::uint8_t type = 0;
  std::uint16_t description = 0;
  std::uint64_t value = 0;

  [[nodiscard]] bool is(SymbolType kind) const { return (type & (N_STAB | N_TYPE)) == kind; }
  [[nodiscard]] bool is_external() const { return (type & (N_PEXT | N_EXT)) == N_EXT; }
};

class SymbolTable {
public:
  explicit SymbolTable(const File& file);

  [[nodiscard]] std::uint64_t size() const { return entries_.view().size() / entry_size_; }
  [[nodiscard]] SymbolEntry at(std::uint64_t index) const;
  [[nodiscard]] std::string_view name_of(const SymbolEntry& entry);

private:
  const File* file_;
  std::uint64_t entry_size_;
  Bytes entries_;
  Bytes names_;
  WorkBudget budget_;
};

[[nodiscard]] std::vector<Symbol> read_exports(const File& file, const NameFilter& wanted);
void visit_defined_symbols(const File& file, const SymbolVisitor& visit);
[[nodiscard]] std::vector<Import> read_imports(const File& file);

}  // namespace jnisym::macho
