#include "jni/native_index.hpp"

#include <algorithm>

#include "support/find_values.hpp"

namespace jnisym {

NativeIndex::NativeIndex(std::vector<const JavaClass*> classes)
    : natives_{sorted_natives(std::move(classes))} {
  for (std::span<const Native> rest = natives_; !rest.empty();) {
    const std::span<const Native> natives = rest.first(rest.front().owner->natives.size());
    classes_.push_back(natives);
    by_class_name_.emplace(get_class_name(natives.front()), natives);
    rest = rest.subspan(natives.size());
  }
  by_jni_name_.reserve(2 * natives_.size());
  for (const Native& native : natives_) {
    by_jni_name_[native.names.text(NameForm::short_name)].push_back(&native);
    by_jni_name_[native.names.text(NameForm::long_name)].push_back(&native);
    method_names_.insert(native.method->name.text());
  }
}

std::span<const Native> NativeIndex::find_by_class(std::string_view class_name) const {
  return find_values(by_class_name_, class_name);
}

std::span<const Native> NativeIndex::find_overloads(std::string_view class_name,
                                                    std::string_view name) const {
  return std::ranges::equal_range(find_by_class(class_name), name, {}, [](const Native& native) {
    return std::string_view{native.method->name.text()};
  });
}

const Native* NativeIndex::find(std::string_view class_name, std::string_view name,
                                std::string_view descriptor) const {
  const auto matches = std::ranges::equal_range(
      find_overloads(class_name, name), descriptor, {},
      [](const Native& native) { return std::string_view{native.method->descriptor.text()}; });
  return matches.empty() ? nullptr : &matches.front();
}

std::span<const Native* const> NativeIndex::find_by_jni_name(std::string_view function) const {
  return find_values(by_jni_name_, function);
}

std::string get_qualified_name(const Native& native) {
  return concatenated(
      {get_class_name(native), ".", native.method->name.text(), native.method->descriptor.text()});
}

}  // namespace jnisym
