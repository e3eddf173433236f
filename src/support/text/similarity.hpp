#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace jnisym {

/// The fewest insertions, deletions, changes and swaps of neighbours that turn `a` into `b`,
/// ignoring ASCII case. Gives `limit + 1` for anything further; meant for limits up to 3.
[[nodiscard]] std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t limit);

/// The choice that `typed` is probably a slip for.
[[nodiscard]] std::optional<std::string_view> nearest(std::string_view typed,
                                                      std::span<const std::string_view> choices);

}  // namespace jnisym
