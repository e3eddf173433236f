#include "java/method_line.hpp"

#include <utility>

#include "java/parser.hpp"

namespace jnisym {
namespace {

std::unexpected<ParseError> make_incomplete_error(std::string_view text) {
  return make_error(in_text(text, std::min(text.find('('), text.size())),
                    "expected a class and a method, as in com.Foo bar, or a reference with its "
                    "parentheses, as in 'com.Foo.bar(I)V'");
}

/// A spreadsheet may put a field in quotes.
std::string_view unquoted(std::string_view field) {
  const bool is_quoted = field.size() > 1 && field.starts_with('"') && field.ends_with('"');
  return is_quoted ? field.substr(1, field.size() - 2) : field;
}

/// Removes a field from `rest`. It ends at the first separator from the offset `earliest` on.
std::string_view take_field(std::string_view& rest, char separator, std::size_t earliest = 0) {
  const std::string_view field = rest.substr(0, rest.find(separator, earliest));
  rest = trim(rest.substr(std::min(field.size() + 1, rest.size())));
  return unquoted(trim(field));
}

Expected<MethodRef> parse_fields(std::string_view line, char separator) {
  std::string_view rest = line;
  const std::string_view owner = take_field(rest, separator);
  const std::string_view name = take_field(rest, separator);
  if (name.empty()) {
    return make_incomplete_error(line);
  }
  // Parameters in Java's spelling hold spaces and commas of their own.
  const std::size_t signature_end = separator == ',' ? rest.rfind(')') + 1 : 0;
  const std::string_view signature =
      take_field(rest, separator, separator == ' ' ? npos : signature_end);
  // The listing of natives has two more columns.
  const std::string_view next = unquoted(rest.substr(0, rest.find(separator)));
  if (!next.empty() && !next.starts_with("static") && !next.starts_with("instance")) {
    return make_error(in_text(line, line.size() - rest.size()),
                      "expected at most three fields: class, method and descriptor");
  }
  return try_parse_method(owner, name, signature.empty() ? std::nullopt : std::optional{signature});
}

/// The ',' of "com.Foo,bar,(I)V", or the '|' of such a row. A reference has no comma before its
/// parameters, except among type arguments or in an annotation.
std::optional<char> find_row_separator(std::string_view line) {
  static constexpr CharSet ends_class{",|(<@ "};
  const std::string_view rest = trim(line.substr(find_first(line, ends_class)));
  const bool is_row = rest.starts_with(',') || rest.starts_with('|');
  return is_row ? std::optional{rest.front()} : std::nullopt;
}

/// A class file allows nearly any character in a name, but in typed text these separate fields.
Expected<> check_no_separators(const MethodRef& method, std::string_view line) {
  static constexpr CharSet is_separator{",|:=\"#"};
  for (const std::string_view name :
       std::array<std::string_view, 2>{method.owner.internal_form(), method.name.text()}) {
    const std::size_t index = find_first(name, is_separator);
    if (index < name.size() && line.contains(name[index])) {
      return make_error(in_text(line, line.find(name[index])),
                        "ambiguous: this '{}' reads as part of a name. Put tabs between the class, "
                        "the method and its descriptor, or write it as \\u{:04x} if it is one",
                        name[index], static_cast<unsigned>(name[index]));
    }
  }
  return {};
}

/// Parses `text` as a row or a reference, and otherwise by `parse_other`.
Expected<MethodRef> parse_row_or_reference(std::string_view text, const auto& parse_other) {
  if (const auto separator = find_row_separator(text)) {
    return parse_fields(text, *separator);
  }
  auto method = try_parse_method_reference(text, Author::person);
  if (!method) {
    return take_error(method);
  }
  return *method ? Expected<MethodRef>{std::move(**method)} : parse_other();
}

/// The same, for text in which no tab separates the fields.
Expected<MethodRef> parse_without_tabs(std::string_view text, const auto& parse_other) {
  auto method = parse_row_or_reference(text, parse_other);
  if (auto checked = method ? check_no_separators(*method, text) : Expected<>{}; !checked) {
    method = take_error(checked);
  }
  return method;
}

}  // namespace

Expected<MethodRef> parse_lone_method(std::string_view text) {
  return parse_without_tabs(text, [&] { return make_incomplete_error(text); });
}

Expected<MethodRef> parse_method_line(std::string_view line) {
  return line.contains('\t') ? parse_fields(line, '\t')
                             : parse_without_tabs(line, [&] { return parse_fields(line, ' '); });
}

}  // namespace jnisym
