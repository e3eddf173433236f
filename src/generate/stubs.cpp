#include "generate/stubs.hpp"

#include "classes/prototype.hpp"
#include "jnisym/java/java_spelling.hpp"

namespace jnisym {
namespace {

constexpr std::string_view throw_function = R"(
static void throw_unsupported(JNIEnv *env, const char *method) {
  const char *name = "java/lang/UnsupportedOperationException";
#ifdef __cplusplus
  jclass type = env->FindClass(name);
  if (type) env->ThrowNew(type, method);
#else
  jclass type = (*env)->FindClass(env, name);
  if (type) (*env)->ThrowNew(env, type, method);
#endif
}
)";

constexpr std::string_view load_hook_start = R"(
JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM *vm, void *reserved) {
  void *env;
  (void)reserved;
#ifdef __cplusplus
  if (vm->GetEnv(&env, JNI_VERSION_1_6) != JNI_OK) return JNI_ERR;
#else
  if ((*vm)->GetEnv(vm, &env, JNI_VERSION_1_6) != JNI_OK) return JNI_ERR;
#endif
)";

void append_stub(std::string& out, const Native& native, const ThrowableTest& is_throwable) {
  const NativeMethod& method = *native.method;
  append_format(out, "\n{} {{\n", c_prototype(native, is_throwable, PrototypeStyle::definition));
  for (const std::string& name : parameter_names(method)) {
    if (name != "env") {
      append_format(out, "  (void){};\n", name);
    }
  }
  if (method.is_critical) {
    out += "  abort(); /* A critical native has no JNIEnv to throw with. */\n}\n";
    return;
  }
  append_format(out, "  throw_unsupported(env, {});\n",
                c_string_literal(java_method(native.owner->name, method.name, method.descriptor)));
  if (const Type result = method.result(); result.text() != "V") {
    out += result.text().size() == 1 ? "  return 0;\n" : "  return NULL;\n";
  }
  out += "}\n";
}

}  // namespace

std::string stub_file(std::span<const JavaClass* const> classes, Hierarchy& hierarchy,
                      Registration registration) {
  std::string includes = "#include <stdlib.h>\n\n";
  std::string stubs;
  std::string registrations;
  bool throws = false;
  for (const JavaClass* type : classes) {
    append_format(includes, "#include \"{}\"\n", header_file_name(type->name));
    for (const Native& native : split_natives(*type, registration).with_function) {
      append_stub(stubs, native, hierarchy.throwable_test());
      throws = throws || !native.method->is_critical;
    }
    if (registration == Registration::with_table && !type->natives.empty()) {
      append_format(registrations,
                    "  if (jni_register_{}((JNIEnv *)env) != JNI_OK) return JNI_ERR;\n",
                    HeaderNames{*type, hierarchy.declaration_of(*type)}.class_identifier());
    }
  }
  if (!registrations.empty()) {
    append_format(stubs, "{}{}  return JNI_VERSION_1_6;\n}}\n", load_hook_start, registrations);
  }
  return concatenated({includes, throws ? throw_function : "", stubs});
}

}  // namespace jnisym
