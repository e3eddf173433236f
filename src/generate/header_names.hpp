#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

#include "classes/class_declaration.hpp"
#include "classes/java_class.hpp"

// The ways in which javac -h spells names. None of them is the spelling of a symbol.

namespace jnisym {

/// Spells the classes that one class file mentions, by what it knows of their nesting.
class HeaderNames {
public:
  /// Borrows the declaration.
  HeaderNames(const JavaClass& type, const ClassDeclaration& declaration);

  /// For the guard, the comments and the macros: "p_Outer_Inner".
  [[nodiscard]] const std::string& class_identifier() const { return class_identifier_; }
  /// For the Signature comment, in which nesting is written '/'. It cannot end the comment.
  [[nodiscard]] std::string signature(const NativeMethod& method) const;

private:
  /// As in source, with '/' after both packages and outer classes.
  [[nodiscard]] std::string qualified(std::string_view name) const;

  std::unordered_map<std::string_view, const InnerClass*> nesting_;
  bool is_from_dex_;
  std::string class_identifier_;
};

/// For a field in a macro, or a method in a comment.
[[nodiscard]] std::string member_identifier(std::string_view name);

/// "p_Outer_Inner.h". It never holds a path separator, and can stand in an #include.
[[nodiscard]] std::string header_file_name(const ClassName& name);

/// A C string literal of the name in modified UTF-8, as JNI takes it.
[[nodiscard]] std::string c_string_literal(std::string_view name);

}  // namespace jnisym
