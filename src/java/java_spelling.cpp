#include "jnisym/java/java_spelling.hpp"

namespace jnisym {

void append_binary_name(std::string& out, std::string_view internal_name) {
  append_replaced(out, internal_name, '/', '.');
}

void append_java_type(std::string& out, Type type) {
  if (const Primitive* primitive = type.primitive()) {
    out += primitive->java_name;
  } else {
    append_binary_name(out, type.class_name());
  }
  for (std::size_t left = type.dimensions(); left > 0; --left) {
    out += '[';
    out += ']';
  }
}

void append_java_parameters(std::string& out, Parameters parameters) {
  out += '(';
  const std::size_t start = out.size();
  for (const Type type : parameters) {
    if (out.size() > start) {
      out += ',';
      out += ' ';
    }
    append_java_type(out, type);
  }
  out += ')';
}

std::string java_method(const ClassName& owner, const MethodName& name,
                        const MethodDescriptor& descriptor) {
  std::string out;
  if (const auto result = descriptor.result()) {
    append_java_type(out, *result);
    out += ' ';
  }
  append_binary_name(out, owner.internal_form());
  out += '.';
  out += name.text();
  append_java_parameters(out, descriptor.parameters());
  return out;
}

}  // namespace jnisym
