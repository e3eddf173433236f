#include "classes/prototype.hpp"

#include "jnisym/support/format.hpp"

namespace jnisym {
namespace {

std::vector<std::string> parameter_types(const NativeMethod& method,
                                         const ThrowableTest& is_throwable) {
  std::vector<std::string> types;
  if (!method.is_critical) {
    types = {"JNIEnv *", method.receiver == Receiver::type ? "jclass" : "jobject"};
  }
  for (const Type type : method.descriptor.parameters()) {
    append_c_type(types.emplace_back(), type, is_throwable);
  }
  return types;
}

}  // namespace

std::vector<std::string> parameter_names(const NativeMethod& method) {
  std::vector<std::string> names;
  if (!method.is_critical) {
    names = {"env", method.receiver == Receiver::type ? "cls" : "self"};
  }
  for (unsigned index = 0; [[maybe_unused]] const Type type : method.descriptor.parameters()) {
    names.push_back(formatted("arg{}", index++));
  }
  return names;
}

std::string c_prototype(const Native& native, const ThrowableTest& is_throwable,
                        PrototypeStyle style) {
  std::string text = "JNIEXPORT ";
  append_c_type(text, native.method->result(), is_throwable);
  std::vector<std::string> parameters = parameter_types(*native.method, is_throwable);
  if (style == PrototypeStyle::definition) {
    for (std::size_t index = 0; const std::string& name : parameter_names(*native.method)) {
      std::string& parameter = parameters[index++];
      parameter.append(parameter.ends_with('*') ? "" : " ").append(name);
    }
  }
  append_format(text, " JNICALL {}{}({})", native.declared_name(),
                style == PrototypeStyle::javac ? "\n  " : "",
                parameters.empty() ? "void" : joined(parameters, ", "));
  return text;
}

}  // namespace jnisym
