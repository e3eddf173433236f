#pragma once

#include <string_view>

#include "jnisym/support/text.hpp"

// Heuristics on strings. A C++ virtual call has the form of a JNI call, so often only its strings
// distinguish it.

namespace jnisym {

/// What names and descriptors are made of in practice, mistaken dots included.
inline constexpr CharSet is_descriptor_char{[](char c) {
  return is_identifier_char(c) || !is_ascii(c) || std::string_view{"/.;[()<>-"}.contains(c);
}};

/// "com/ex/Lib", "com.ex.Lib", "[I" or "Lcom/ex/Lib;", but not "text/html" or "Lib".
[[nodiscard]] bool looks_like_class_name(std::string_view text);

/// A stricter `looks_like_class_name`, which matches nothing but class names.
[[nodiscard]] bool is_unambiguous_class_name(std::string_view text);

[[nodiscard]] bool looks_like_member_name(std::string_view text);

[[nodiscard]] bool is_method_descriptor(std::string_view text);
[[nodiscard]] bool is_field_descriptor(std::string_view text);

/// A method descriptor, a malformed one, or the start of one.
[[nodiscard]] bool looks_like_method_descriptor(std::string_view text);

/// The class that FindClass resolves `text` to: HotSpot accepts "Lcom/ex/Lib;" for "com/ex/Lib".
[[nodiscard]] std::string_view normalize_class_name(std::string_view text);

}  // namespace jnisym
