#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "classes/java_class.hpp"
#include "jnisym/symbol/mangle.hpp"

namespace jnisym {

/// A native method with its JNI names. Borrows its class.
struct Native {
  const JavaClass* owner;
  const NativeMethod* method;
  JniNames names;
  /// As javac chooses: the long name only if the class has another native of the same name.
  NameForm declared_form;

  [[nodiscard]] std::string_view declared_name() const { return names.text(declared_form); }
  /// The declared name, unless HotSpot would never look it up.
  [[nodiscard]] std::optional<std::string_view> symbol() const {
    return names.is_looked_up(declared_form) ? std::optional{declared_name()} : std::nullopt;
  }
  /// As a JVM's error prints it: "int com.ex.Lib.f(long)". Already `printable`.
  [[nodiscard]] std::string in_java() const;
};

/// In the order of declaration.
[[nodiscard]] std::vector<Native> natives_of(const JavaClass& type);

/// Sorted by class, name and descriptor.
[[nodiscard]] std::vector<Native> sorted_natives(std::vector<const JavaClass*> classes);

/// Why a native has no `symbol`, for a warning.
[[nodiscard]] std::string explain_no_symbol(const Native& native);

}  // namespace jnisym
