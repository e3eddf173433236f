#include "jni/model/name_shapes.hpp"

#include <algorithm>

#include "jnisym/java/descriptor.hpp"

namespace jnisym {
namespace {

bool is_java_name_char(char c) {
  return is_identifier_char(c) || !is_ascii(c);
}

/// A package in lower case, and a name that has a capital.
bool is_qualified(std::string_view text, char separator) {
  return text.contains(separator) && is_lower(text.front()) &&
         std::ranges::all_of(text,
                             [&](char c) { return is_java_name_char(c) || c == separator; }) &&
         std::ranges::any_of(after_last(text, separator), is_upper);
}

}  // namespace

bool looks_like_class_name(std::string_view text) {
  // "Ljava/lang/String", with half of a descriptor around it, is a common mistake.
  return is_qualified(text.substr(text.starts_with('L') ? 1 : 0), '/') || is_qualified(text, '.') ||
         (text.size() > 1 && is_field_descriptor(text));
}

bool is_unambiguous_class_name(std::string_view text) {
  const std::string_view name = normalize_class_name(text);
  return (name.starts_with('[') && is_field_descriptor(name)) ||
         (is_qualified(name, '/') && std::ranges::count(name, '/') > 1 &&
          is_upper(after_last(name, '/').front()));
}

bool looks_like_member_name(std::string_view text) {
  // Kotlin puts a '-' in the names of some methods.
  return text == "<init>" || text == "<clinit>" ||
         (!text.empty() &&
          std::ranges::all_of(text, [](char c) { return is_java_name_char(c) || c == '-'; }));
}

bool is_method_descriptor(std::string_view text) {
  return text.starts_with('(') && MethodDescriptor::complete_length(text) == text.size();
}

bool is_field_descriptor(std::string_view text) {
  return !text.empty() && text != "V" && std::ranges::all_of(text, is_descriptor_char) &&
         !Type::find_fault(text);
}

bool looks_like_method_descriptor(std::string_view text) {
  consume(text, "!");
  return text.size() > 1 && text[0] == '(' && std::string_view{"BCDFIJLSVZ[)"}.contains(text[1]) &&
         !text.ends_with(')') && std::ranges::all_of(text, is_descriptor_char);
}

std::string_view normalize_class_name(std::string_view text) {
  return text.size() > 2 && text.starts_with('L') && text.ends_with(';')
             ? text.substr(1, text.size() - 2)
             : text;
}

}  // namespace jnisym
