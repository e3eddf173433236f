#include "check/baseline/matching.hpp"

#include <algorithm>
#include <ranges>

#include "check/baseline/pattern_set.hpp"

namespace jnisym {
namespace {

void add_former_target_names(const NativeLibrary& library, std::set<std::string>& names) {
  const Target& target = library.target;
  if (target.os == Os::android && target.cpu.name() == "armv5") {
    names.emplace("android-arm");
  } else if (target.os == Os::android && target.cpu.name().ends_with("el")) {
    names.insert(target.name().substr(0, target.name().size() - 2));
  }
  const bool is_unmarked_elf = library.file->android_abi.empty() && target.os != Os::linux_ &&
                               (library.binary.target.os == Os::linux_ || target.os == Os::solaris);
  if (is_unmarked_elf) {
    names.insert(Target{Os::linux_, target.cpu}.name());
  }
}

bool matches_rule_and_platform(const Suppression& suppression, const Diagnostic& diagnostic,
                               const TargetAliases& targets) {
  const auto is_match = [&](const Target& target) {
    return matches_target(suppression, target, targets);
  };
  return can_suppress(suppression.rule, diagnostic) &&
         (!suppression.c_library || suppression.c_library == diagnostic.c_library) &&
         (diagnostic.target
              ? is_match(*diagnostic.target)
              : targets.empty() || std::ranges::any_of(std::views::keys(targets), is_match));
}

}  // namespace

TargetAliases collect_targets(const CheckContext& context,
                              std::span<const Diagnostic> diagnostics) {
  TargetAliases targets;
  for (const TargetResult& result : context.targets.get()) {
    std::set<std::string>& names = targets[result.target];
    for (const NativeLibrary* library : result.libraries) {
      add_former_target_names(*library, names);
    }
  }
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.target) {
      targets.try_emplace(*diagnostic.target);
    }
  }
  return targets;
}

std::string normalize_subject(std::string_view subject) {
  return replaced(subject, '.', '/');
}

bool can_suppress(RuleId rule, const Diagnostic& diagnostic) {
  return rule == diagnostic.rule ||
         (rule == RuleId::missing && diagnostic.rule == RuleId::unverified) ||
         (rule == RuleId::unverified && diagnostic.matches_unverified_suppression);
}

bool matches_target(const Suppression& suppression, const Target& target,
                    const TargetAliases& targets) {
  return suppression.target.matches(target.name()) ||
         (targets.contains(target) && targets.at(target).contains(suppression.target.text()));
}

std::vector<bool> apply_suppressions(std::span<Diagnostic> diagnostics,
                                     std::span<const Suppression> suppressions,
                                     const TargetAliases& targets) {
  if (suppressions.empty()) {
    return {};
  }
  PatternSet patterns;
  for (std::size_t index = 0; index < suppressions.size(); ++index) {
    patterns.add_pattern(normalize_subject(suppressions[index].subject_pattern), index);
  }
  std::vector<bool> is_used(suppressions.size());
  for (Diagnostic& diagnostic : diagnostics) {
    const auto match_name = [&](std::string_view name) {
      for (const std::size_t index :
           patterns.find_matches(normalize_subject(escape_subject(name)))) {
        if (matches_rule_and_platform(suppressions[index], diagnostic, targets)) {
          is_used[index] = diagnostic.is_suppressed = true;
        }
      }
    };
    match_name(to_string(diagnostic.subject));
    std::ranges::for_each(diagnostic.aliases, match_name);
  }
  return is_used;
}

}  // namespace jnisym
