#pragma once

#include <cstdint>
#include <string_view>

// Classifies libraries and symbols, by name, as parts of a compiler's runtime or of the JDK.

namespace jnisym {

enum class Runtime : std::uint8_t {
  none,
  jdk,         ///< libjvm.so, jawt.dll
  mingw,       ///< libgcc_s_seh-1.dll
  msvc,        ///< VCRUNTIME140.dll, of the redistributable
  msvc_debug,  ///< ucrtbased.dll, which only Visual Studio installs
  ndk,         ///< libc++_shared.so
  gcc,         ///< libstdc++.so.6
  sanitizer,   ///< libasan.so.8
};

/// A directory in `name` is ignored.
[[nodiscard]] Runtime classify_runtime_library(std::string_view name);

// These take a symbol as C spells it.

/// The JVM and the libraries that it always loads define it.
[[nodiscard]] bool is_jvm_symbol(std::string_view symbol);
/// It is in namespace std, an operator new or delete, or part of the C++ ABI.
[[nodiscard]] bool is_cxx_runtime_symbol(std::string_view symbol);
/// It belongs to the unwinder, or is a helper that compilers call for arithmetic.
[[nodiscard]] bool is_compiler_runtime_symbol(std::string_view symbol);

}  // namespace jnisym
