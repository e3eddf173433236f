#pragma once

#include <cstdint>
#include <vector>

#include "jnisym/java/method.hpp"

namespace jnisym {

struct NativeMethod {
  MethodName name;
  MethodDescriptor descriptor;  ///< Always with its return type.
  Receiver receiver;
  /// Android's @CriticalNative: its function takes no JNIEnv and no class.
  bool is_critical = false;

  [[nodiscard]] Type result() const { return descriptor.result().value_or(Type::parse("V")); }
};

/// What binds a class's natives at run time, with no symbol or table in any library.
enum class Framework : std::uint8_t {
  none,
  jna,     ///< The class calls Native.register, for JNA's direct mapping.
  dotnet,  ///< .NET for Android generated the class.
};

/// The little that is kept of every compiled class. ClassDeclaration has the rest.
struct JavaClass {
  ClassName name;
  std::vector<NativeMethod> natives{};  ///< In the order of the file.
  Framework framework = Framework::none;
  bool is_from_dex = false;
};

}  // namespace jnisym
