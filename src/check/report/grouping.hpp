#pragma once

#include <span>
#include <string>
#include <vector>

#include "check/diagnostic.hpp"

namespace jnisym {

/// One entry of a report: subjects that fail in the same way on the same targets. JSON calls it a
/// finding.
struct DiagnosticGroup {
  std::vector<Diagnostic> members{};  ///< One for each subject. Never empty.
  std::vector<Target> targets{};
  std::vector<std::string> failing_libraries{};

  /// The rule, cause, severity, container, fix and suppression state are those of every member.
  [[nodiscard]] const Diagnostic& front() const { return members.front(); }
  [[nodiscard]] const Rule& get_rule() const { return jnisym::get_rule(front().rule); }
  /// "missing/bad-escape", or only the rule's id.
  [[nodiscard]] std::string format_label() const;
  [[nodiscard]] std::string format_headline() const;

  [[nodiscard]] DiagnosticGroup with_members(std::vector<Diagnostic> subset) const {
    return {std::move(subset), targets, failing_libraries};
  }
};

/// Groups by rule, cause, severity, suppression state, container and GroupKey, and then by the set
/// of targets on which each subject fails. The result is in report order.
[[nodiscard]] std::vector<DiagnosticGroup> group_diagnostics(std::vector<Diagnostic> diagnostics);

/// The unsuppressed groups, in which warnings that differ only in their targets are joined.
[[nodiscard]] std::vector<DiagnosticGroup> condense_groups(std::span<const DiagnosticGroup> groups,
                                                           Strictness strictness);

}  // namespace jnisym
