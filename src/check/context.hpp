#pragma once

#include <future>
#include <span>

#include "check/lookups/results.hpp"
#include "check/natives/results.hpp"
#include "check/options.hpp"

namespace jnisym {

/// A line of the baseline that matched no diagnostic.
struct StaleSuppression {
  SuppressionSubject subject;
  bool is_certain;  ///< If false, another module that shares the baseline may need it.
};

/// All that a rule reads. An analysis that several rules share runs once, on first use by any
/// thread or any copy of the context. Borrows `project` and `options`.
struct CheckContext {
  const Project& project;
  const CheckOptions& options;
  /// Empty until the baseline has been applied to the diagnostics of the other rules.
  std::span<const StaleSuppression> stale_suppressions{};
  std::shared_future<std::vector<TargetResult>> targets =
      std::async(std::launch::deferred, diagnose_bindings, std::cref(project));
  std::shared_future<LookupResults> lookups =
      std::async(std::launch::deferred, resolve_lookups, std::cref(project));
};

/// Appends the diagnostics of `rule` to `diagnostics`.
inline void run_rule(RuleId rule, const CheckContext& context,
                     std::vector<Diagnostic>& diagnostics) {
  DiagnosticSink sink{rule, diagnostics};
  get_rule(rule).check(context, sink);
}

}  // namespace jnisym
