#include "jni/queries/class_resolver.hpp"
#include "jni/queries/queries.hpp"

namespace jnisym {

std::vector<RegisterNativesCall> collect_registrations(const JniAnalysis& analysis) {
  const ClassResolver resolver{analysis};
  ContextsByResult<RegisterNativesCall> contexts;
  for (const JniCallSite& call : analysis.calls) {
    const auto* const array =
        call.function == JniFunction::register_natives && call.confidence == Confidence::proven
            ? analysis.find_value<jni_value::NativeMethodArray>(call.arguments.at(2))
            : nullptr;
    if (array == nullptr) {
      continue;
    }
    RegisterNativesCall registration = array->registration;
    const ClassConstraint owner = resolver.resolve_class(call.arguments.at(1));
    registration.class_name = owner.is_named() ? owner.name : "";
    const bool is_context_free =
        owner.is_named() && registration.has_all_entries() && array->computed_strings.empty();
    if (is_context_free || !analysis.lacks_context(call)) {
      contexts[{call.address, std::move(registration)}].push_back(&call);
    }
  }
  return attribute_to_roots(contexts, analysis);
}

}  // namespace jnisym
