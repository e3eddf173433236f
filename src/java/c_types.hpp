#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "jnisym/java/method.hpp"

// The C types of jni.h that stand for Java types, chosen as javac -h chooses them.

namespace jnisym {

/// Says whether the class with this internal name is Throwable or extends it.
using ThrowableTest = std::function<bool(std::string_view)>;

/// "jint", "jintArray", "jstring"
void append_c_type(std::string& out, Type type, const ThrowableTest& is_throwable);

/// "(JNIEnv *, jclass, jint)"
void append_c_parameters(std::string& out, Parameters parameters, Receiver receiver,
                         const ThrowableTest& is_throwable);

}  // namespace jnisym
