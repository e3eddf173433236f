#include "generate/keep_rules/native_class_index.hpp"

#include <ranges>
#include <utility>

#include "jni/resolve/members.hpp"

namespace jnisym {

bool can_be_looked_up(const ClassMember& member) {
  return !member.is_native() && member.name != "<clinit>";
}

NativeClassIndex::NativeClassIndex(std::span<const JavaClass* const> with_natives,
                                   const ClassIndex& classes) {
  const auto add_with_supertypes = [&](std::string_view name) {
    if (classes.is_input(name)) {
      visit_supertypes(name, classes, [&](const ClassDeclaration& type) {
        const bool is_new = types_.insert(&type).second;
        if (is_new) {
          add_class(type);
        }
        return is_new;
      });
    }
  };
  for (const JavaClass* type : with_natives) {
    add_string(type->name.internal_form());
    add_with_supertypes(type->name.internal_form());
    for (const NativeMethod& native : type->natives) {
      std::ranges::for_each(list_descriptor_classes(native.descriptor.text()), add_with_supertypes);
    }
  }
}

void NativeClassIndex::add_class(const ClassDeclaration& type) {
  for (const std::vector<ClassMember>* const members : {&type.fields, &type.methods}) {
    for (const ClassMember& member : *members) {
      add_string(member.name);
      add_string(member.descriptor);
      Owners& owners = owners_[member.name][member.descriptor];
      if (can_be_looked_up(member)) {
        owners.push_back(&type);
      }
    }
  }
}

void NativeClassIndex::add_string(std::string_view text) {
  strings_.try_emplace({text.rbegin(), text.rend()}, text);
}

NativeClassIndex::Strings NativeClassIndex::find_strings(std::span<const std::string> texts) const {
  Strings found;
  for (const std::string& text : texts) {
    std::string reversed_suffix;
    for (const char character : text | std::views::reverse) {
      reversed_suffix += character;
      const auto entry = strings_.lower_bound(reversed_suffix);
      if (entry == strings_.end() || !entry->first.starts_with(reversed_suffix)) {
        break;
      }
      if (entry->first == reversed_suffix) {
        found.insert(entry->second);
      }
    }
  }
  return found;
}

std::set<std::string> NativeClassIndex::keep_members(const Strings& strings, KeptClasses& kept) {
  std::set<std::string> descriptors;
  for (const std::string_view name : strings) {
    const auto entry = owners_.find(name);
    if (entry == owners_.end()) {
      continue;
    }
    auto& overloads = entry->second;
    const auto keep_overload = [&](std::string_view descriptor) {
      if (strings.contains(descriptor) && overloads.contains(descriptor)) {
        descriptors.emplace(descriptor);
        for (const ClassDeclaration* owner : std::exchange(overloads.at(descriptor), {})) {
          kept[owner->name.internal_form()].looked_up.insert(
              {std::string{name}, std::string{descriptor}});
        }
      }
    };
    // The intersection is found from the smaller set: "<init>" may have a descriptor for each
    // class.
    if (overloads.size() < strings.size()) {
      std::ranges::for_each(overloads | std::views::keys, keep_overload);
    } else {
      std::ranges::for_each(strings, keep_overload);
    }
  }
  return descriptors;
}

}  // namespace jnisym
