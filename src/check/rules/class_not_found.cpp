#include "check/builders/lookup_diagnostics.hpp"
#include "generate/keep_rules/proguard.hpp"

namespace jnisym {
namespace {

void check_class_not_found(const CheckContext& context, DiagnosticSink& sink) {
  for (const LookupFailure& failure : context.lookups.get().failures) {
    if (failure.lookup->kind == Lookup::Kind::type) {
      const std::string& name = failure.resolution.class_name;
      const LookupWording wording{
          "classes", formatted("looks up the class {}, which is not there", name),
          "ship the class; after shrinking, add what jnisym keep-rules writes, or:",
          proguard_rule_for_class(name)};
      report_lookup_failure(failure, ClassSubject{name}, wording, context.project, sink);
    }
  }
}

}  // namespace

constexpr Rule class_not_found_rule{.id = "class-not-found",
                                    .summary = "Native code looks up a class that is not there.",
                                    .subject_kind = SubjectKind::class_name,
                                    .phase = FailurePhase::lookup,
                                    .check = check_class_not_found};

}  // namespace jnisym
