#pragma once

#include <string_view>

#include "jnisym/java/method.hpp"
#include "support/expected.hpp"

namespace jnisym {

/// Reads one text that names a method by itself: a reference, or a row with commas.
[[nodiscard]] Expected<MethodRef> parse_lone_method(std::string_view text);

/// Reads a line of a list: fields with tabs or commas between them, a method reference, or fields
/// split at spaces, tried in that order. Fails if it is none of them.
[[nodiscard]] Expected<MethodRef> parse_method_line(std::string_view line);

}  // namespace jnisym
