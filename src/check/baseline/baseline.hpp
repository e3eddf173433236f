#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "check/rule.hpp"
#include "check/subject.hpp"
#include "platform/c_library.hpp"
#include "platform/target_pattern.hpp"

// The file in which a team lists the diagnostics that it accepts. Users store these files, so every
// later release must read what this one reads and writes. The manual calls a suppression a waiver.

namespace jnisym {

struct Suppression {
  RuleId rule;
  std::string subject_pattern;  ///< `printable`, with '*' as a wildcard.
  TargetPattern target;
  std::optional<CLibrary> c_library{};  ///< Written after the target. Empty matches any.
  std::string reason{};
  std::vector<std::string> comments{};  ///< The lines above it.
  FileLine location{};
};

struct Baseline {
  std::vector<std::string> header_comments{};  ///< At the top, above a blank line.
  std::vector<Suppression> suppressions{};
  std::vector<std::string> trailing_comments{};
};

/// Throws InputError with `file_name` and the line number.
[[nodiscard]] Baseline parse_baseline(std::string_view text, const std::string& file_name);

/// `baseline` with all suppressions of `other`, and with the comments that only `other` has.
[[nodiscard]] Baseline merge_baselines(Baseline baseline, Baseline other);

/// Sorted, without duplicate suppressions.
[[nodiscard]] std::string format_baseline(const Baseline& baseline);

/// The number of suppressions that `format_baseline` writes.
[[nodiscard]] std::size_t count_suppressions(const Baseline& baseline);

[[nodiscard]] std::string format_suppression(const Suppression& suppression, char separator);

/// The pattern that matches `name` and nothing else.
[[nodiscard]] std::string escape_subject(std::string_view name);

}  // namespace jnisym
