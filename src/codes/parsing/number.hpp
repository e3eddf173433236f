#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "support/expected.hpp"

namespace jnisym {

/// Reads a decimal or 0x number; a leading zero is never octal. Empty if `text` does not start
/// like a number. Fails if it starts like one and is not.
[[nodiscard]] Expected<std::optional<std::int64_t>> parse_number(std::string_view text);

/// The jint that C would print as `value` with %x or %u, so that 0xfffffffe is -2.
[[nodiscard]] std::int64_t as_jint(std::int64_t value);

void append_decimal(std::string& out, std::int64_t value);
/// "0x401"
void append_hex(std::string& out, std::int64_t value);

}  // namespace jnisym
