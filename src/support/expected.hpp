#pragma once

#include <expected>
#include <string>
#include <utility>

#include "jnisym/support/error.hpp"

namespace jnisym {

/// The contents of an InputError as a value. Parsers of batch items return it, because throwing
/// costs several times as much as parsing a line.
struct ParseError {
  Location location;
  std::string message;
};

template <typename Value = void>
using Expected = std::expected<Value, ParseError>;

template <typename... Args>
[[nodiscard, gnu::cold]] std::unexpected<ParseError> make_error(
    Location location, fmt::format_string<const Args&...> format, const Args&... args) {
  return std::unexpected<ParseError>{std::in_place, std::move(location),
                                     formatted(format, args...)};
}

/// Moves the error out of `result`, which must hold one, for the caller to return.
template <typename Value>
[[nodiscard]] std::unexpected<ParseError> take_error(Expected<Value>& result) {
  return std::unexpected{std::move(result.error())};
}

/// Returns the value of `result`, or throws its error as an InputError.
template <typename Value>
Value value_or_throw(Expected<Value>&& result) {
  if (!result) {
    throw InputError{std::move(result.error().location), "{}", result.error().message};
  }
  return *std::move(result);
}

}  // namespace jnisym
