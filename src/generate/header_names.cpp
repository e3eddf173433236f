#include "generate/header_names.hpp"

#include "jnisym/support/format.hpp"
#include "jnisym/symbol/mangle.hpp"
#include "support/printable.hpp"
#include "support/text/unicode.hpp"

namespace jnisym {
namespace {

/// `dollar` is what a '$' becomes; empty to escape it like any other character.
std::string identifier(std::string_view name, std::string_view dollar) {
  std::string out;
  out.reserve(name.size());
  while (!name.empty()) {
    const char c = name[0];
    if (is_alnum(c) || c == '_' || c == '/') {
      out += c == '/' ? '_' : c;
    } else if (c == '$' && !dollar.empty()) {
      out += dollar;
    } else {
      append_unit_escapes(out, name);
      continue;
    }
    name.remove_prefix(1);
  }
  return out;
}

}  // namespace

HeaderNames::HeaderNames(const JavaClass& type, const ClassDeclaration& declaration)
    : is_from_dex_{type.is_from_dex} {
  for (const InnerClass& row : declaration.inner_classes) {
    nesting_.emplace(row.name, &row);
  }
  class_identifier_ = identifier(qualified(type.name.internal_form()), "__");
  if (is_digit(class_identifier_[0])) {
    class_identifier_.insert(0, "_0003");  // Its escape, since a macro cannot start with a digit.
  }
}

std::string HeaderNames::qualified(std::string_view name) const {
  const auto row = nesting_.find(name);
  // A local class has no name in source, and a dex file seldom keeps its nesting.
  if (is_from_dex_ || (row != nesting_.end() && row->second->outer.empty())) {
    return replaced(name, '$', '/');
  }
  constexpr std::size_t longest_nested_name = 4096;
  const bool is_member = row != nesting_.end() && row->second->outer.size() < name.size() &&
                         name.size() < longest_nested_name;
  return is_member ? formatted("{}/{}", qualified(row->second->outer), row->second->simple_name)
                   : std::string{name};
}

std::string HeaderNames::signature(const NativeMethod& method) const {
  std::string text = "(";
  const auto append = [&](Type type) {
    if (type.primitive() != nullptr) {
      text += type.text();
    } else {
      text.append(type.dimensions(), '[').append("L").append(qualified(type.class_name())) += ';';
    }
  };
  for (const Type type : method.descriptor.parameters()) {
    append(type);
  }
  text += ')';
  append(method.result());
  text = printable(text);
  for (std::size_t star = text.find('*'); star != npos; star = text.find('*', star)) {
    text.replace(star, 1, "\\u002a");
  }
  return text;
}

std::string member_identifier(std::string_view name) {
  return identifier(name, "");
}

std::string header_file_name(const ClassName& name) {
  std::string out;
  for (std::string_view rest = name.internal_form(); !rest.empty();) {
    std::string_view before = rest;
    static_cast<void>(take_character(rest));
    const std::string_view character = before.substr(0, before.size() - rest.size());
    if (character == "/" || character == "$") {
      out += '_';
    } else if (printable(character) == character && character != "\"" && character != "?") {
      out += character;
    } else {
      append_unit_escapes(out, before);
    }
  }
  return out + ".h";
}

std::string c_string_literal(std::string_view name) {
  std::string out = "\"";
  for (const char c : to_modified_utf8(name)) {
    if (is_plain({&c, 1}) && c != '"' && c != '?') {  // "??/" is a trigraph.
      out += c;
    } else {
      append_format(out, "\\{:03o}", static_cast<unsigned char>(c));
    }
  }
  return out + '"';
}

}  // namespace jnisym
