#include "jnisym/java/names.hpp"

#include <utility>

#include "java/parser.hpp"
#include "support/text/unicode.hpp"

namespace jnisym {

void raise(const std::optional<Fault>& fault, std::string_view text) {
  if (fault) {
    throw InputError{in_text(text, fault->offset), "{}", fault->message};
  }
}

std::unexpected<ParseError> to_error(const Fault& fault, std::string text) {
  Location location{Location::Kind::text, std::move(text), fault.offset};
  return make_error(std::move(location), "{}", fault.message);
}

std::unexpected<ParseError> relocate_error(ParseError& error, std::string_view part,
                                           std::string_view text) {
  error.location.source = text;
  error.location.offset =
      error.location.offset.value_or(0) + static_cast<std::size_t>(part.data() - text.data());
  return std::unexpected{std::move(error)};
}

std::optional<Fault> find_length_fault(std::string_view text) {
  // Modified UTF-8 at most doubles the length.
  if (text.size() > longest_name / 2 && to_modified_utf8(text).size() > longest_name) {
    return Fault{0, "longer than the 65535 bytes that a class file allows"};
  }
  return std::nullopt;
}

std::optional<Fault> ClassName::find_fault(std::string_view text) {
  static constexpr CharSet ends_part{"/.;["};
  for (std::size_t start = 0;;) {
    const std::size_t end = find_first(text, ends_part, start);
    const char next = end < text.size() ? text[end] : '/';
    if (next == '.') {
      return Fault{end, "'.' is not allowed here; this name takes '/' between its parts"};
    }
    if (next != '/') {
      return Fault{end, next == ';' ? "';' is not allowed in a class name"
                                    : "'[' is not allowed in a class name"};
    }
    if (end == start) {
      return Fault{end, "expected a package or class name"};
    }
    if (end == text.size()) {
      return find_length_fault(text);
    }
    start = end + 1;
  }
}

Expected<ClassName> JavaParser::parse_class_name(std::string text) {
  if (const auto fault = ClassName::find_fault(text)) {
    return to_error(*fault, std::move(text));
  }
  return ClassName{std::move(text)};
}

ClassName ClassName::parse(std::string text) {
  return value_or_throw(JavaParser::parse_class_name(std::move(text)));
}

std::optional<Fault> MethodName::find_fault(std::string_view text) {
  if (text.empty()) {
    return Fault{0, "expected a method name"};
  }
  static constexpr CharSet is_forbidden{".;[/<>"};
  if (const std::size_t at = find_first(text, is_forbidden); at < text.size()) {
    return Fault{at, text == "<init>" || text == "<clinit>"
                         ? "a constructor or initialiser cannot be native"
                         : "a method name cannot contain any of . ; [ / < >"};
  }
  return find_length_fault(text);
}

Expected<MethodName> JavaParser::parse_method_name(std::string_view text) {
  if (const auto fault = MethodName::find_fault(text)) {
    return to_error(*fault, std::string{text});
  }
  return MethodName{text};
}

MethodName MethodName::parse(std::string_view text) {
  return value_or_throw(JavaParser::parse_method_name(text));
}

}  // namespace jnisym
