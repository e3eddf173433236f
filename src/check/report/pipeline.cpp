#include "check/report/pipeline.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_set>

#include "check/baseline/generation.hpp"
#include "check/baseline/staleness.hpp"
#include "check/loading/version_requirements.hpp"
#include "jnisym/symbol/demangle.hpp"
#include "support/system/task_pool.hpp"
#include "symbol/decoration.hpp"

namespace jnisym {
namespace {

std::vector<Diagnostic> run_rules(const CheckContext& context) {
  constexpr std::uint64_t typical_class_size = 1000;
  std::vector<Diagnostic> diagnostics;
  const auto run_in_order = [&] {
    for (const RuleId rule : list_rules()) {
      run_rule(rule, context, diagnostics);
    }
  };
  // Resolving the lookups may read many classes again, so it starts early on another thread.
  TaskPool pool;
  pool.add({run_in_order, [lookups = context.lookups] { lookups.wait(); }},
           context.project.inputs.classes.size() * typical_class_size);
  pool.run();
  return diagnostics;
}

enum class ConsequenceKind : bool {
  failure,  ///< Its fix is that of its root cause, so a baseline never sees it.
  /// It cannot fail at run time, as an orphan cannot. A baseline sees it, and it is dropped only if
  /// its root cause is in the report and is not suppressed.
  evidence,
};

/// Drops the unsuppressed diagnostics of `kind` that an unsuppressed root cause accounts for.
void drop_consequences(std::vector<Diagnostic>& diagnostics, ConsequenceKind kind) {
  std::map<std::pair<RuleId, std::optional<Target>>, StringSet> names;
  std::unordered_set<const std::vector<Consequence>*> visited{nullptr};
  for (const Diagnostic& root : diagnostics) {
    if (root.is_suppressed || !visited.insert(root.consequences.get()).second) {
      continue;
    }
    for (const auto& [rule, name] : *root.consequences) {
      if ((get_rule(rule).phase == FailurePhase::none) == (kind == ConsequenceKind::evidence)) {
        names[{rule, root.target}].insert(name);
      }
    }
  }
  std::erase_if(diagnostics, [&](const Diagnostic& diagnostic) {
    const auto entry = names.find({diagnostic.rule, diagnostic.target});
    return entry != names.end() && !diagnostic.is_suppressed &&
           !std::holds_alternative<LibrarySubject>(diagnostic.subject) &&
           (entry->second.contains(get_class_name(diagnostic.subject)) ||
            entry->second.contains(to_string(diagnostic.subject)));
  });
}

void override_severities(std::span<Diagnostic> diagnostics,
                         std::span<const SeverityOverride> overrides) {
  for (const auto& [rule, cause, severity] : overrides) {
    for (Diagnostic& diagnostic : diagnostics) {
      if ((!rule || rule == diagnostic.rule) && (!cause || cause == diagnostic.cause)) {
        diagnostic.severity = severity;
      }
    }
  }
}

void reject_unknown_targets(const TargetAliases& targets, const CheckScope& scope) {
  const std::vector names(std::from_range,
                          std::views::keys(targets) | std::views::transform(&Target::name));
  for (const TargetPattern& pattern : scope.targets) {
    if (!names.empty() &&
        std::ranges::none_of(names, std::bind_front(&TargetPattern::matches, &pattern))) {
      throw InputError{
          {}, "there is no library for {}, only for {}", pattern.text(), joined(names, ", ")};
    }
  }
}

std::vector<Staleness> apply_and_classify(std::span<Diagnostic> diagnostics,
                                          const Baseline& baseline, const TargetAliases& targets,
                                          const CheckContext& context) {
  const std::vector<bool> is_used = apply_suppressions(diagnostics, baseline.suppressions, targets);
  return classify_suppressions(baseline.suppressions, is_used, targets, context);
}

std::vector<const NativeClass*> filter_classes(const Project& project, const CheckScope& scope) {
  std::vector<const NativeClass*> classes;
  for (const NativeClass& type : project.native_classes) {
    if (scope.has_class(type.get_name(), type.source->path) &&
        (type.targets.empty() ||
         std::ranges::any_of(type.targets, std::bind_front(&CheckScope::has_target, &scope)))) {
      classes.push_back(&type);
    }
  }
  return classes;
}

/// `suppressed` has the subjects of the natives and exports that are suppressed on this target.
TargetReport filter_target(const TargetResult& result,
                           const std::unordered_set<const JavaClass*>& classes,
                           const StringSet& suppressed, const CheckScope& scope) {
  TargetReport report{result.target, result.libraries};
  for (const NativeResult& native : result.natives) {
    if (classes.contains(native.native->owner)) {
      report.natives.push_back(
          {&native,
           !suppressed.empty() && suppressed.contains(get_qualified_name(*native.native))});
    }
  }
  Demangler demangler;
  for (const Orphan& orphan : result.orphans) {
    const auto method = demangler.demangle(orphan.symbol);
    if (method ? scope.has_class(method->owner, orphan.library->file->path)
               : scope.classes.selects_all()) {
      report.orphans.push_back({&orphan, suppressed.contains(undecorated(orphan.symbol))});
    }
  }
  return report;
}

std::vector<TargetReport> filter_targets(const CheckContext& context, const TargetAliases& targets,
                                         std::span<const NativeClass* const> classes,
                                         std::span<const Diagnostic> diagnostics) {
  std::unordered_set<const JavaClass*> owners;
  for (const NativeClass* type : classes) {
    owners.insert(type->natives.front().owner);
  }
  std::map<std::optional<Target>, StringSet> suppressed;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.is_suppressed && !get_rule(diagnostic.rule).reports_problems()) {
      suppressed[diagnostic.target].insert(to_string(diagnostic.subject));
    }
  }
  std::map<Target, MinimumVersions> minimum_versions = compute_minimum_versions(context.project);
  const std::vector<TargetResult>& results = context.targets.get();
  std::vector<TargetReport> reports;
  for (const Target& target : std::views::keys(targets)) {
    if (context.options.scope.has_target(target)) {
      const auto result = std::ranges::find(results, target, &TargetResult::target);
      reports.push_back(result == results.end() ? TargetReport{target}
                                                : filter_target(*result, owners, suppressed[target],
                                                                context.options.scope));
      reports.back().minimum_versions = minimum_versions[target];
    }
  }
  return reports;
}

}  // namespace

std::vector<Diagnostic> collect_diagnostics(const CheckContext& context) {
  std::vector<Diagnostic> diagnostics = run_rules(context);
  drop_consequences(diagnostics, ConsequenceKind::failure);
  override_severities(diagnostics, context.options.severity_overrides);
  reject_unknown_targets(collect_targets(context, diagnostics), context.options.scope);
  return diagnostics;
}

std::vector<Diagnostic> apply_baseline(std::vector<Diagnostic> diagnostics,
                                       const Baseline& baseline, const CheckContext& context) {
  std::vector<StaleSuppression> stale_suppressions;
  for (const auto& [suppression, staleness] :
       std::views::zip(baseline.suppressions,
                       apply_and_classify(diagnostics, baseline,
                                          collect_targets(context, diagnostics), context))) {
    if (staleness != Staleness::not_stale) {
      stale_suppressions.push_back({{format_suppression(suppression, ' '), suppression.location},
                                    staleness == Staleness::stale});
    }
  }
  CheckContext baseline_context = context;
  baseline_context.stale_suppressions = stale_suppressions;
  run_rule(RuleId::stale_waiver, baseline_context, diagnostics);
  return diagnostics;
}

BaselineUpdate update_baseline(std::span<Diagnostic> diagnostics, Baseline baseline,
                               const CheckContext& context) {
  const TargetAliases targets = collect_targets(context, diagnostics);
  BaselineUpdate update{{baseline.header_comments, {}, baseline.trailing_comments}};
  for (auto&& [suppression, staleness] : std::views::zip(
           baseline.suppressions, apply_and_classify(diagnostics, baseline, targets, context))) {
    if (staleness == Staleness::possibly_stale) {
      update.possibly_stale.push_back(suppression);
    } else if (staleness == Staleness::stale) {
      // A comment may be about more than the line below it, so it is never dropped.
      update.baseline.header_comments.append_range(suppression.comments);
    }
    (staleness == Staleness::stale ? update.dropped : update.baseline.suppressions)
        .push_back(std::move(suppression));
  }
  update.baseline.suppressions.append_range(
      suppress_failures(diagnostics, collect_limits(context, targets)));
  return update;
}

Report make_report(std::vector<Diagnostic> diagnostics, const CheckContext& context) {
  const CheckScope& scope = context.options.scope;
  const TargetAliases all_targets = collect_targets(context, diagnostics);
  std::erase_if(diagnostics,
                [&](const Diagnostic& diagnostic) { return !scope.has_diagnostic(diagnostic); });
  drop_consequences(diagnostics, ConsequenceKind::evidence);
  std::vector<const NativeClass*> classes = filter_classes(context.project, scope);
  std::vector<TargetReport> targets = filter_targets(context, all_targets, classes, diagnostics);
  return {&context.project,
          context.options.strictness,
          std::move(classes),
          std::move(targets),
          group_diagnostics(std::move(diagnostics)),
          context.lookups.get().coverage};
}

}  // namespace jnisym
