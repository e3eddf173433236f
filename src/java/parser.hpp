#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "jnisym/java/declaration.hpp"
#include "support/expected.hpp"

// The parsers behind the installed headers. Those are C++20, which lacks std::expected, so each
// has a wrapper there that throws.

namespace jnisym {

/// Implements each type's `parse`. It is a struct so that those headers can name it as a friend.
struct JavaParser {
  [[nodiscard]] static Expected<ClassName> parse_class_name(std::string text);
  [[nodiscard]] static Expected<MethodName> parse_method_name(std::string_view text);
  [[nodiscard]] static Expected<Type> parse_type(std::string_view text);
  [[nodiscard]] static Expected<MethodDescriptor> parse_method_descriptor(std::string text);
};

[[nodiscard]] Expected<ClassName> try_parse_class(std::string_view text,
                                                  Author author = Author::person);
[[nodiscard]] Expected<MethodRef> try_parse_method(std::string_view owner, std::string_view name,
                                                   std::optional<std::string_view> signature);
[[nodiscard]] Expected<std::optional<MethodRef>> try_parse_method_reference(std::string_view text,
                                                                            Author author);
[[nodiscard]] Expected<Declaration> try_parse_declaration(std::string_view text, Scope scope = {},
                                                          std::optional<TextRange> name = {});

/// Fails if a class name that a person typed with dots has a second reading: "Foo.class" is a file,
/// and in "a.Outer.Inner" Outer may be a class or a package.
[[nodiscard]] Expected<> check_dotted_name(std::string_view text);

[[nodiscard]] std::unexpected<ParseError> to_error(const Fault& fault, std::string text);

/// Moves `error`, whose offset is in `part`, to `text`, of which `part` is a view.
[[nodiscard]] std::unexpected<ParseError> relocate_error(ParseError& error, std::string_view part,
                                                         std::string_view text);

}  // namespace jnisym
