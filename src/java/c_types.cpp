#include "java/c_types.hpp"

namespace jnisym {

void append_c_type(std::string& out, Type type, const ThrowableTest& is_throwable) {
  const Primitive* const primitive = type.primitive();
  if (type.dimensions() > (primitive == nullptr ? 0U : 1U)) {
    out += "jobjectArray";
  } else if (primitive != nullptr) {
    out += primitive->tag == 'V' ? "" : "j";
    out += primitive->java_name;
    out += type.dimensions() == 0 ? "" : "Array";
  } else if (type.class_name() == "java/lang/String") {
    out += "jstring";
  } else if (type.class_name() == "java/lang/Class") {
    out += "jclass";
  } else {
    out += is_throwable(type.class_name()) ? "jthrowable" : "jobject";
  }
}

void append_c_parameters(std::string& out, Parameters parameters, Receiver receiver,
                         const ThrowableTest& is_throwable) {
  out += receiver == Receiver::type ? "(JNIEnv *, jclass" : "(JNIEnv *, jobject";
  for (const Type type : parameters) {
    out += ", ";
    append_c_type(out, type, is_throwable);
  }
  out += ')';
}

}  // namespace jnisym
