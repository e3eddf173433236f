#pragma once

#include <functional>
#include <string_view>

namespace jnisym {

/// Visits each C string in `bytes` that could be the name of a class, a method or a symbol.
/// A suffix of a longer name is not visited: "shaded/a/B" does not give "a/B".
void for_each_name(std::string_view bytes, const std::function<void(std::string_view)>& visit);

}  // namespace jnisym
