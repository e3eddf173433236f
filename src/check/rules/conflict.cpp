#include "check/builders/native_diagnostics.hpp"

namespace jnisym {
namespace {

Advice get_conflict_advice(const NativeResult& /*result*/, const Target& /*target*/) {
  return {.fix =
              "these overloads would all run that one function. Remove it, and give each its long "
              "name:"};
}

void check_conflict(const CheckContext& context, DiagnosticSink& sink) {
  report_natives(context, BindingStatus::conflict, get_conflict_advice, sink);
}

}  // namespace

constexpr Rule conflict_rule{.id = "conflict",
                             .summary = "Overloaded natives would all run one function.",
                             .subject_kind = SubjectKind::native,
                             .phase = FailurePhase::linking,
                             .check = check_conflict};

}  // namespace jnisym
