#include "check/loading/libraries.hpp"

namespace jnisym {
namespace {

void check_unchecked_call(const CheckContext& context, DiagnosticSink& sink) {
  for (const NativeLibrary* library : context.lookups.get().libraries) {
    const LookupAnalysis& analysis = context.project.get_analysis(*library);
    const std::string name{library->get_file_name()};
    const auto report_function = [&](const std::string& function, bool is_readable,
                                     std::string text) {
      sink.report(attribute_to_library(
          *library,
          {.subject = LibrarySubject{name, function},
           .title = std::move(text),
           .group_key = {is_readable},
           .group_message = "libraries or functions have unchecked lookups",
           .fix = is_readable ? "test these lookups at run time, then waive this in a baseline."
                              : "add a build of this library for x86_64 or aarch64 to the inputs, "
                                "or waive this in a baseline."}));
    };
    if (analysis.basis == LookupAnalysis::Basis::none && library->is_jni_library()) {
      report_function(
          "", false,
          formatted("the lookups of {} were not checked, because its code cannot be read", name));
    }
    for (const IncompleteFunction& incomplete : analysis.incomplete) {
      const CallingFunction& function = incomplete.function;
      if (is_reachable(function, *library, context.project)) {
        report_function(
            function.entry_points.empty() ? function.symbol : function.entry_points.front(), true,
            formatted("analysis of {} is incomplete: {}", name, describe_limit(incomplete)));
      }
    }
  }
}

}  // namespace

constexpr Rule unchecked_call_rule{
    .id = "unchecked-call",
    .summary = "The JNI calls of a library or function could not be analysed.",
    .default_severity = Severity::warning,
    .phase = FailurePhase::none,
    .check = check_unchecked_call};

}  // namespace jnisym
