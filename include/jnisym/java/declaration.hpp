#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "jnisym/java/class_text.hpp"
#include "jnisym/java/method.hpp"

namespace jnisym {

/// How the class names in a declaration are to be read.
struct Scope {
  Author author = Author::person;
  /// The declaring class is in the default package, so a bare name may be too.
  bool default_package = false;
};

/// A field, method or constructor with its generics erased.
struct Declaration {
  /// A field descriptor, or a method descriptor that lacks its return type if the text did.
  std::string descriptor;
  Receiver receiver = Receiver::instance;

  [[nodiscard]] bool is_method() const { return descriptor.starts_with('('); }
};

/// A part of a text, by offsets.
struct TextRange {
  std::size_t start;
  std::size_t end;
};

/// Reads a declaration as source or javap has it, or just a type, or just "(int, String[])".
/// A caller that has read the method's qualified name passes its place as `name`.
/// Throws InputError rather than guess the package of a class.
[[nodiscard]] Declaration parse_declaration(std::string_view text, Scope scope = {},
                                            std::optional<TextRange> name = {});

/// Whether `text` is a descriptor, or a faulty one, and so is not to be read as Java.
[[nodiscard]] bool is_meant_as_descriptor(std::string_view text);

}  // namespace jnisym
