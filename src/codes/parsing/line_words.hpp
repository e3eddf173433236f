#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace jnisym {

/// A run of letters, digits and '_' in a line of a log, with the text around it.
struct LineWord {
  std::string_view text;
  std::string_view gap;   ///< Between the word before it and this one.
  std::string_view rest;  ///< All of the line that follows it.
  /// Set if it is a number that stands by itself. The parts of a time, a version, an address or a
  /// place in a file do not, nor does a process id in one of the usual log prefixes.
  std::optional<std::int64_t> number;
};

[[nodiscard]] std::vector<LineWord> words_of_line(std::string_view line);

}  // namespace jnisym
