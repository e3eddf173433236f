#pragma once

#include <cstdint>
#include <string>

#include "classes/natives.hpp"
#include "java/c_types.hpp"

namespace jnisym {

enum class PrototypeStyle : std::uint8_t {
  one_line,    ///< "JNIEXPORT jint JNICALL Java_p_A_f(JNIEnv *, jclass, jint)"
  javac,       ///< The same, with the parameters on a second line.
  definition,  ///< On one line, with the names of `parameter_names`.
};

/// The C function that implements a native, with no ';' or body.
[[nodiscard]] std::string c_prototype(const Native& native, const ThrowableTest& is_throwable,
                                      PrototypeStyle style = PrototypeStyle::one_line);

/// What a definition calls its parameters: "env", "cls" or "self", "arg0", "arg1" and so on.
[[nodiscard]] std::vector<std::string> parameter_names(const NativeMethod& method);

}  // namespace jnisym
