#pragma once

#include <optional>
#include <string>
#include <string_view>

// A Java name is any sequence of UTF-16 units. jnisym holds one as UTF-8 in which a lone surrogate
// takes three bytes like its neighbours in the code space (WTF-8), so equal names have equal bytes.

namespace jnisym {

/// Adds one UTF-16 unit to a name, joining it to a high surrogate before it.
void append_unit(std::string& name, char16_t unit);

/// Removes the first character of a non-empty name and returns its one or two units.
[[nodiscard]] std::u16string take_character(std::string_view& name);

/// Where the character starts that holds the byte `at`, so that a cut there splits none.
[[nodiscard]] std::size_t start_of_character(std::string_view bytes, std::size_t at);

/// The length of the longest prefix that is a well-formed name.
[[nodiscard]] std::size_t well_formed_length(std::string_view bytes);

/// Decodes the modified UTF-8 of class and dex files (JVMS 4.4.7); empty if it is malformed.
[[nodiscard]] std::optional<std::string> from_modified_utf8(std::string_view bytes);
[[nodiscard]] std::string to_modified_utf8(std::string_view name);

/// Such bytes mean the same in UTF-8 and in modified UTF-8.
[[nodiscard]] bool is_ascii_without_nul(std::string_view bytes);

}  // namespace jnisym
