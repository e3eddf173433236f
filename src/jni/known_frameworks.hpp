#pragma once

#include <span>
#include <string>
#include <string_view>

#include "classes/natives.hpp"

namespace jnisym {

/// How a framework or a JVM deviates from plain JNI. The defaults describe no deviation.
struct KnownFramework {
  /// The export that identifies its library. The next three members apply to that library.
  std::string_view marker_export{};
  bool registers_without_load_hook = false;
  /// It has tables for several versions of its classes, and tries them in turn.
  bool has_alternative_tables = false;
  /// It binds the natives whose JNI names it has as strings.
  bool has_symbol_list = false;

  /// At run time it prepends to this package whatever precedes `file_name_marker` in its file name.
  std::string_view relocatable_package{};
  std::string_view file_name_marker{};

  /// It stores a class name between these two strings.
  std::string_view class_name_prefix{};
  std::string_view class_name_suffix{};

  /// A class that uses this binder may bind the natives of any class with the same outermost class.
  Framework nested_class_binder = Framework::none;
};

[[nodiscard]] std::span<const KnownFramework> get_known_frameworks();

/// The framework whose `marker_export` is among the sorted `exports`, or else the defaults.
[[nodiscard]] const KnownFramework& identify_framework(std::span<const std::string> exports);

/// The name that the library `file_name` passes to FindClass for the string `class_name`, or "" if
/// no framework relocates it. For "libio_grpc_netty_tcnative.so", "io/netty/A" becomes
/// "io/grpc/io/netty/A".
[[nodiscard]] std::string relocate_class_name(std::string_view class_name,
                                              std::string_view file_name);

/// Signature-polymorphic methods (JVMS 2.9.3), and those whose code HotSpot generates.
[[nodiscard]] bool is_built_into_vm(const Native& native);

}  // namespace jnisym
