#include "check/builders/lookup_diagnostics.hpp"

#include "check/loading/libraries.hpp"
#include "java/platform.hpp"
#include "symbol/cxx_symbol.hpp"

namespace jnisym {
namespace {

/// Omits the parameters of a C++ function, which may fill several lines.
std::string format_function_name(const CallingFunction& function) {
  const std::string name = readable_symbol(function.name());
  const std::size_t last_scope = name.rfind("(anonymous namespace)");
  return name.substr(0, name.find('(', last_scope == npos ? 0 : last_scope + 1));
}

std::string describe_condition(HarmlessIf condition, std::string_view supertype) {
  switch (condition) {
    case HarmlessIf::class_in_other_jar:
      return "another jar has it or the code can do without";
    case HarmlessIf::member_in_subclass:
      return "a subclass has it";
    case HarmlessIf::member_in_supertype:
      return formatted("it is inherited from {} (to find out, add {} to --classpath)", supertype,
                       is_platform_class(supertype) ? "a JDK" : "its jar");
    case HarmlessIf::member_in_unknown_class:
      return "it is of a class that is not among the inputs";
    case HarmlessIf::alternative_succeeds:
      return "the other form that the code tries will do";
    case HarmlessIf::exception_cleared:
      return "it is optional, since the code clears the exception and goes on";
    case HarmlessIf::never:
      break;
  }
  return {};
}

}  // namespace

void report_lookup_failure(const LookupFailure& failure, Subject subject,
                           const LookupWording& wording, const Project& project,
                           DiagnosticSink& sink) {
  const auto& [library, lookup, resolution] = failure;
  const bool is_unverified = resolution.status == LookupStatus::unverified;
  const bool has_correction = !resolution.correction.empty();
  const std::string supertype =
      resolution.harmless_if == HarmlessIf::member_in_supertype ? resolution.supertype : "";
  Diagnostic diagnostic = attribute_to_library(
      *library,
      {.subject = std::move(subject),
       .message = formatted("{} {}", library->get_file_name(), wording.problem),
       .fix_line = has_correction || is_unverified ? resolution.correction : wording.keep_rule,
       .group_key = {resolution.harmless_if, supertype, has_correction},
       .group_message = formatted("{} that native code looks up are not {}", wording.plural_noun,
                                  is_unverified ? "among the inputs" : "there"),
       .fix = std::string{has_correction ? "correct the lookup:" : wording.absent_fix}});
  if (is_unverified) {
    diagnostic.fix = formatted(
        "nothing, if {}; otherwise {}", describe_condition(resolution.harmless_if, supertype),
        has_correction ? diagnostic.fix : "ship it, and keep it when shrinking");
    sink.report(std::move(diagnostic), Severity::warning);
    return;
  }
  const std::string function =
      format_function_name(project.get_analysis(*library).functions[lookup->function]);
  if (!function.empty()) {
    diagnostic.details.push_back({"in the function", function});
    diagnostic.title = formatted("{}, in {} of {}", to_string(diagnostic.subject), function,
                                 library->get_file_name());
  }
  sink.report(std::move(diagnostic));
}

}  // namespace jnisym
