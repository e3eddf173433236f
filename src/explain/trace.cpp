#include "explain/trace.hpp"

#include <functional>
#include <map>
#include <ranges>
#include <set>

#include "explain/advice.hpp"
#include "jni/resolve/ancestry.hpp"

// A problem is matched with diagnostics by their subjects. The log's
//
//   UnsatisfiedLinkError: /tmp/libex8152.so: libdep.so.6: cannot open shared object file
//
// matches LibrarySubject{"libex.so", "libdep.so.6"}. The rules need not agree, since a loader says
// the same of a library that is absent and of one for another CPU.

namespace jnisym {
namespace {

using DiagnosticPredicate = std::function<bool(const Diagnostic&)>;

bool prevents_loading(RuleId rule) {
  return get_rule(rule).phase <= FailurePhase::loading;
}

bool fails_lookup(RuleId rule) {
  return get_rule(rule).phase == FailurePhase::lookup;
}

/// "ex" for "lib/libex.so.1", "ex.dll" and "ex".
std::string get_library_stem(std::string_view library) {
  std::string_view name = after_last(library, '/');
  consume(name, "lib");
  return lower_case(name.substr(0, name.find_first_of(".:")));
}

/// A library that is unpacked from a jar gets a version or a random number after its name.
bool matches_logged_name(std::string_view logged, std::string_view shipped) {
  const std::string logged_stem = get_library_stem(logged);
  const std::string shipped_stem = get_library_stem(shipped);
  std::string_view suffix = logged_stem;
  return !shipped_stem.empty() && consume(suffix, shipped_stem) &&
         (suffix.empty() || (!is_lower(suffix.front()) && std::ranges::any_of(suffix, is_digit)));
}

bool matches_library(const Facts& facts, const Diagnostic& diagnostic) {
  const auto* const subject = std::get_if<LibrarySubject>(&diagnostic.subject);
  return facts.library.empty() || matches_logged_name(facts.library, diagnostic.library) ||
         (subject != nullptr && matches_logged_name(facts.library, subject->library));
}

/// Whether the subject has the name and descriptor of the log, in any class.
bool matches_signature(const Facts& facts, const Diagnostic& diagnostic) {
  const auto* const member = std::get_if<MemberSubject>(&diagnostic.subject);
  return member != nullptr && !facts.name.empty() && member->name == facts.name &&
         member->descriptor.starts_with(facts.descriptor);
}

bool matches_member(const Facts& facts, const Diagnostic& diagnostic) {
  // The class of a lookup is not always known.
  const std::string_view class_name = get_class_name(diagnostic.subject);
  return diagnostic.rule != RuleId::registered && matches_signature(facts, diagnostic) &&
         (facts.class_name.empty() || class_name.empty() || class_name == facts.class_name);
}

/// Whether a rule that prevents loading reports the dependency or the symbol of the log.
bool matches_load_failure(RuleId rule, const Facts& facts, const Diagnostic& diagnostic) {
  const auto* const subject = std::get_if<LibrarySubject>(&diagnostic.subject);
  const std::string_view name = !facts.needed.empty() && facts.version.empty()
                                    ? after_last(facts.needed, '/')
                                    : std::string_view{facts.symbol};
  return diagnostic.rule == rule && subject != nullptr && matches_library(facts, diagnostic) &&
         (subject->library.contains(name) || subject->part.contains(name));
}

bool matches_wrong_file(const Facts& facts, const Diagnostic& diagnostic) {
  return get_rule(diagnostic.rule).phase == FailurePhase::file_selection &&
         (facts.needed.empty() ? matches_library(facts, diagnostic)
                               : matches_logged_name(facts.needed, diagnostic.library));
}

/// The predicates to try in turn. The first that any diagnostic passes selects the result.
std::vector<DiagnosticPredicate> select_predicates(const Problem& problem) {
  const Facts& facts = problem.facts;
  const DiagnosticPredicate is_same_member = std::bind_front(matches_member, std::cref(facts));
  const bool is_load_hook = problem.kind == ProblemKind{RunTimeKind::load_hook};
  if (is_load_hook && !facts.number.empty()) {
    return {[&](const Diagnostic& diagnostic) {
      const auto* const subject = std::get_if<LibrarySubject>(&diagnostic.subject);
      return subject != nullptr && subject->part == jni_version_part &&
             matches_library(facts, diagnostic);
    }};
  }
  if (is_load_hook || problem.kind == ProblemKind{RunTimeKind::crash}) {
    return {is_same_member, [&](const Diagnostic& diagnostic) {
              return fails_lookup(diagnostic.rule) && matches_library(facts, diagnostic);
            }};
  }
  const auto* const rule = std::get_if<RuleId>(&problem.kind);
  if (rule == nullptr) {
    return {};
  }
  if (prevents_loading(*rule)) {
    return {std::bind_front(matches_load_failure, *rule, std::cref(facts)),
            std::bind_front(matches_wrong_file, std::cref(facts))};
  }
  if (*rule == RuleId::class_not_found) {
    return {[&](const Diagnostic& diagnostic) {
      const auto* const subject = std::get_if<ClassSubject>(&diagnostic.subject);
      return subject != nullptr && replaced(subject->class_name, '.', '/') == facts.class_name;
    }};
  }
  // A JVM names an object's own class, and check its declared type. No constructor is inherited.
  return {is_same_member, [&, rule](const Diagnostic& diagnostic) {
            return fails_lookup(*rule) && diagnostic.rule == *rule && facts.name != "<init>" &&
                   matches_signature(facts, diagnostic);
          }};
}

std::vector<DiagnosticGroup> filter_groups(std::span<const DiagnosticGroup> groups,
                                           const DiagnosticPredicate& is_match) {
  std::vector<DiagnosticGroup> matches;
  for (const DiagnosticGroup& group : groups) {
    std::vector members(std::from_range, std::views::filter(group.members, is_match));
    if (!members.empty()) {
      matches.push_back(group.with_members(std::move(members)));
    }
  }
  return matches;
}

/// Why files in which nothing was found may still tell nothing. Empty if they contain what is
/// named.
std::string describe_absent_input(const Problem& problem, const Project& project) {
  const Facts& facts = problem.facts;
  const bool needs_class = problem.kind == ProblemKind{RuleId::missing} ||
                           problem.kind == ProblemKind{RuleId::stale_entry};
  if (needs_class && !facts.class_name.empty() && !project.classes.contains(facts.class_name)) {
    return "the files do not have the class " + replaced(facts.class_name, '/', '.');
  }
  const bool has_library =
      std::ranges::any_of(project.get_libraries(), [&](const NativeLibrary& library) {
        return facts.library.empty() ||
               matches_logged_name(facts.library, library.file->file_name());
      });
  if (!has_library) {
    return facts.library.empty() ? "the files have no library"
                                 : "the files do not have the library " + facts.library;
  }
  return "";
}

/// "libex.so is built for linux-aarch64", for each file of the library that the log names.
std::string describe_library_targets(const Facts& facts, const Project& project) {
  std::map<std::string, std::set<std::string>> targets_by_file;
  for (const NativeLibrary& library : project.get_libraries()) {
    if (library.source != nullptr &&
        (facts.library.empty() || matches_logged_name(facts.library, library.get_file_name()))) {
      targets_by_file[std::string{library.get_file_name()}].insert(library.binary.target.name());
    }
  }
  std::string text;
  for (const auto& [file, targets] : targets_by_file) {
    append_format(text, "; {} is built for {}", file, joined(targets, ", "));
  }
  return text;
}

/// What the files show although `check` has no diagnostic for it. Empty if they show nothing.
std::string describe_cause_in_files(const Problem& problem, const Project& project) {
  const Facts& facts = problem.facts;
  if (problem.kind == ProblemKind{RuleId::member_not_found} && !facts.name.empty() &&
      project.classes.is_input(facts.class_name)) {
    bool has_name = false;
    std::set<const ClassDeclaration*> visited;
    visit_supertypes(facts.class_name, project.classes, [&](const ClassDeclaration& type) {
      has_name = has_name || std::ranges::contains(type.fields, facts.name, &ClassMember::name) ||
                 std::ranges::contains(type.methods, facts.name, &ClassMember::name);
      return visited.insert(&type).second;
    });
    if (!has_name) {
      return formatted(
          "in the files, {} has no member named {}; check could not tell which code looks for it",
          replaced(facts.class_name, '/', '.'), facts.name);
    }
  }
  if (problem.kind == ProblemKind{RuleId::library_missing} && facts.needed.empty()) {
    for (const NativeLibrary& library : project.get_libraries()) {
      if (library.target.os != Os::windows &&
          get_library_stem(library.get_file_name()) == get_library_stem(facts.library) &&
          !library.get_file_name().contains(after_last(facts.library, '/')) &&
          lower_case(library.get_file_name())
              .contains(lower_case(after_last(facts.library, '/')))) {
        return formatted("the files have {}, which differs from {} in letter case",
                         library.get_file_name(), facts.library);
      }
    }
  }
  return "";
}

/// Why a check that finds nothing does not clear the files. Empty if it does.
std::string describe_limit_of_check(const Problem& problem, const Project& project) {
  const Facts& facts = problem.facts;
  const auto* const rule = std::get_if<RuleId>(&problem.kind);
  if (rule == nullptr) {
    return problem.kind == ProblemKind{RunTimeKind::load_hook}
               ? "it does not run JNI_OnLoad or other start-up code"
               : "this shows only when the code runs";
  }
  if (fails_lookup(*rule) && is_jdk_class(facts.class_name)) {
    return "it does not know the JDK's classes and their members";
  }
  if (std::string absent = describe_absent_input(problem, project); !absent.empty()) {
    return absent;
  }
  if (fails_lookup(*rule)) {
    return "it finds no such fault, but cannot follow every lookup to its name and class";
  }
  const auto is_in_table = [&](const NativeLibrary& library) {
    return std::ranges::any_of(project.get_registrations(library).natives, [&](const auto& entry) {
      return get_class_name(*entry.first) == facts.class_name &&
             entry.first->method->name.text() == facts.name;
    });
  };
  if (*rule == RuleId::missing && std::ranges::any_of(project.get_libraries(), is_in_table)) {
    return "a RegisterNatives table has the method, and the code that registers it may not have "
           "run";
  }
  const bool is_about_dependency =
      *rule == RuleId::library_missing && !facts.library.empty() && !facts.needed.empty();
  return prevents_loading(*rule) && !is_about_dependency
             ? "it does not know the system that ran them" +
                   describe_library_targets(facts, project)
             : "";
}

}  // namespace

Trace trace_problem(const Problem& problem, const Project& project,
                    std::span<const DiagnosticGroup> groups) {
  for (const DiagnosticPredicate& is_match : select_predicates(problem)) {
    if (std::vector<DiagnosticGroup> matches = filter_groups(groups, is_match); !matches.empty()) {
      return {std::move(matches), "check finds this in the files:"};
    }
  }
  if (std::string cause = describe_cause_in_files(problem, project); !cause.empty()) {
    return {{}, std::move(cause)};
  }
  if (const std::string limit = describe_limit_of_check(problem, project); !limit.empty()) {
    return {{}, formatted("check cannot tell whether the files are the cause: {}", limit)};
  }
  const std::string_view hint =
      problem.kind == ProblemKind{RuleId::missing}
          ? "the library was not loaded before the call, or other files were running"
          : "look at the system that ran them, and at whether these are the files that ran";
  return {{}, formatted("the files are not the cause, as far as check can tell; {}", hint)};
}

}  // namespace jnisym
