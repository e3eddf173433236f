#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <utility>

namespace jnisym {

/// The elements of the vector that `map` has for `key`, or none if it lacks the key.
template <typename Map, typename Key>
[[nodiscard]] std::span<const typename Map::mapped_type::value_type> find_values(const Map& map,
                                                                                 const Key& key) {
  const auto entry = map.find(key);
  if (entry == map.end()) {
    return {};
  }
  return entry->second;
}

/// The value that `table` pairs with the number `key`.
template <typename Value>
[[nodiscard]] std::optional<Value> find_in_table(
    std::uint64_t key, std::initializer_list<std::pair<std::uint64_t, Value>> table) {
  const auto* const row = std::ranges::find(table, key, &std::pair<std::uint64_t, Value>::first);
  return row == table.end() ? std::nullopt : std::optional{row->second};
}

}  // namespace jnisym
