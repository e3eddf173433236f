#pragma once

#include <cstdint>
#include <string_view>

#include "explain/matching/pattern.hpp"

namespace jnisym {

/// The side of a field on which the pattern has no text to say where the value stops.
enum class OpenEnd : std::uint8_t { none, left, right };

/// Adds the value of a pattern's field to `facts`. Returns false if `text` cannot be such a value.
[[nodiscard]] bool read_field(std::string_view field, std::string_view text, OpenEnd open_end,
                              Facts& facts);

}  // namespace jnisym
