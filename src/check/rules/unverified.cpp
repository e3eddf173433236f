#include "check/builders/native_diagnostics.hpp"
#include "support/printable.hpp"

namespace jnisym {
namespace {

Advice get_framework_advice(Framework framework) {
  return {.reason = framework == Framework::jna
                        ? "JNA's direct mapping binds these to plain C functions at run time"
                        : ".NET for Android binds these to managed code at run time"};
}

Advice get_unverified_advice(UnverifiedReason reason, const Native& native) {
  const std::string name = printable(get_class_name(native));
  const std::string suppress = "confirm it on a JVM and waive it with --write-baseline.";
  switch (reason) {
    case UnverifiedReason::ambiguous_table:
      return {reason, "remove a duplicate or shaded copy of the class; or " + suppress,
              "a RegisterNatives table has it, but that table or entry could be another class's"};
    case UnverifiedReason::class_not_named:
      return {
          reason,
          "if the class was shaded or renamed, FindClass will fail, so keep its name. If the "
          "name is built at run time, " +
              suppress,
          formatted("a RegisterNatives table fits, but no library has the string \"{}\"", name)};
    case UnverifiedReason::dotted_class_name:
      return {{reason, name},
              formatted("FindClass takes slashes. Write \"{}\".", name),
              "a RegisterNatives table fits, but the library spells the class with dots"};
    case UnverifiedReason::no_load_hook:
      return {
          reason,
          "export JNI_OnLoad, with JNIEXPORT and extern \"C\"; for 32-bit MinGW, link with "
          "-Wl,--kill-at. JNI_OnLoad_NAME is only for a library that is linked into the JVM.",
          "a RegisterNatives table fits, but the library has no JNI_OnLoad that a JVM would find"};
    case UnverifiedReason::shadowed_load_hook:
      return {
          reason,
          "load that library with System.loadLibrary too and name it to check, or register the "
          "table from the first library's JNI_OnLoad.",
          "its table is in a needed library, and a JVM calls only the first JNI_OnLoad it finds"};
    case UnverifiedReason::unused_registrar:
      return {reason, "call the function from JNI_OnLoad; or, if another library does, " + suppress,
              "a function registers it, but nothing in the library calls that function"};
    case UnverifiedReason::unterminated_strings:
      return {
          reason, "export it; or " + suppress,
          "the library has its class and name with no closing NUL, as a table built in Rust would"};
    case UnverifiedReason::name_only:
      break;
  }
  return {reason, "add it to a static table or export it; or " + suppress,
          "a library has its name as a string, as a table built at run time would"};
}

void check_unverified(const CheckContext& context, DiagnosticSink& sink) {
  for (const NativeClass& type : context.project.native_classes) {
    if (type.targets.empty() && type.framework != Framework::none) {
      report_class_without_library(
          type, describe_class(type, Cause::framework, get_framework_advice(type.framework)), sink);
    }
  }
  const auto get_advice = [&](const NativeResult& result, const Target& /*target*/) {
    return result.unverified_reason
               ? get_unverified_advice(*result.unverified_reason, *result.native)
               : get_framework_advice(context.project.get_class(*result.native).framework);
  };
  report_natives(context, BindingStatus::unverified, get_advice, sink);
}

}  // namespace

constexpr Rule unverified_rule{.id = "unverified",
                               .summary = "There is evidence that a native is bound, but no proof.",
                               .subject_kind = SubjectKind::native,
                               .phase = FailurePhase::linking,
                               .check = check_unverified};

}  // namespace jnisym
