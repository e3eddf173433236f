#pragma once

#include "jni/native_library.hpp"

// R8 and ProGuard give classes and methods the shortest possible names.

namespace jnisym {

[[nodiscard]] bool has_obfuscated_name(const JavaClass& type);
[[nodiscard]] bool has_obfuscated_name(const Native& native);

/// Whether the class of `native`, or a class in its descriptor, has an obfuscated name.
[[nodiscard]] bool mentions_obfuscated_class(const Native& native);

/// The classes that `library` is written for, and that have no native in `natives`.
[[nodiscard]] std::set<std::string> find_absent_classes(const NativeLibrary& library,
                                                        const NativeIndex& natives);

/// The keep rule that preserves the names of the natives of `class_name`, or of all classes for
/// "*".
[[nodiscard]] std::string format_keep_rule(std::string_view class_name);

}  // namespace jnisym
