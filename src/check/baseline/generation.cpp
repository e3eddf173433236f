// A suppression starts as one subject on one target, and is generalized while it matches only
// failures. Say that Win.f and Win.g are missing on both Linux targets, and bound on Windows:
//
//   missing  a/Win.f()V  linux-x86_64, and three lines like it
//   missing  a/Win.f()V  linux-*            since f passes on no Linux target
//   missing  a/Win.*     linux-*            since nothing in Win does
//
// "*" is not tried there, because it would hide the loss of the Windows function.

#include "check/baseline/generation.hpp"

#include <algorithm>
#include <ranges>

namespace jnisym {
namespace {

/// A subject with all the targets on which it fails.
struct FailingSubject {
  const Subject* subject = nullptr;
  std::set<Target> targets{};
  /// The targets of its library, if they are known. It cannot pass on any other.
  const std::set<Target>* library_targets = nullptr;
};

/// The columns of a suppression other than its subject and target.
using RuleAndCLibrary = std::pair<RuleId, std::optional<CLibrary>>;

/// Generates the suppressions of one RuleAndCLibrary.
class SuppressionGenerator {
public:
  SuppressionGenerator(RuleAndCLibrary key, std::span<const Diagnostic> diagnostics,
                       const SuppressionLimits& limits)
      : rule_{key.first}, c_library_{key.second}, limits_{limits} {
    if (is_native_rule_) {
      collect_passing_natives(diagnostics);
    }
  }

  /// `name` is the escaped subject of `failure`.
  void add_failure(const std::string& name, const FailingSubject& failure) {
    const std::string class_name = escape_subject(get_class_name(*failure.subject));
    const auto add_line = [&](bool is_whole_class, const std::string& target) {
      lines_.emplace(is_whole_class ? class_name + ".*" : mask_library_version(name, failure),
                     target);
    };
    if (failure.targets.empty() && !add_package_tree(std::string{folder_of(class_name)})) {
      add_line(do_all_natives_fail(class_name + ".", any_target_), select_fallback_target());
    }
    for (const TargetPattern& target : generalize_targets(name, failure)) {
      add_line(!c_library_ && do_all_natives_fail(class_name + ".", target), target.text());
    }
  }

  void append_suppressions(std::vector<Suppression>& suppressions) {
    for (const std::string& package : std::views::values(common_packages_)) {
      lines_.emplace(package + "*", select_fallback_target());
    }
    for (const auto& [pattern, target] : lines_) {
      suppressions.push_back({rule_, pattern, TargetPattern::parse(target), c_library_});
    }
  }

private:
  using SubjectAndTarget = std::pair<std::string, std::string>;

  /// Collects the natives whose later failure a suppression of `rule_` would hide.
  void collect_passing_natives(std::span<const Diagnostic> diagnostics) {
    std::set<SubjectAndTarget> failing;
    for (const Diagnostic& diagnostic : diagnostics) {
      const bool is_unbound = diagnostic.is_suppressed || diagnostic.cause == Cause::other_os ||
                              diagnostic.is_error(limits_.options.strictness);
      // If it fails with only one C library, it passes with the other.
      if (is_unbound && can_suppress(rule_, diagnostic) && !diagnostic.c_library) {
        failing.emplace(to_string(diagnostic.subject),
                        diagnostic.target ? diagnostic.target->name() : "");
      }
    }
    for (const CheckedNative& native : limits_.natives) {
      std::string target = native.target == nullptr ? "" : native.target->name();
      if (!native.is_in_scope || !failing.contains({native.subject, target})) {
        passing_natives_.emplace_back(normalize_subject(escape_subject(native.subject)),
                                      std::move(target));
      }
    }
    std::ranges::sort(passing_natives_);
  }

  /// Whether the subjects are natives, and none that starts with `prefix` passes on `targets`.
  [[nodiscard]] bool do_all_natives_fail(const std::string& prefix, const TargetPattern& targets) {
    const auto [entry, is_new] =
        all_fail_cache_.try_emplace({prefix, targets.text()}, is_native_rule_);
    if (is_new) {
      const std::string key = normalize_subject(prefix);
      for (auto row = std::ranges::lower_bound(passing_natives_, key, {}, &SubjectAndTarget::first);
           entry->second && row != passing_natives_.end() && row->first.starts_with(key); ++row) {
        entry->second = !row->second.empty() && !targets.matches(row->second);
      }
    }
    return entry->second;
  }

  [[nodiscard]] bool is_complete_run() const {
    return scope_.targets.empty() && !limits_.has_excluded_library;
  }

  /// For a diagnostic without a target, which a suppression for any of the project's targets
  /// matches.
  [[nodiscard]] std::string select_fallback_target() const {
    if (is_complete_run()) {
      return "*";
    }
    for (const Target& target : std::views::keys(limits_.targets)) {
      if (scope_.has_target(target)) {
        return make_exact_pattern(target).text();
      }
    }
    return scope_.targets.empty() ? "*" : scope_.targets.front().text();
  }

  /// A library's next version is still the same library.
  [[nodiscard]] std::string mask_library_version(const std::string& name,
                                                 const FailingSubject& failure) const {
    const auto* const subject = std::get_if<LibrarySubject>(failure.subject);
    const std::string masked = subject == nullptr || limits_.has_excluded_library
                                   ? ""
                                   : mask_version(escape_subject(subject->library));
    if (masked.empty()) {
      return name;
    }
    return subject->part.empty() ? masked : masked + escape_subject(":" + subject->part);
  }

  /// Whether the subject passes on no target that `pattern` matches, and all are in scope.
  [[nodiscard]] bool fails_on_all(const std::string& name, const FailingSubject& failure,
                                  const TargetPattern& pattern) {
    const bool are_passes_known = is_native_rule_ && !c_library_;
    const auto is_obstacle = [&](const Target& target) {
      const bool may_pass = !are_passes_known && (failure.library_targets == nullptr ||
                                                  failure.library_targets->contains(target));
      return pattern.matches(target.name()) && !failure.targets.contains(target) &&
             (may_pass || !scope_.has_target(target));
    };
    return std::ranges::none_of(std::views::keys(limits_.targets), is_obstacle) &&
           (!are_passes_known || do_all_natives_fail(name, pattern));
  }

  /// A single target implies nothing about the others, which another machine may check against the
  /// same file. An Android package is the exception, since it contains all of its ABIs.
  [[nodiscard]] std::vector<TargetPattern> generalize_targets(const std::string& name,
                                                              const FailingSubject& failure) {
    std::map<Os, std::vector<Target>> by_os;
    for (const Target& target : failure.targets) {
      by_os[target.os].push_back(target);
    }
    if (is_complete_run() && by_os.size() > 1 && fails_on_all(name, failure, any_target_)) {
      return {any_target_};
    }
    std::vector<TargetPattern> patterns;
    for (const auto& [os, targets] : by_os) {
      const Target any_cpu{os, Cpu::named("*")};
      const TargetPattern pattern = TargetPattern::parse(any_cpu.name());
      if ((targets.size() > 1 || (os == Os::android && is_complete_run())) &&
          !limits_.has_excluded_library && scope_.has_target(any_cpu) &&
          fails_on_all(name, failure, pattern)) {
        patterns.push_back(pattern);
        continue;
      }
      for (const Target& target : targets) {
        patterns.push_back(make_exact_pattern(target));
      }
    }
    return patterns;
  }

  /// A plain name also matches the targets that have it as an alias. With a wildcard it does not.
  [[nodiscard]] TargetPattern make_exact_pattern(const Target& target) const {
    const bool is_alias = std::ranges::any_of(
        limits_.targets, [&](const auto& entry) { return entry.second.contains(target.name()); });
    return TargetPattern::parse((is_alias ? "*" : "") + target.name());
  }

  /// Natives without a library are suppressed by the deepest package that contains all failures of
  /// their tree. Returns false if every tree around `package` has a native that passes.
  bool add_package_tree(const std::string& package) {
    // "org/*" would match unrelated projects.
    const std::size_t min_end = package.find('/', package.find('/') + 1);
    for (std::size_t end = std::min(min_end, package.size() - 1); end < package.size();
         end = package.find('/', end + 1)) {
      if (const std::string root = package.substr(0, end + 1);
          scope_.has_package_tree(root) && do_all_natives_fail(root, any_target_)) {
        std::string& common = common_packages_.try_emplace(root, package).first->second;
        common =
            std::string{folder_of({common.begin(), std::ranges::mismatch(common, package).in1})};
        return true;
      }
    }
    return false;
  }

  RuleId rule_;
  std::optional<CLibrary> c_library_;
  const SuppressionLimits& limits_;
  const CheckScope& scope_ = limits_.options.scope;
  bool is_native_rule_ = get_rule(rule_).subject_kind == SubjectKind::native;
  TargetPattern any_target_ = TargetPattern::parse("*");
  std::vector<SubjectAndTarget> passing_natives_;  ///< Sorted. The target is "" without a library.
  std::map<SubjectAndTarget, bool> all_fail_cache_;
  std::map<std::string, std::string> common_packages_;  ///< By root package.
  std::set<SubjectAndTarget> lines_;
};

auto collect_failures(std::span<const Diagnostic> diagnostics, const SuppressionLimits& limits) {
  std::map<RuleAndCLibrary, std::map<std::string, FailingSubject>> failures;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (!diagnostic.is_failure(limits.options.strictness) ||
        !limits.options.scope.has_diagnostic(diagnostic)) {
      continue;
    }
    FailingSubject& failure = failures[{diagnostic.rule, diagnostic.c_library}]
                                      [escape_subject(to_string(diagnostic.subject))];
    const auto group = limits.targets_by_library.find(diagnostic.library);
    const auto* const targets = group == limits.targets_by_library.end() ? nullptr : group->second;
    failure.subject = &diagnostic.subject;
    failure.library_targets =
        failure.targets.empty() || failure.library_targets == targets ? targets : nullptr;
    if (diagnostic.target) {
      failure.targets.insert(*diagnostic.target);
    }
  }
  return failures;
}

}  // namespace

SuppressionLimits collect_limits(const CheckContext& context, const TargetAliases& targets) {
  const Project& project = context.project;
  SuppressionLimits limits{targets, context.options, {}, {}, project.has_excluded_library};
  for (const TargetResult& target : context.targets.get()) {
    for (const NativeResult& result : target.natives) {
      if (!result.lacks_usable_library) {
        limits.natives.push_back({get_qualified_name(*result.native), &target.target});
      }
    }
  }
  for (const NativeClass& type : project.native_classes) {
    const bool is_in_scope = context.options.scope.has_class(type.get_name(), type.source->path);
    if (type.targets.empty() || !is_in_scope) {
      for (const Native& native : type.natives) {
        limits.natives.push_back({get_qualified_name(native), nullptr, is_in_scope});
      }
    }
  }
  for (const LibraryGroup& group : project.groups) {
    for (const NativeLibrary* library : group.libraries) {
      limits.targets_by_library[library->label] = &group.targets;
    }
  }
  return limits;
}

std::vector<Suppression> suppress_failures(std::span<Diagnostic> diagnostics,
                                           const SuppressionLimits& limits) {
  // A line for a whole class of missing natives matches its unverified ones too, so those are last.
  std::vector<Suppression> suppressions;
  for (const bool is_unverified_pass : {false, true}) {
    for (const auto& [key, failures] : collect_failures(diagnostics, limits)) {
      if ((key.first == RuleId::unverified) == is_unverified_pass) {
        SuppressionGenerator generator{key, diagnostics, limits};
        for (const auto& [name, failure] : failures) {
          generator.add_failure(name, failure);
        }
        generator.append_suppressions(suppressions);
      }
    }
    apply_suppressions(diagnostics, suppressions, limits.targets);
  }
  return suppressions;
}

}  // namespace jnisym
