#include "check/builders/lookup_diagnostics.hpp"
#include "generate/keep_rules/proguard.hpp"

namespace jnisym {
namespace {

std::string describe_absent_member(const Lookup& lookup, const std::string& class_name) {
  const std::string action =
      lookup.kind == Lookup::Kind::throw_new
          ? "throws with the constructor"
          : formatted("looks up the {}{}", lookup.is_static() ? "static " : "",
                      lookup.is_field() ? "field" : "method");
  return formatted("{} {}{}{}, which {}", action, lookup.name, lookup.is_field() ? ":" : "",
                   lookup.descriptor,
                   class_name.empty() ? "no class among the inputs has"
                                      : replaced(class_name, '/', '.') + " lacks");
}

void check_member_not_found(const CheckContext& context, DiagnosticSink& sink) {
  for (const LookupFailure& failure : context.lookups.get().failures) {
    const Lookup& lookup = *failure.lookup;
    if (lookup.kind != Lookup::Kind::type) {
      const std::string& class_name = failure.resolution.class_name;
      const LookupWording wording{
          "members", describe_absent_member(lookup, class_name),
          "match the library's version; after shrinking, add what jnisym keep-rules writes, or:",
          proguard_rule_for_member(failure.resolution.is_exact_class ? class_name : "", lookup.name,
                                   lookup.descriptor)};
      report_lookup_failure(
          failure, MemberSubject{class_name, lookup.name, lookup.descriptor, lookup.is_field()},
          wording, context.project, sink);
    }
  }
}

}  // namespace

constexpr Rule member_not_found_rule{
    .id = "member-not-found",
    .summary = "Native code looks up a method or field that its class lacks.",
    .subject_kind = SubjectKind::member,
    .phase = FailurePhase::lookup,
    .check = check_member_not_found};

}  // namespace jnisym
