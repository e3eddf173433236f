#pragma once

#include <string>
#include <string_view>

#include "jnisym/java/descriptor.hpp"
#include "symbol/target.hpp"

// What a platform's C compiler adds to the name of a function.

namespace jnisym {

/// "_name@16": the stdcall symbol of a native function, which ends in the bytes of its arguments.
[[nodiscard]] std::string stdcall_symbol(std::string_view name, Parameters parameters);

/// Adds the symbol of a native function on `target`. Only stdcall needs the parameters.
void append_decorated(std::string& out, std::string_view name, const Target& target,
                      std::optional<Parameters> parameters);

/// The symbol without one leading underscore and without a closing "@16".
[[nodiscard]] std::string_view undecorated(std::string_view symbol);

/// Whether `symbol` starts with "Java_", ignoring decoration.
[[nodiscard]] constexpr bool is_method_symbol(std::string_view symbol) {
  return symbol.starts_with("Java_") || symbol.starts_with("_Java_");
}

}  // namespace jnisym
