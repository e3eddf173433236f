#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "support/text/string_map.hpp"

namespace jnisym {

/// Patterns in which '*' matches any text. A name is matched against all of them in one pass, so
/// thousands of suppressions cost little more than one.
class PatternSet {
public:
  void add_pattern(std::string_view pattern, std::size_t index);

  /// The indexes of the patterns that match the whole of `name`.
  [[nodiscard]] std::vector<std::size_t> find_matches(std::string_view name) const;

private:
  using State = std::uint32_t;

  struct Node {
    State wildcard_successor = 0;  ///< 0 if no pattern continues with '*'.
    std::vector<std::size_t> accepted_patterns{};
  };

  static std::uint64_t make_edge_key(State source, char label) {
    return (std::uint64_t{source} << 8U) | static_cast<unsigned char>(label);
  }

  StringMap<std::vector<std::size_t>> literals_;  ///< Patterns without '*' need no trie nodes.
  std::vector<Node> nodes_ = std::vector<Node>(1);
  std::unordered_map<std::uint64_t, State> edges_;
};

}  // namespace jnisym
