#pragma once

#include <algorithm>
#include <vector>

#include "check/context.hpp"
#include "check/report/grouping.hpp"

namespace jnisym {

template <typename Result>
struct Suppressible {
  const Result* result;
  bool is_suppressed;
};

template <typename Result>
[[nodiscard]] std::size_t count_suppressed(const std::vector<Suppressible<Result>>& results) {
  return static_cast<std::size_t>(
      std::ranges::count_if(results, &Suppressible<Result>::is_suppressed));
}

/// The part of a TargetResult that is in the scope.
struct TargetReport {
  Target target;
  LibraryList libraries{};
  std::vector<Suppressible<NativeResult>> natives{};
  std::vector<Suppressible<Orphan>> orphans{};
  MinimumVersions minimum_versions{};  ///< The oldest systems on which its libraries load.

  [[nodiscard]] std::ptrdiff_t count_natives(BindingStatus status) const {
    return std::ranges::count(natives, status,
                              [](const auto& native) { return native.result->status; });
  }
};

/// What the renderers print. Borrows the CheckContext.
struct Report {
  const Project* project;
  Strictness strictness;
  std::vector<const NativeClass*> classes;
  std::vector<TargetReport> targets;
  std::vector<DiagnosticGroup> groups;
  LookupCoverage lookup_coverage;

  [[nodiscard]] bool has_failures() const {
    return std::ranges::any_of(
        groups, [&](const DiagnosticGroup& group) { return group.front().is_failure(strictness); });
  }
};

}  // namespace jnisym
