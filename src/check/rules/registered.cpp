#include "check/builders/native_diagnostics.hpp"

namespace jnisym {
namespace {

Advice get_registered_advice(const NativeResult& /*result*/, const Target& /*target*/) {
  return {.fix = "export it, or waive it with --write-baseline:",
          .reason = "it is in a RegisterNatives table, and --strict wants an export"};
}

void check_registered(const CheckContext& context, DiagnosticSink& sink) {
  if (context.options.strictness == Strictness::strict) {
    report_natives(context, BindingStatus::registered, get_registered_advice, sink);
  }
}

}  // namespace

constexpr Rule registered_rule{
    .id = "registered",
    .summary = "Only RegisterNatives binds a native, and a strict check wants an export.",
    .default_severity = Severity::warning,
    .subject_kind = SubjectKind::native,
    .phase = FailurePhase::linking,
    .check = check_registered};

}  // namespace jnisym
