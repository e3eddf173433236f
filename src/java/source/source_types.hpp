#pragma once

#include <forward_list>
#include <string>
#include <string_view>
#include <vector>

#include "java/source/source_lexer.hpp"
#include "jnisym/java/declaration.hpp"

namespace jnisym {

/// A type as written, less its type arguments. Valid as long as the SourceTypes that read it.
struct WrittenType {
  std::size_t position = 0;
  std::string_view name{};
  std::size_t dimensions = 0;
};

/// Reads Java types and erases them to descriptors (JLS 4.6). Reading and erasing are separate,
/// because a name that erasure drops, such as a type argument, need not be known.
class SourceTypes {
public:
  SourceTypes(SourceLexer& lexer, Scope scope) : lexer_{lexer}, scope_{scope} {}

  /// Reads "<T extends Number & Comparable<T>, U>" if it comes next, and remembers the variables.
  void read_type_parameters();
  WrittenType read_type() { return read_type(0); }
  /// Reads any number of "[]".
  std::size_t read_dimensions();

  void append_erasure(std::string& out, const WrittenType& type) const;

private:
  struct Variable {
    std::string_view name;
    WrittenType bound;
  };

  WrittenType read_type(unsigned depth);
  void skip_type_arguments(unsigned depth);
  [[nodiscard]] const WrittenType& first_bound(const WrittenType& type) const;
  void append_class(std::string& out, const WrittenType& type) const;

  SourceLexer& lexer_;
  Scope scope_;
  std::vector<Variable> variables_;
  std::forward_list<std::string> joined_names_;  ///< Those that are not in one piece in the text.
};

/// Null unless `word` is "int", "void" or the like.
[[nodiscard]] const Primitive* primitive_named(std::string_view word);

}  // namespace jnisym
