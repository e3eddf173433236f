#include <algorithm>
#include <map>

#include "check/builders/missing_advice.hpp"
#include "project/obfuscation.hpp"
#include "symbol/decoration.hpp"

namespace jnisym {
namespace {

/// What the libraries of one container imply for a class that none of them provides.
struct ContainerLibraries {
  std::set<Os> systems{};
  const NativeLibrary* non_jni_library = nullptr;  ///< One without dependents or JNI exports.
};

std::map<const Source*, ContainerLibraries> summarize_containers(const Project& project) {
  std::set<const NativeLibrary*> providers;
  for (const NativeLibrary& library : project.get_libraries()) {
    providers.insert_range(project.graph.get_native_providers(library));
  }
  std::map<const Source*, ContainerLibraries> containers;
  for (const NativeLibrary& library : project.get_libraries()) {
    if (library.is_input()) {
      ContainerLibraries& container = containers[library.source];
      container.systems.insert(library.target.os);
      if (container.non_jni_library == nullptr && !project.get_group(library)->is_jni_library() &&
          !providers.contains(&library)) {
        container.non_jni_library = &library;
      }
    }
  }
  return containers;
}

/// Whether `type` is named after a system for which its container ships nothing, in a project that
/// runs on other `systems`.
bool is_other_os_class(const NativeClass& type, const ContainerLibraries& container,
                       const std::set<Os>& systems, const Project& project) {
  const auto hint = find_class_os_hint(type, project);
  if (!hint || hint->ambiguous_offset) {
    return false;
  }
  return hint->is_broad ? systems == std::set{Os::windows}
                        : !std::ranges::all_of(systems, hint->includes) &&
                              std::ranges::none_of(container.systems, hint->includes);
}

/// "org/apache/hadoop/" for a class anywhere below it.
std::string_view get_package_tree(std::string_view class_name) {
  constexpr std::size_t max_domain_size = 3;
  const std::string_view package = folder_of(class_name);
  std::size_t end = package.find('/');
  for (int count = end <= max_domain_size ? 2 : 0; count > 0 && end + 1 < package.size(); --count) {
    end = package.find('/', end + 1);
  }
  return package.substr(0, end + 1);
}

Diagnostic describe_no_library(const NativeClass& type, const ContainerLibraries& container,
                               bool is_android) {
  const std::string_view tree = get_package_tree(type.get_name());
  Diagnostic diagnostic{
      .cause = Cause::no_library,
      .container = type.source->path,
      .group_key = {tree, is_android},
      .group_message = formatted("natives in {} have no library", format_package(tree)),
      .fix =
          is_android
              ? "package their library; if it is in an ABI split, name the splits or the "
                "bundle too. If the app does without, waive them."
              : "package their library, or name it too. If the product does without, waive them."};
  if (container.non_jni_library != nullptr) {
    diagnostic.group_details = {
        {"note", container.non_jni_library->label + " exports no JNI function"}};
  }
  return diagnostic;
}

void check_classes_without_library(const CheckContext& context, DiagnosticSink& sink) {
  const Project& project = context.project;
  std::set<Os> systems;
  for (const TargetResult& target : context.targets.get()) {
    systems.insert(target.target.os);
  }
  std::map<const Source*, ContainerLibraries> containers = summarize_containers(project);
  for (const NativeClass& type : project.native_classes) {
    if (!type.targets.empty() || type.framework != Framework::none) {
      continue;
    }
    const ContainerLibraries& container = containers[type.source];
    const bool is_android = find_android_package(*type.source, project.inputs) != nullptr;
    report_class_without_library(
        type,
        is_other_os_class(type, container, is_android ? std::set{Os::android} : systems, project)
            ? describe_class(type, Cause::other_os, get_other_os_advice(type.get_name()))
            : describe_no_library(type, container, is_android),
        sink);
  }
}

/// The common part of the diagnostics for `results`, the obfuscated natives of one container.
Diagnostic describe_obfuscation(std::span<const NativeResult* const> results,
                                const TargetResult& target) {
  constexpr std::size_t max_keep_rule_count = 10;
  std::set<std::string_view> original_classes;
  std::vector<Consequence> consequences;
  Cause cause = Cause::absent;
  for (const NativeResult* result : results) {
    if (has_obfuscated_name(*result->native->owner)) {
      cause = Cause::moved;
    } else {
      original_classes.insert(get_class_name(*result->native));
      cause = cause == Cause::absent ? result->cause.value_or(cause) : cause;
    }
    consequences.push_back({RuleId::stale_entry, get_class_name(*result->native)});
    for (const Candidate& candidate : result->candidates) {
      consequences.push_back({RuleId::orphan, std::string{undecorated(candidate.symbol)}});
    }
  }
  if (cause == Cause::moved) {
    original_classes.insert_range(target.absent_classes);
  }
  Diagnostic diagnostic{
      .cause = cause,
      .target = target.target,
      .group_message = "natives have been renamed by a shrinker",
      .group_details = {{"because",
                         "R8 or ProGuard has renamed what the library refers to by name"}},
      .fix = "keep those names, with",
      .matches_unverified_suppression = true};
  const bool lists_classes = original_classes.size() <= max_keep_rule_count;
  diagnostic.group_key = {lists_classes};
  for (const std::string_view name : original_classes) {
    consequences.push_back({RuleId::class_not_found, std::string{name}});
    consequences.push_back({RuleId::orphan, std::string{name}});
    if (lists_classes) {
      diagnostic.group_key = {diagnostic.group_key, name};
      diagnostic.fix_continuation.push_back(format_keep_rule(name));
    }
  }
  if (lists_classes) {
    diagnostic.fix_continuation.emplace_back("or, for every class, with");
  }
  diagnostic.fix_continuation.push_back(format_keep_rule("*"));
  diagnostic.consequences = std::make_shared<std::vector<Consequence>>(std::move(consequences));
  return diagnostic;
}

void check_obfuscated_natives(const TargetResult& target, const Project& project,
                              DiagnosticSink& sink) {
  std::map<std::string_view, std::vector<const NativeResult*>> by_container;
  for (const NativeResult& result : target.natives) {
    if (result.is_obfuscated) {
      by_container[project.get_class(*result.native).source->path].push_back(&result);
    }
  }
  for (const auto& [container, results] : by_container) {
    Diagnostic diagnostic = describe_obfuscation(results, target);
    diagnostic.container = container;
    for (const NativeResult* result : results) {
      report_native(*result->native, diagnostic, sink);
    }
  }
}

void check_missing(const CheckContext& context, DiagnosticSink& sink) {
  check_classes_without_library(context, sink);
  report_natives(context, BindingStatus::missing,
                 std::bind_front(get_missing_advice, std::cref(context.project)), sink);
  for (const TargetResult& target : context.targets.get()) {
    check_obfuscated_natives(target, context.project, sink);
  }
}

}  // namespace

constexpr Rule missing_rule{.id = "missing",
                            .summary = "Nothing would bind a native method.",
                            .subject_kind = SubjectKind::native,
                            .phase = FailurePhase::linking,
                            .check = check_missing};

}  // namespace jnisym
