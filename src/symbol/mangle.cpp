#include "jnisym/symbol/mangle.hpp"

#include "support/text/unicode.hpp"

// Letters and digits stay and '/' becomes '_'. Then '_' is "_1", ';' is "_2", '[' is "_3", and any
// other UTF-16 unit is "_0" and four hex digits. So a/B$C.get_x([I) is
//
//   Java_ a_B_00024C _ get_1x __ _3I

namespace jnisym {
namespace {

constexpr bool could_end_escape(char c) {
  return c >= '0' && c <= '3';
}

constexpr CharSet needs_care{
    [](char c) { return (!is_alnum(c) && c != '/') || could_end_escape(c); }};

/// Adds `name` with its escapes, but leaves each '/'. Returns false if a part of it starts with a
/// digit that would be read as an escape.
bool append_mangled(std::string& out, std::string_view name) {
  bool is_unambiguous = true;
  for (std::string_view rest = name;;) {
    const std::size_t length = find_first(rest, needs_care);
    out += rest.substr(0, length);
    rest.remove_prefix(length);
    if (rest.empty()) {
      return is_unambiguous;
    }
    if (could_end_escape(rest.front())) {
      const std::string_view before = name.substr(0, name.size() - rest.size());
      is_unambiguous = is_unambiguous && !before.empty() && !before.ends_with('/');
      out += rest.front();
      rest.remove_prefix(1);
    } else if (consume(rest, "_")) {
      out += "_1";
    } else if (consume(rest, ";")) {
      out += "_2";
    } else if (consume(rest, "[")) {
      out += "_3";
    } else {
      append_unit_escapes(out, rest);
    }
  }
}

}  // namespace

JniNames::JniNames(const MethodRef& method)
    : JniNames{method.owner, method.name,
               method.descriptor ? std::optional{method.descriptor->parameters()} : std::nullopt} {}

JniNames::JniNames(const ClassName& owner, const MethodName& name,
                   std::optional<Parameters> parameters) {
  // HotSpot stops at the first ')', even one inside a class name.
  const std::string_view types =
      parameters ? parameters->text().substr(0, parameters->text().find(')')) : "";
  long_name_.reserve(2 * (owner.internal_form().size() + name.text().size() + types.size()));
  long_name_ += jni_prefix;
  const bool owner_is_unambiguous = append_mangled(long_name_, owner.internal_form());
  long_name_ += '_';
  short_is_looked_up_ = append_mangled(long_name_, name.text()) && owner_is_unambiguous;
  short_size_ = long_name_.size();
  long_name_ += parameters ? "__" : "";
  long_is_looked_up_ = append_mangled(long_name_, types) && short_is_looked_up_;
  // Unlike std::replace, this writes every byte, so that it runs on many at once.
  std::ranges::transform(long_name_, long_name_.begin(), [](char c) { return c == '/' ? '_' : c; });
}

void append_unit_escapes(std::string& out, std::string_view& name) {
  constexpr std::string_view hex_digits = "0123456789abcdef";
  for (const unsigned unit : take_character(name)) {
    out += "_0";
    for (const unsigned shift : {12U, 8U, 4U, 0U}) {
      out += hex_digits[(unit >> shift) & 0xFU];
    }
  }
}

}  // namespace jnisym
