#pragma once

#include "classes/java_class.hpp"
#include "cli/io/json.hpp"
#include "jnisym/symbol/demangle.hpp"

// The keys that describe a method, which mean the same in every command.

namespace jnisym::cli {

/// "class", "name", and "descriptor" without a return type; null where a symbol does not tell.
Json& write_demangled(Json& json, const std::optional<Demangled>& method);

/// "class", "name", "descriptor" and "static".
Json& write_native(Json& json, const ClassName& owner, const NativeMethod& method);

}  // namespace jnisym::cli
