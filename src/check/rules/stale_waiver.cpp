#include "check/context.hpp"

namespace jnisym {
namespace {

void check_stale_waiver(const CheckContext& context, DiagnosticSink& sink) {
  for (const auto& [subject, is_certain] : context.stale_suppressions) {
    sink.report(
        {.subject = subject,
         .title = formatted("{}: line {}: nothing matches '{}'", subject.location.path,
                            subject.location.line, subject.text),
         .group_key = {is_certain},
         .group_message = "waivers match nothing",
         .fix = is_certain
                    ? "delete the line, or run --write-baseline again."
                    : "delete the line, unless another module that shares the baseline needs it.",
         .is_advisory = !is_certain});
  }
}

}  // namespace

constexpr Rule stale_waiver_rule{.id = "stale-waiver",
                                 .summary = "A line of the baseline matches nothing.",
                                 .default_severity = Severity::warning,
                                 .subject_kind = SubjectKind::suppression,
                                 .phase = FailurePhase::none,
                                 .check = check_stale_waiver};

}  // namespace jnisym
