#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "jnisym/java/names.hpp"

namespace jnisym {

/// Who wrote a text. A JVM prints binary names, so its dots all follow packages; a person's dot
/// may also follow an outer class.
enum class Author : std::uint8_t { person, jvm };

/// Reads "com.Foo", "com/Foo" or "Lcom/Foo;". Throws InputError, showing both readings, for a
/// person's "java.util.Map.Entry" or "com.Foo.class".
[[nodiscard]] ClassName parse_class(std::string_view text, Author author = Author::person);

}  // namespace jnisym
