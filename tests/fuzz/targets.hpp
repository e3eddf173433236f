#pragma once

#include <string_view>

namespace jnisym::fuzz {

/// Feeds `input` to the parser called `target`, and to what uses its result. Refusing the input is
/// fine. Any other exception escapes, as does std::logic_error for a broken invariant.
void run(std::string_view target, std::string_view input);

}  // namespace jnisym::fuzz
