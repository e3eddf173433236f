#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

namespace jnisym {

/// Lets a table that owns its keys be searched by a string_view, with no copy.
struct StringHash : std::hash<std::string_view> {
  using is_transparent = void;
};

template <typename Value>
using StringMap = std::unordered_map<std::string, Value, StringHash, std::equal_to<>>;
using StringSet = std::unordered_set<std::string, StringHash, std::equal_to<>>;

}  // namespace jnisym
