#pragma once

#include "check/baseline/matching.hpp"

namespace jnisym {

/// A native that was checked, whether or not it fails.
struct CheckedNative {
  std::string subject;
  const Target* target;     ///< Null if it has no library.
  bool is_in_scope = true;  ///< If not, no new suppression may match it, even if it fails.
};

/// What a new suppression must not match.
struct SuppressionLimits {
  const TargetAliases& targets;
  const CheckOptions& options;
  std::vector<CheckedNative> natives{};
  /// For a library's label, the targets of its group.
  std::map<std::string, const std::set<Target>*> targets_by_library{};
  bool has_excluded_library = false;
};

[[nodiscard]] SuppressionLimits collect_limits(const CheckContext& context,
                                               const TargetAliases& targets);

/// Returns the fewest suppressions that match every failure in the scope and nothing that passes,
/// and applies them to `diagnostics`, which must not have been filtered.
[[nodiscard]] std::vector<Suppression> suppress_failures(std::span<Diagnostic> diagnostics,
                                                         const SuppressionLimits& limits);

}  // namespace jnisym
