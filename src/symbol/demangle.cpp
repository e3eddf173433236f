#include "jnisym/symbol/demangle.hpp"

#include "jnisym/java/java_spelling.hpp"
#include "jnisym/symbol/mangle.hpp"
#include "support/printable.hpp"
#include "support/text/unicode.hpp"
#include "symbol/decoration.hpp"

// Searching for "__" is wrong: Java_a_B__1f is the method _f. So the symbol is unescaped from the
// left, each separator becoming '/', and the first two adjacent separators start the parameters:
//
//   Java_a_B__1f___3I  is  a/B/_f  and then  [I

namespace jnisym {
namespace {

/// The unit of an escape's four digits, unless no JVM would have written them.
std::optional<char16_t> escaped_unit(std::string_view digits) {
  const auto unit = digits.size() == 4 && std::ranges::none_of(digits, is_upper)
                        ? parse_digits(digits, 16)
                        : std::nullopt;
  if (!unit) {
    return std::nullopt;
  }
  const auto c = static_cast<char>(*unit);
  const bool has_other_spelling =
      *unit < 0x80 && (is_alnum(c) || std::string_view{"/_;[."}.contains(c));
  return has_other_spelling ? std::nullopt : std::optional{static_cast<char16_t>(*unit)};
}

/// Whether `rest` starts with the "__" before the parameters, and not with a separator that an
/// escape follows.
bool starts_parameters(std::string_view rest) {
  return rest.starts_with("__") && (rest.size() == 2 || rest[2] < '0' || rest[2] > '3');
}

/// What is learnt of a symbol while it is unescaped.
struct Layout {
  std::size_t parameters_start = npos;  ///< An offset in the unescaped text.
  bool is_plain = true;                 ///< No escape gave a character other than _ ; [ or $.
};

/// Moves the escape or separator that `rest` starts with to `text`. Returns false if it is wrong.
bool unescape_next(std::string_view& rest, std::string& text, Layout& layout) {
  const bool in_parameters = layout.parameters_start != npos;
  if (!in_parameters && starts_parameters(rest)) {
    layout.parameters_start = text.size();
    rest.remove_prefix(2);
  } else if (consume(rest, "_0")) {
    const auto unit = escaped_unit(rest.substr(0, 4));
    if (!unit) {
      return false;
    }
    append_unit(text, *unit);
    layout.is_plain = layout.is_plain && *unit == '$';
    rest.remove_prefix(4);
  } else if (consume(rest, "_1")) {
    text += '_';
  } else if (consume(rest, "_2")) {
    text += ';';
    return in_parameters;
  } else if (consume(rest, "_3")) {
    text += '[';
    return in_parameters;
  } else {
    text += '/';
    return consume(rest, "_");
  }
  return true;
}

/// Most symbols are only letters, digits and separators. If `body` is, this replaces `text` with
/// what it stands for, and returns true.
bool unescape_plain(std::string_view body, std::string& text) {
  // With whole blocks and no branch, the compiler takes each block at once.
  constexpr std::size_t block = 16;
  const auto is_between = [](char c, char first, char last) {
    return static_cast<std::uint8_t>(static_cast<std::uint8_t>(c - first) <= last - first);
  };
  text.assign(body).append(block, 'a');
  char* const bytes = text.data();
  std::uint8_t is_plain = body.ends_with('_') ? 0 : 1;
  for (std::size_t at = 0; at < (body.size() + block - 1) / block * block; ++at) {
    const char c = bytes[at];
    const char next = bytes[at + 1];
    const std::uint8_t is_kept =
        is_between(c, 'a', 'z') | is_between(c, 'A', 'Z') | is_between(c, '0', '9');
    const std::uint8_t may_start_part =
        (is_between(next, '0', '3') | is_between(next, '_', '_')) ^ 1U;
    const std::uint8_t is_separator = is_between(c, '_', '_') & may_start_part;
    is_plain &= static_cast<std::uint8_t>(is_kept | is_separator);
    bytes[at] = c == '_' ? '/' : c;
  }
  text.resize(body.size());
  return is_plain != 0;
}

/// Replaces `text` with what the symbol's `body` stands for.
std::optional<Layout> unescape(std::string_view body, std::string& text) {
  static constexpr CharSet is_special{[](char c) { return !is_alnum(c); }};
  Layout layout;
  if (unescape_plain(body, text)) {
    return layout;
  }
  text.clear();
  while (!body.empty()) {
    const std::size_t length = find_first(body, is_special);
    text += body.substr(0, length);
    body.remove_prefix(length);
    if (!body.empty() && !unescape_next(body, text, layout)) {
      return std::nullopt;
    }
  }
  return layout;
}

/// Says whether it is a JNI symbol. If so, `method` has views of `text`.
bool read_symbol(std::string_view symbol, std::string& text, Demangled& method) {
  std::string_view body = undecorated(symbol);
  if (!consume(body, jni_prefix) && !consume(body, critical_prefix)) {
    return false;
  }
  const auto layout = unescape(body, text);
  if (!layout) {
    return false;
  }
  const std::string_view path = std::string_view{text}.substr(0, layout->parameters_start);
  const std::size_t separator = path.rfind('/');
  if (separator == npos || path[0] == '/' || separator + 1 == path.size()) {
    return false;
  }
  method.owner = path.substr(0, separator);
  method.name = path.substr(separator + 1);
  method.is_plain = layout->is_plain;
  // Letters, digits, '_' and '$' make valid names, so most symbols need no second look.
  if ((!method.is_plain || path.size() > longest_name) &&
      (ClassName::find_fault(method.owner) || MethodName::find_fault(method.name))) {
    return false;
  }
  if (layout->parameters_start == npos) {
    return true;
  }
  method.parameters =
      Parameters::try_parse(std::string_view{text}.substr(layout->parameters_start));
  return method.parameters && !method.parameters->text().contains(')');
}

}  // namespace

std::optional<Demangled> Demangler::demangle(std::string_view symbol) {
  std::optional<Demangled> method{std::in_place};
  if (!read_symbol(symbol, buffer_, *method)) {
    method.reset();
  }
  return method;
}

void append_demangled(std::string& out, const Demangled& method) {
  const std::size_t start = out.size();
  append_binary_name(out, method.owner);
  out += '.';
  out += method.name;
  if (method.parameters) {
    append_java_parameters(out, *method.parameters);
  }
  if (!method.is_plain) {
    out.replace(start, npos, printable(std::string_view{out}.substr(start)));
  }
}

}  // namespace jnisym
