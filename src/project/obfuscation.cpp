#include "project/obfuscation.hpp"

#include <algorithm>

#include "jnisym/symbol/demangle.hpp"
#include "support/printable.hpp"

namespace jnisym {
namespace {

constexpr std::size_t max_obfuscated_name_size = 2;

/// "a" and "ab" are always obfuscated. R8 also generates "A" and "B0", but in a jar those may be
/// original names.
bool is_obfuscated_class_name(std::string_view class_name, bool is_from_dex) {
  const std::string_view simple_name = after_last(after_last(class_name, '/'), '$');
  if (simple_name.empty() || is_digit(simple_name[0])) {
    return false;
  }
  return is_lower(simple_name[0])
             ? simple_name.size() <= max_obfuscated_name_size + (is_from_dex ? 1 : 0)
             : is_from_dex && simple_name.size() <= max_obfuscated_name_size;
}

}  // namespace

bool has_obfuscated_name(const JavaClass& type) {
  return is_obfuscated_class_name(type.name.internal_form(), type.is_from_dex);
}

bool mentions_obfuscated_class(const Native& native) {
  const auto is_obfuscated = [&](Type type) {
    return type.primitive() == nullptr &&
           is_obfuscated_class_name(type.class_name(), native.owner->is_from_dex);
  };
  bool has_match = has_obfuscated_name(*native.owner) || is_obfuscated(native.method->result());
  for (const Type parameter : native.method->descriptor.parameters()) {
    has_match = has_match || is_obfuscated(parameter);
  }
  return has_match;
}

bool has_obfuscated_name(const Native& native) {
  return native.method->name.text().size() <= max_obfuscated_name_size;
}

std::set<std::string> find_absent_classes(const NativeLibrary& library,
                                          const NativeIndex& natives) {
  std::set<std::string> names;
  Demangler demangler;
  for (const std::string& symbol : library.exports) {
    if (const auto method = demangler.demangle(symbol);
        method && natives.find_by_class(method->owner).empty()) {
      names.emplace(method->owner);
    }
  }
  if (!library.tables.empty()) {
    names.insert(library.strings.unknown_classes.begin(), library.strings.unknown_classes.end());
  }
  return names;
}

std::string format_keep_rule(std::string_view class_name) {
  if (class_name == "*") {
    return "-keepclasseswithmembernames,includedescriptorclasses class * { native <methods>; }";
  }
  return formatted("-keep,includedescriptorclasses class {} {{ native <methods>; }}",
                   printable(replaced(class_name, '/', '.')));
}

}  // namespace jnisym
