#include "check/builders/native_diagnostics.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "classes/prototype.hpp"
#include "support/printable.hpp"
#include "support/text/first_few.hpp"
#include "symbol/decoration.hpp"

namespace jnisym {
namespace {

/// musl or glibc, if exactly the libraries for that one fail.
std::optional<CLibrary> find_failing_c_library(const Binding& binding, const Project& project) {
  if (binding.failing_libraries.empty()) {
    return std::nullopt;
  }
  const NativeLibrary& first = *binding.failing_libraries.front();
  const bool is_exact =
      std::ranges::all_of(project.get_group(first)->libraries, [&](const NativeLibrary* library) {
        return library->target != first.target ||
               (library->is_musl() == first.is_musl()) ==
                   std::ranges::contains(binding.failing_libraries, library);
      });
  return is_exact ? std::optional{first.get_musl_or_glibc()} : std::nullopt;
}

/// Describes the natives of one target.
class NativeDescriber {
public:
  NativeDescriber(const Project& project, const TargetResult& target)
      : project_{&project}, target_{&target.target} {
    for (const NativeLibrary* library : target.libraries) {
      if (library->is_input()) {
        first_libraries_.try_emplace(project.get_group(*library), library);
        argument_ = argument_ == nullptr && library->file->is_argument ? library : argument_;
      }
    }
  }

  [[nodiscard]] Diagnostic describe_native(const NativeResult& result, const Advice& advice) const {
    const NativeClass& type = project_->get_class(*result.native);
    const NativeLibrary* const library = select_library(result, type);
    Diagnostic diagnostic = describe_class(type, result.cause, advice);
    diagnostic.target = *target_;
    diagnostic.c_library = find_failing_c_library(result, *project_);
    diagnostic.library = library == nullptr ? "" : library->label;
    diagnostic.matches_unverified_suppression =
        result.has_name_in_library || result.cause == Cause::other_os;
    for (const NativeLibrary* failing : result.failing_libraries) {
      diagnostic.failing_libraries.push_back(failing->label);
    }
    if (result.status == BindingStatus::missing && advice.reason.empty()) {
      diagnostic.details.emplace_back("the JVM looks for",
                                      std::string{result.native->declared_name()});
    }
    std::vector<Consequence> orphans;
    for (const Candidate& candidate : result.candidates) {
      diagnostic.details.push_back(
          {formatted("{} has", candidate.library->get_file_name()), printable(candidate.symbol)});
      orphans.push_back({RuleId::orphan, std::string{undecorated(candidate.symbol)}});
    }
    if (!orphans.empty()) {
      diagnostic.consequences = std::make_shared<std::vector<Consequence>>(std::move(orphans));
    }
    if (result.cause == Cause::absent && library != nullptr) {
      if (const auto names = project_->graph.get_unresolved_names(*library); !names.empty()) {
        diagnostic.group_details.push_back(
            {"not searched", first_few(names) + " (needed, but not found; see -L)"});
      }
    }
    if (advice.introduces_prototype()) {
      const auto is_throwable = [&](std::string_view name) {
        return project_->classes.is_throwable(name);
      };
      diagnostic.fix_line = c_prototype(*result.native, is_throwable) + ";";
    }
    return diagnostic;
  }

private:
  /// The library that has the evidence, or else the one that should have had the native.
  [[nodiscard]] const NativeLibrary* select_library(const NativeResult& result,
                                                    const NativeClass& type) const {
    if (!result.candidates.empty()) {
      return result.candidates.front().library;
    }
    if (!result.failing_libraries.empty() || result.library != nullptr) {
      return result.failing_libraries.empty() ? result.library : result.failing_libraries.front();
    }
    for (const LibraryGroup* group : type.groups) {
      if (const auto entry = first_libraries_.find(group); entry != first_libraries_.end()) {
        return entry->second;
      }
    }
    return argument_;
  }

  const Project* project_;
  const Target* target_;
  std::map<const LibraryGroup*, const NativeLibrary*> first_libraries_;
  const NativeLibrary* argument_ = nullptr;
};

/// Reports the `diagnostics` of one class. A few near misses are not grouped, so that each is shown
/// beside what the library has instead, unless every native of the class is reported.
void report_class(std::vector<std::pair<const NativeResult*, Diagnostic>> diagnostics,
                  bool is_whole_class_reported, DiagnosticSink& sink) {
  constexpr std::size_t max_ungrouped_count = 5;
  const auto get_similarity_key = [](const Diagnostic& diagnostic) {
    return std::tuple{diagnostic.cause, diagnostic.c_library,
                      diagnostic.matches_unverified_suppression, diagnostic.group_key};
  };
  const auto may_be_ungrouped = [&](const NativeResult& result) {
    return result.status == BindingStatus::missing && !result.candidates.empty() &&
           result.cause != Cause::moved && !is_whole_class_reported;
  };
  std::map<decltype(get_similarity_key({})), std::size_t> similar_counts;
  for (const auto& [result, diagnostic] : diagnostics) {
    if (may_be_ungrouped(*result)) {
      ++similar_counts[get_similarity_key(diagnostic)];
    }
  }
  for (auto& [result, diagnostic] : diagnostics) {
    if (may_be_ungrouped(*result) &&
        similar_counts[get_similarity_key(diagnostic)] <= max_ungrouped_count) {
      diagnostic.group_message.clear();
    }
    report_native(*result->native, std::move(diagnostic), sink);
  }
}

}  // namespace

void report_natives(const CheckContext& context, BindingStatus status,
                    const AdviceFunction& get_advice, DiagnosticSink& sink) {
  const auto is_reported = [&](const NativeResult& result) {
    return (result.status == BindingStatus::registered
                ? context.options.strictness == Strictness::strict
                : !is_linked(result.status)) &&
           !result.lacks_usable_library && !result.is_obfuscated;
  };
  for (const TargetResult& target : context.targets.get()) {
    const NativeDescriber describer{context.project, target};
    for (const auto results : std::views::chunk_by(target.natives, has_same_class)) {
      std::vector<std::pair<const NativeResult*, Diagnostic>> diagnostics;
      for (const NativeResult& result : results) {
        if (result.status == status && is_reported(result)) {
          diagnostics.emplace_back(
              &result, describer.describe_native(result, get_advice(result, target.target)));
        }
      }
      report_class(std::move(diagnostics), std::ranges::all_of(results, is_reported), sink);
    }
  }
}

Diagnostic describe_class(const NativeClass& type, std::optional<Cause> cause,
                          const Advice& advice) {
  Diagnostic diagnostic{.cause = cause, .container = type.source->path, .fix = advice.fix};
  // Errors are grouped by package, and what needs no fix is one group for a whole container.
  if (cause == Cause::framework) {
    diagnostic.group_key = {type.framework, advice.key};
    diagnostic.group_message =
        type.framework == Framework::jna ? "natives that JNA binds" : "natives that .NET binds";
  } else if (const auto hint =
                 cause == Cause::other_os ? find_os_hint(type.get_name()) : std::nullopt) {
    diagnostic.group_key = {hint->systems, advice.key};
    diagnostic.group_message = formatted("natives of classes for {}", hint->systems);
  } else {
    diagnostic.group_key = {folder_of(type.get_name()), advice.key};
    diagnostic.group_message = "natives in " + format_package(folder_of(type.get_name()));
  }
  if (!advice.reason.empty()) {
    diagnostic.group_details.push_back({"because", advice.reason});
  }
  return diagnostic;
}

void report_native(const Native& native, Diagnostic diagnostic, DiagnosticSink& sink) {
  diagnostic.subject = MemberSubject{get_class_name(native), native.method->name.text(),
                                     std::string{native.method->descriptor.text()}};
  diagnostic.title = native.in_java();
  const bool is_harmless =
      diagnostic.cause == Cause::other_os || diagnostic.cause == Cause::framework;
  sink.report(std::move(diagnostic), is_harmless ? std::optional{Severity::warning} : std::nullopt);
}

void report_class_without_library(const NativeClass& type, Diagnostic diagnostic,
                                  DiagnosticSink& sink) {
  diagnostic.matches_unverified_suppression = true;
  for (const Native& native : type.natives) {
    if (!is_built_into_vm(native)) {
      report_native(native, diagnostic, sink);
    }
  }
}

std::string format_package(std::string_view package) {
  return package.empty() ? "the default package"
                         : printable(replaced(package.substr(0, package.size() - 1), '/', '.'));
}

}  // namespace jnisym
