#pragma once

#include <optional>
#include <string_view>

#include "jnisym/java/class_text.hpp"
#include "jnisym/java/method.hpp"

// Methods as people type them. Texts are in the `printable` spelling; faults throw InputError.

namespace jnisym {

/// From a class, a method name and, perhaps, a descriptor or "(int, String[])".
[[nodiscard]] MethodRef parse_method(std::string_view owner, std::string_view name,
                                     std::optional<std::string_view> signature);

/// From "com.Foo.bar(I)V", "void com.Foo.bar(int)", or the forms of javap, smali and javadoc.
/// Empty if no qualified name comes before a parenthesis.
[[nodiscard]] std::optional<MethodRef> parse_method_reference(std::string_view text,
                                                              Author author = Author::person);

}  // namespace jnisym
