#pragma once

#include <string_view>

namespace jnisym::fuzz {

/// Reads the input as a log, and each of its lines as `mangle` and the decoders do.
void explain(std::string_view input);

}  // namespace jnisym::fuzz
