#pragma once

#include <string>
#include <string_view>

#include "support/expected.hpp"

// The spelling of names outside jnisym: a backslash, a lone surrogate and any invisible character,
// such as a control or a bidirectional override, are written \uXXXX. A byte that is not UTF-8,
// which only paths and symbols can hold, is \xNN.

namespace jnisym {

/// Whether `text` is visible ASCII with no backslash, and so is its own spelling.
[[nodiscard]] bool is_plain(std::string_view text);

void append_printable(std::string& out, std::string_view name);
[[nodiscard]] std::string printable(std::string_view name);

/// As `printable`, but backslashes and spaces stay, so it suits messages and may be applied twice.
[[nodiscard]] std::string terminal_safe(std::string_view text);
void append_terminal_safe(std::string& out, std::string_view text);

/// For pasted text: turns each Unicode space into U+0020, and removes zero-width characters.
[[nodiscard]] std::string normalize_spaces(std::string_view text);

/// Whether `text` has a space that is not ASCII.
[[nodiscard]] bool has_unicode_space(std::string_view text);

/// Undoes `printable`. The result views `text`, or `storage` if there was an escape.
/// Fails for bytes that are not UTF-8 and for a stray backslash.
[[nodiscard]] Expected<std::string_view> try_from_printable(std::string_view text,
                                                            std::string& storage);
[[nodiscard]] inline std::string_view from_printable(std::string_view text, std::string& storage) {
  return value_or_throw(try_from_printable(text, storage));
}

}  // namespace jnisym
