#pragma once

#include <cstdint>
#include <optional>

#include "jnisym/java/descriptor.hpp"
#include "jnisym/java/names.hpp"

namespace jnisym {

/// What a native function gets after its JNIEnv: the class of a static method, or the object.
enum class Receiver : std::uint8_t { instance, type };

/// A method as someone names it. Without a descriptor it has only a short JNI name.
struct MethodRef {
  ClassName owner;
  MethodName name;
  std::optional<MethodDescriptor> descriptor;
};

}  // namespace jnisym
