#pragma once

#include <string>
#include <string_view>

#include "classes/class_declaration.hpp"
#include "classes/java_class.hpp"
#include "support/bytes/byte_reader.hpp"

// What class files and dex files have in common. `place` is where an error is said to be.

namespace jnisym {

/// ART heeds this annotation only with class retention, which dex files call build visibility.
inline constexpr std::string_view critical_native =
    "Ldalvik/annotation/optimization/CriticalNative;";

[[nodiscard]] std::string decode_name(std::string_view modified_utf8, const ByteReader& place,
                                      std::string_view field);
[[nodiscard]] ClassName decode_class_name(std::string_view modified_utf8, const ByteReader& place,
                                          std::string_view field);
[[nodiscard]] NativeMethod decode_native(std::string_view name, std::string_view descriptor,
                                         std::uint64_t access_flags, const ByteReader& place);

/// Throws InputError if a native is declared twice, as a JVM would.
void refuse_repeated_natives(const JavaClass& type, const ByteReader& place);

/// Whether a header has a macro for such a field, if it has a value.
[[nodiscard]] bool is_primitive_constant(const ClassMember& field);

/// Whether this is JNA's Native class, shaded or not.
constexpr bool is_jna_native(std::string_view class_name) {
  return class_name.ends_with("/jna/Native");
}

/// The framework that binds natives through this class, if any does.
[[nodiscard]] Framework framework_of_registrar(std::string_view class_name);

/// Whether this is the name of the method by which such a class binds natives.
constexpr bool is_register_method(std::string_view name) {
  return name == "register" || name == "registerNativeMembers";
}

/// Whether this interface marks the classes that .NET generates. Some of them, such as an app's
/// Application, are registered by another class.
constexpr bool is_dotnet_peer(std::string_view interface) {
  return interface == "mono/android/IGCUserPeer" || interface == "net/dot/jni/GCUserPeerable";
}

}  // namespace jnisym
