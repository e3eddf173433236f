#pragma once

#include "check/baseline/baseline.hpp"
#include "check/report/report.hpp"

// A check is `collect_diagnostics`, then `apply_baseline` or `update_baseline` if there is a
// baseline, and then `make_report`.

namespace jnisym {

/// Runs every rule, drops the consequences of root causes, and overrides severities. Throws
/// InputError if the scope selects a target that the project does not have.
[[nodiscard]] std::vector<Diagnostic> collect_diagnostics(const CheckContext& context);

/// Marks the diagnostics that `baseline` suppresses, and appends one for each stale suppression.
[[nodiscard]] std::vector<Diagnostic> apply_baseline(std::vector<Diagnostic> diagnostics,
                                                     const Baseline& baseline,
                                                     const CheckContext& context);

struct BaselineUpdate {
  Baseline baseline{};
  std::vector<Suppression> dropped{};         ///< Stale. Their comments stay in `baseline`.
  std::vector<Suppression> possibly_stale{};  ///< These stay in `baseline`.
};

/// Extends `baseline` to every failure in the scope, and marks what it suppresses in `diagnostics`.
[[nodiscard]] BaselineUpdate update_baseline(std::span<Diagnostic> diagnostics, Baseline baseline,
                                             const CheckContext& context);

/// Filters `diagnostics` and the results of `context` by the scope, and groups the diagnostics.
[[nodiscard]] Report make_report(std::vector<Diagnostic> diagnostics, const CheckContext& context);

}  // namespace jnisym
