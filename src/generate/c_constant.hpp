#pragma once

#include <string>

#include "classes/class_declaration.hpp"

namespace jnisym {

/// The value as javac -h of JDK 25 writes it, but with NaN and the infinities as valid C.
[[nodiscard]] std::string c_constant(const ConstantField& field);

}  // namespace jnisym
