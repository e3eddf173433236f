#include "cli/render/graalvm.hpp"

#include <nlohmann/json.hpp>

#include "jnisym/java/java_spelling.hpp"

namespace jnisym::cli {
namespace {

using JsonTree = nlohmann::ordered_json;

/// "java.util.Map$Entry" or "int[]".
std::string java_name(std::string_view class_or_array) {
  std::string name;
  if (class_or_array.starts_with('[') && !Type::find_fault(class_or_array)) {
    append_java_type(name, Type::parse(class_or_array));
  } else {
    append_binary_name(name, class_or_array);
  }
  return name;
}

JsonTree describe_method(const KeptMember& method) {
  JsonTree parameters = JsonTree::array();
  if (const auto descriptor = MethodDescriptor::try_parse(method.descriptor)) {
    for (const Type parameter : descriptor->parameters()) {
      std::string name;
      append_java_type(name, parameter);
      parameters.push_back(std::move(name));
    }
  }
  return {{"name", method.name}, {"parameterTypes", std::move(parameters)}};
}

/// `head` has the keys that name the class.
JsonTree describe_class(JsonTree head, const KeptClass& kept) {
  for (const KeptMember& member : kept.looked_up) {
    if (member.is_method()) {
      head["methods"].push_back(describe_method(member));
    } else {
      head["fields"].push_back({{"name", member.name}});
    }
  }
  if (kept.is_allocated) {
    head["unsafeAllocated"] = true;
  }
  return head;
}

/// GraalVM links natives without being told, and has no way to say "any class".
template <typename Head>
JsonTree describe_classes(const KeptClasses& classes, const Head& head_for) {
  JsonTree list = JsonTree::array();
  for (const auto& [name, kept] : classes) {
    if (!name.empty() &&
        (kept.is_found_by_name || !kept.looked_up.empty() || name.starts_with('['))) {
      list.push_back(describe_class(head_for(java_name(name)), kept));
    }
  }
  return list;
}

std::string as_text(const JsonTree& json) {
  return json.dump(2, ' ', true, JsonTree::error_handler_t::replace) + '\n';
}

/// Whether the strings under `key` in `entries` ascend. Those of arrays, and those with characters
/// outside identifiers, are ignored: they were sorted in another spelling.
bool is_sorted_by_key(const JsonTree& entries, const char* key) {
  std::vector<std::string> names;
  for (const JsonTree& entry : entries) {
    auto name = entry.at(key).get<std::string>();
    if (std::ranges::all_of(name, [](char c) { return is_identifier_char(c) || c == '.'; })) {
      names.push_back(std::move(name));
    }
  }
  return std::ranges::is_sorted(names);
}

/// Whether `members` is a list that `describe_class` writes, of objects with `key_count` keys.
bool is_member_list(const JsonTree& members, std::size_t key_count) {
  return members.is_array() && !members.empty() && is_sorted_by_key(members, "name") &&
         std::ranges::all_of(members, [&](const JsonTree& member) {
           return member.size() == key_count &&
                  (key_count == 1 ||
                   std::ranges::all_of(member.at("parameterTypes"), &JsonTree::is_string));
         });
}

/// Whether `classes` is a list that `describe_classes` writes with `make_head`.
bool is_class_list(const JsonTree& classes, JsonTree (*make_head)(const std::string&)) {
  const std::string name_key = make_head("").begin().key();
  const auto is_class = [&](const JsonTree& entry) {
    JsonTree expected = make_head(entry.at(name_key).get<std::string>());
    for (const auto& [key, value] : entry.items()) {
      if ((key == "fields" && is_member_list(value, 1)) ||
          (key == "methods" && is_member_list(value, 2)) ||
          (key == "unsafeAllocated" && value == true)) {
        expected[key] = value;
      }
    }
    return entry == expected;
  };
  return classes.is_array() && is_sorted_by_key(classes, name_key.c_str()) &&
         std::ranges::all_of(classes, is_class);
}

JsonTree make_metadata_head(const std::string& name) {
  return {{"type", name}, {"jniAccessible", true}};
}

JsonTree make_jni_config_head(const std::string& name) {
  return {{"name", name}};
}

}  // namespace

std::string graalvm_metadata(const KeptClasses& classes) {
  return as_text({{"reflection", describe_classes(classes, make_metadata_head)}});
}

std::string graalvm_jni_config(const KeptClasses& classes) {
  return as_text(describe_classes(classes, make_jni_config_head));
}

bool is_generated_graalvm(std::string_view text) {
  try {
    const JsonTree json = JsonTree::parse(text);
    const bool has_generated_keys =
        json.is_array()
            ? is_class_list(json, make_jni_config_head)
            : json.size() == 1 && is_class_list(json.at("reflection"), make_metadata_head);
    return has_generated_keys && as_text(json) == text;
  } catch (const JsonTree::exception&) {
    return false;  // It is not JSON, or a key is missing or has another type.
  }
}

}  // namespace jnisym::cli
