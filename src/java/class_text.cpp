#include "jnisym/java/class_text.hpp"

#include "java/parser.hpp"
#include "support/text/unicode.hpp"

namespace jnisym {
namespace {

/// Knows the capitals of the Latin, Greek and Cyrillic alphabets.
bool is_capitalised(std::string_view part) {
  if (part.empty() || is_ascii(part[0])) {
    return !part.empty() && is_upper(part[0]);
  }
  const char16_t unit = take_character(part)[0];
  if (unit >= 0x100 && unit < 0x17F) {  // Latin Extended-A alternates, and twice changes step.
    const bool odd_capitals = (unit > 0x138 && unit < 0x14A) || unit > 0x178;
    return (unit % 2 == 1) == odd_capitals;
  }
  return (unit >= 0xC0 && unit <= 0xDE) || (unit >= 0x386 && unit <= 0x3AB) ||
         (unit >= 0x400 && unit <= 0x42F);
}

}  // namespace

Expected<> check_dotted_name(std::string_view text) {
  if (text.ends_with(".class") || text.ends_with(".java")) {
    const std::string_view stem = text.substr(0, text.rfind('.'));
    return make_error(
        in_text(text, stem.size()),
        "this looks like a file name: write {} for that class, or {} for a class named {}", stem,
        replaced(text, '.', '/'), after_last(text, '.'));
  }
  // In most names the first capital comes after the last dot.
  static constexpr CharSet may_be_capital{[](char c) { return is_upper(c) || !is_ascii(c); }};
  for (std::size_t dot = text.find('.', find_first(text, may_be_capital)); dot != npos;
       dot = text.find('.', dot + 1)) {
    const std::size_t start = text.substr(0, dot).find_last_of("./") + 1;
    if (is_capitalised(text.substr(start, dot - start))) {
      return make_error(in_text(text, dot),
                        "ambiguous name: write {}{} if {} is a class, or {} if it is a package",
                        text.substr(0, dot), replaced(text.substr(dot), '.', '$'),
                        text.substr(start, dot - start), replaced(text, '.', '/'));
    }
  }
  return {};
}

Expected<ClassName> try_parse_class(std::string_view text, Author author) {
  const std::size_t margin = text.starts_with('L') && text.ends_with(';') ? 1 : 0;
  const std::string_view name = text.substr(margin, text.size() - 2 * margin);
  const bool has_dots = name.contains('.');
  auto checked = author == Author::person && has_dots ? check_dotted_name(name) : Expected<>{};
  // With one return statement, the result is not moved.
  auto class_name = checked ? JavaParser::parse_class_name(has_dots ? replaced(name, '.', '/')
                                                                    : std::string{name})
                            : take_error(checked);
  if (checked && !class_name) {
    class_name = relocate_error(class_name.error(), name, text);
  }
  return class_name;
}

ClassName parse_class(std::string_view text, Author author) {
  return value_or_throw(try_parse_class(text, author));
}

}  // namespace jnisym
