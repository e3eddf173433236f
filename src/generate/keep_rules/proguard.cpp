#include "generate/keep_rules/proguard.hpp"

#include <vector>

#include "jnisym/java/descriptor.hpp"
#include "jnisym/support/format.hpp"

namespace jnisym {
namespace {

constexpr std::string_view rules_banner =
    "# What native code needs of these classes. Written by jnisym keep-rules.\n";
constexpr std::string_view rule_modifier = ",includedescriptorclasses class ";
constexpr std::string_view natives_option = "-keepclasseswithmembernames";
constexpr std::string_view natives_pattern = "native <methods>;";
/// With -keep, "class *" would keep every class. This option selects the classes that have all
/// members of the rule, so each member needs a rule of its own.
constexpr std::string_view any_class_option = "-keepclasseswithmembers";
constexpr std::array<std::string_view, 2> enum_patterns{"static *** values();",
                                                        "static *** valueOf(java.lang.String);"};

/// A '?' matches one UTF-16 unit. Anything but ASCII gets them too, since ProGuard reads its rules
/// in the platform's encoding.
std::string as_pattern(std::string_view name) {
  constexpr unsigned char first_lead_byte = 0xC0;
  constexpr unsigned char first_lead_byte_of_pair = 0xF0;
  std::string pattern;
  for (const char c : name) {
    const auto byte = static_cast<unsigned char>(c);
    if (c == '/') {
      pattern += '.';
    } else if (is_identifier_char(c)) {
      pattern += c;
    } else if (is_ascii(c) || byte >= first_lead_byte) {
      pattern += byte >= first_lead_byte_of_pair ? "??" : "?";
    }
  }
  return pattern;
}

std::string type_pattern(Type type) {
  std::string pattern = type.primitive() != nullptr ? std::string{type.primitive()->java_name}
                                                    : as_pattern(type.class_name());
  for (std::size_t dimension = 0; dimension < type.dimensions(); ++dimension) {
    pattern += "[]";
  }
  return pattern;
}

/// Without a valid `descriptor`, there is one pattern for a field and one for a method.
std::vector<std::string> make_member_patterns(std::string_view name, std::string_view descriptor) {
  const bool is_constructor = name == "<init>";
  const std::string shown = is_constructor ? std::string{name} : as_pattern(name);
  const auto method = MethodDescriptor::try_parse(descriptor);
  if (const auto result = method ? method->result() : std::nullopt; method && result) {
    std::vector<std::string> parameters;
    for (const Type parameter : method->parameters()) {
      parameters.push_back(type_pattern(parameter));
    }
    return {formatted("{}{}({});", is_constructor ? "" : type_pattern(*result) + " ", shown,
                      joined(parameters, ","))};
  }
  if (!Type::find_fault(descriptor)) {
    return {formatted("{} {};", type_pattern(Type::parse(descriptor)), shown)};
  }
  if (is_constructor) {
    return {"<init>(...);"};
  }
  return {formatted("*** {};", shown), formatted("*** {}(...);", shown)};
}

void append_rule(std::string& out, std::string_view option, std::string_view class_name,
                 const std::set<std::string>& members) {
  out.append(option).append(rule_modifier);
  out += class_name.empty() ? "*" : as_pattern(class_name);
  out += members.empty() ? "\n" : formatted(" {{\n  {}\n}}\n", joined(members, "\n  "));
}

/// Whether `as_pattern` could have written `pattern`, apart from the characters in `punctuation`.
bool is_name_pattern(std::string_view pattern, std::string_view punctuation = "") {
  return !pattern.empty() && std::ranges::all_of(pattern, [&](char c) {
    return is_identifier_char(c) || c == '.' || c == '?' || punctuation.contains(c);
  });
}

bool is_member_pattern(std::string_view pattern) {
  if (pattern == natives_pattern || std::ranges::contains(enum_patterns, pattern)) {
    return true;
  }
  const bool has_type =
      consume(pattern, "<init>") || is_name_pattern(take_until(pattern, ' '), "[]");
  return has_type && is_name_pattern(take_until(pattern, ';'), "[](,)") && pattern.empty();
}

/// Removes the member lines and the closing brace of a rule that `append_rule` wrote.
bool consume_members(std::string_view& text) {
  for (std::string_view previous; consume(text, "  ");) {
    const std::string_view member = take_until(text, '\n');
    if (!is_member_pattern(member) || member <= previous) {
      return false;
    }
    previous = member;
  }
  return consume(text, "}\n");
}

}  // namespace

bool is_generated_proguard(std::string_view text) {
  // Releases up to 2.3.0 wrote -keepclassmembers.
  constexpr auto options = std::to_array<std::string_view>(
      {"-keep", "-keepclassmembers", any_class_option, natives_option});
  if (!consume(text, rules_banner)) {
    return false;
  }
  for (std::string_view previous_class; !text.empty();) {
    std::string_view line = take_until(text, '\n');
    const std::string_view option = line.substr(0, line.find(','));
    line.remove_prefix(option.size());
    if (!std::ranges::contains(options, option) || !consume(line, rule_modifier)) {
      return false;
    }
    const std::string_view class_pattern = take_until(line, ' ');
    const std::string_view class_name = class_pattern == "*" ? "" : class_pattern;
    // A '?' does not sort as the character that it replaces.
    const bool is_sorted =
        previous_class <= class_name || previous_class.contains('?') || class_name.contains('?');
    if (!is_sorted || (class_pattern != "*" && !is_name_pattern(class_pattern)) ||
        !(line.empty() || (line == "{" && consume_members(text)))) {
      return false;
    }
    previous_class = class_name;
  }
  return true;
}

std::string proguard_rules(const KeptClasses& classes) {
  std::string out{rules_banner};
  for (const auto& [name, kept] : classes) {
    if (name.starts_with('[') || !kept.is_shrinkable) {
      continue;
    }
    std::set<std::string> members;
    for (const std::set<KeptMember>* const some : {&kept.looked_up, &kept.registered}) {
      for (const KeptMember& member : *some) {
        members.insert_range(make_member_patterns(member.name, member.descriptor));
      }
    }
    if (kept.is_enum) {
      members.insert({std::string{enum_patterns[0]}, std::string{enum_patterns[1]}});
    }
    if (name.empty()) {
      for (const std::string& member : members) {
        append_rule(out, any_class_option, name, {member});
      }
    } else if (kept.is_found_by_name || !members.empty()) {
      append_rule(out, "-keep", name, members);
    }
    if (kept.has_natives) {
      append_rule(out, natives_option, name, {std::string{natives_pattern}});
    }
  }
  return out;
}

std::string proguard_rule_for_class(std::string_view class_name) {
  return ClassName::find_fault(class_name) ? "" : "-keep class " + as_pattern(class_name);
}

std::string proguard_rule_for_member(std::string_view class_name, std::string_view name,
                                     std::string_view descriptor) {
  if (name.empty()) {
    return "";
  }
  std::vector<std::string> patterns = make_member_patterns(name, descriptor);
  if (!ClassName::find_fault(class_name)) {
    return formatted("-keep{}{} {{ {} }}", rule_modifier, as_pattern(class_name),
                     joined(patterns, " "));
  }
  for (std::string& pattern : patterns) {
    pattern = formatted("{}{}* {{ {} }}", any_class_option, rule_modifier, pattern);
  }
  return joined(patterns, " ");
}

}  // namespace jnisym
