#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "jnisym/support/format.hpp"

namespace jnisym {

/// Where a fault is: in a short text that can be echoed, in a file, or nowhere in particular.
struct Location {
  enum class Kind : std::uint8_t { none, text, file };

  Kind kind = Kind::none;
  std::string source{};  ///< The text itself, a path, or "app.jar!/a/B.class".
  std::optional<std::uint64_t> offset{};
};

[[nodiscard]] Location in_text(std::string_view text, std::size_t offset);
[[nodiscard]] Location in_file(std::string_view name, std::optional<std::uint64_t> offset = {});

/// The job cannot be done. A fault in jnisym itself is never this; see `assert_that`.
class Error : public std::runtime_error {
public:
  [[nodiscard]] const Location& where() const noexcept { return where_; }
  /// The message, behind the file and offset where there are any. It is safe for a terminal.
  [[nodiscard]] std::string describe() const;

protected:
  Error(Location where, const std::string& message);

private:
  Location where_;
};

/// The input is malformed, or past a limit.
class InputError : public Error {
public:
  template <typename... Args>
  InputError(Location where, fmt::format_string<const Args&...> text, const Args&... args)
      : Error{std::move(where), formatted(text, args...)} {}
};

/// The system refused: a file cannot be opened or written, or memory ran out.
class SystemError : public Error {
public:
  template <typename... Args>
  SystemError(Location where, fmt::format_string<const Args&...> text, const Args&... args)
      : Error{std::move(where), formatted(text, args...)} {}
};

/// States what no input can make false. Otherwise jnisym has a bug: this throws std::logic_error.
void assert_that(bool condition, std::string_view what);

}  // namespace jnisym
