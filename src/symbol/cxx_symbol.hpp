#pragma once

#include <string>

namespace jnisym {

/// "ns::f(int)" for "_ZN2ns1fEi". Any other symbol stays as it is.
[[nodiscard]] std::string readable_symbol(const std::string& symbol);

}  // namespace jnisym
