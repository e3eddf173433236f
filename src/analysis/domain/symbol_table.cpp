#include "analysis/domain/symbol_table.hpp"

#include "ir/operation.hpp"

namespace jnisym::machine {
namespace {

constexpr auto first_symbol = static_cast<std::size_t>(Base::first_symbol);

}  // namespace

std::size_t SymbolTable::Hash::operator()(const Origin& origin) const {
  constexpr std::uint64_t odd_multiplier = 0x9E3779B97F4A7C15;
  const auto base = static_cast<std::uint64_t>(origin.source.base);
  return (base * odd_multiplier + origin.source.offset) * odd_multiplier + origin.detail;
}

Value SymbolTable::make(const Origin& origin) {
  origins_.push_back(origin);
  return Value::from_base(static_cast<Base>(first_symbol + origins_.size() - 1));
}

Value SymbolTable::intern(const Origin& origin) {
  const auto [entry, is_new] = interned_.try_emplace(origin);
  if (is_new) {
    entry->second = make(origin);
  }
  return entry->second;
}

Value SymbolTable::get_entry_value(std::uint64_t start, unsigned number) {
  const auto [entry, is_new] = entries_.try_emplace(start, origins_.size());
  for (unsigned element = 0; is_new && element < general_register_count; ++element) {
    origins_.push_back({Origin::Kind::entry, Value::in_library(start), element});
  }
  return Value::from_base(static_cast<Base>(first_symbol + entry->second + number));
}

Origin SymbolTable::get_origin(Value value) const {
  return value.is_symbolic() ? origins_[static_cast<std::size_t>(value.base) - first_symbol]
                             : Origin{Origin::Kind::other};
}

}  // namespace jnisym::machine
