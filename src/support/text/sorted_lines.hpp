#pragma once

#include <optional>
#include <string_view>

#include "jnisym/support/text.hpp"

// A big table of names is one sorted literal, a name to a line. An array of views would need a
// relocation for each row, which every run of a position-independent program pays for at start-up.

namespace jnisym {

/// A binary search among lines such as "name\n" or "name value\n". Returns the value, or "".
constexpr std::optional<std::string_view> find_line(std::string_view lines, std::string_view name) {
  while (!lines.empty()) {
    const std::size_t end = lines.find('\n', lines.size() / 2);
    const std::size_t start = lines.substr(0, lines.size() / 2).rfind('\n') + 1;
    std::string_view value = lines.substr(start, end - start);
    const int order = name.compare(take_until(value, ' '));
    if (order == 0) {
      return value;
    }
    lines = order < 0 ? lines.substr(0, start) : lines.substr(end + 1);
  }
  return std::nullopt;
}

}  // namespace jnisym
