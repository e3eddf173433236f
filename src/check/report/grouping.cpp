#include "check/report/grouping.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <tuple>

#include "jnisym/support/format.hpp"
#include "support/printable.hpp"
#include "support/sorting.hpp"

namespace jnisym {
namespace {

auto get_group_identity(const Diagnostic& diagnostic) {
  return std::tuple_cat(
      std::tie(diagnostic.rule, diagnostic.cause, diagnostic.severity, diagnostic.is_suppressed,
               diagnostic.container, diagnostic.group_key),
      std::tuple{diagnostic.group_message.empty() ? to_string(diagnostic.subject) : ""});
}

using GroupIdentity = decltype(get_group_identity(std::declval<Diagnostic>()));

/// The diagnostics of one identity, by subject name.
using DiagnosticsBySubject = std::map<std::string, std::vector<Diagnostic*>>;

/// Moves one diagnostic of each subject into the result.
std::vector<DiagnosticGroup> partition_by_targets(const DiagnosticsBySubject& subjects) {
  std::map<std::vector<Target>, DiagnosticGroup> groups;
  for (const std::vector<Diagnostic*>& occurrences : std::views::values(subjects)) {
    std::vector<Target> targets;
    for (const Diagnostic* diagnostic : occurrences) {
      if (diagnostic->target) {
        targets.push_back(*diagnostic->target);
      }
    }
    sort_and_drop_repeats(targets);
    DiagnosticGroup& group = groups[targets];
    group.targets = std::move(targets);
    for (const Diagnostic* diagnostic : occurrences) {
      group.failing_libraries.append_range(diagnostic->failing_libraries);
    }
    // The order of the inputs must not select the representative.
    group.members.push_back(
        std::move(*std::ranges::min(occurrences, {}, [](const Diagnostic* diagnostic) {
          return std::tie(diagnostic->target, diagnostic->library);
        })));
  }
  return std::ranges::to<std::vector>(groups | std::views::values | std::views::as_rvalue);
}

}  // namespace

std::string DiagnosticGroup::format_label() const {
  return front().cause ? formatted("{}/{}", get_rule().id, to_string(*front().cause))
                       : std::string{get_rule().id};
}

std::string DiagnosticGroup::format_headline() const {
  if (members.size() == 1) {
    return front().get_message();
  }
  const std::string_view class_name = get_class_name(front().subject);
  if (get_rule().subject_kind == SubjectKind::native &&
      std::ranges::all_of(members, [&](const Diagnostic& member) {
        return get_class_name(member.subject) == class_name;
      })) {
    return formatted("{} natives of {}", members.size(), printable(replaced(class_name, '/', '.')));
  }
  return formatted("{} {}", members.size(), front().group_message);
}

std::vector<DiagnosticGroup> group_diagnostics(std::vector<Diagnostic> diagnostics) {
  std::map<GroupIdentity, DiagnosticsBySubject> by_identity;
  for (Diagnostic& diagnostic : diagnostics) {
    by_identity[get_group_identity(diagnostic)][to_string(diagnostic.subject)].push_back(
        &diagnostic);
  }
  std::multimap<std::tuple<Severity, std::string, RuleId, std::string, std::vector<Target>>,
                DiagnosticGroup>
      sorted_groups;
  // The keys of `by_identity` refer to moved-from diagnostics from here on, and are not read again.
  for (const DiagnosticsBySubject& subjects : std::views::values(by_identity)) {
    for (DiagnosticGroup& group : partition_by_targets(subjects)) {
      sort_and_drop_repeats(group.failing_libraries);
      const Diagnostic& first = group.front();
      std::tuple order{first.severity, first.container, first.rule, to_string(first.subject),
                       group.targets};
      sorted_groups.emplace(std::move(order), std::move(group));
    }
  }
  return std::ranges::to<std::vector>(sorted_groups | std::views::values | std::views::as_rvalue);
}

std::vector<DiagnosticGroup> condense_groups(std::span<const DiagnosticGroup> groups,
                                             Strictness strictness) {
  std::vector<DiagnosticGroup> condensed;
  std::map<GroupIdentity, std::size_t> warning_indexes;
  for (const DiagnosticGroup& group : groups) {
    const Diagnostic& first = group.front();
    if (first.is_suppressed) {
      continue;
    }
    const bool is_joinable = !first.is_error(strictness) && !first.group_message.empty() &&
                             group.get_rule().subject_kind != SubjectKind::native;
    const std::size_t index =
        is_joinable
            ? warning_indexes.try_emplace(get_group_identity(first), condensed.size()).first->second
            : condensed.size();
    if (index == condensed.size()) {
      condensed.push_back(group);
    } else {
      condensed[index].members.append_range(group.members);
      condensed[index].targets.append_range(group.targets);
      sort_and_drop_repeats(condensed[index].targets);
    }
  }
  return condensed;
}

}  // namespace jnisym
