#pragma once

#include <map>
#include <span>
#include <vector>

#include "check/baseline/baseline.hpp"
#include "check/context.hpp"

namespace jnisym {

/// A project's targets, each with the names that older releases wrote for it, such as android-arm
/// for armeabi.
using TargetAliases = std::map<Target, std::set<std::string>>;

/// Includes the targets that only `diagnostics` have, such as a required one.
[[nodiscard]] TargetAliases collect_targets(const CheckContext& context,
                                            std::span<const Diagnostic> diagnostics);

/// The form in which subjects are compared: a class may be written with dots or with slashes.
[[nodiscard]] std::string normalize_subject(std::string_view subject);

[[nodiscard]] bool can_suppress(RuleId rule, const Diagnostic& diagnostic);

[[nodiscard]] bool matches_target(const Suppression& suppression, const Target& target,
                                  const TargetAliases& targets);

/// Sets `is_suppressed` on each match. Returns, for each suppression, whether it matched anything.
std::vector<bool> apply_suppressions(std::span<Diagnostic> diagnostics,
                                     std::span<const Suppression> suppressions,
                                     const TargetAliases& targets);

}  // namespace jnisym
