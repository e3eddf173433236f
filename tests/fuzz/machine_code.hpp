#pragma once

#include <string_view>

namespace jnisym::fuzz {

// Each takes the input for a library's whole content, with a native at its start.

void x86_64(std::string_view input);
void aarch64(std::string_view input);

}  // namespace jnisym::fuzz
