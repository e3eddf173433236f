#pragma once

#include <span>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "classes/natives.hpp"

namespace jnisym {

/// The natives of some classes, indexed by the names that a library uses. Borrows the classes.
class NativeIndex {
public:
  explicit NativeIndex(std::vector<const JavaClass*> classes);
  NativeIndex(const NativeIndex&) = delete;
  NativeIndex(NativeIndex&&) = default;
  NativeIndex& operator=(const NativeIndex&) = delete;
  NativeIndex& operator=(NativeIndex&&) = delete;
  ~NativeIndex() = default;

  /// Sorted by class, name and descriptor.
  [[nodiscard]] std::span<const Native> get_all() const { return natives_; }
  /// The natives of each class that has some, sorted by class.
  [[nodiscard]] std::span<const std::span<const Native>> get_classes() const { return classes_; }

  [[nodiscard]] std::span<const Native> find_by_class(std::string_view class_name) const;
  [[nodiscard]] std::span<const Native> find_overloads(std::string_view class_name,
                                                       std::string_view name) const;
  /// Null if the class has no such native.
  [[nodiscard]] const Native* find(std::string_view class_name, std::string_view name,
                                   std::string_view descriptor) const;
  /// The natives whose short or long JNI name is `function`.
  [[nodiscard]] std::span<const Native* const> find_by_jni_name(std::string_view function) const;
  [[nodiscard]] bool has_method_name(std::string_view name) const {
    return method_names_.contains(name);
  }

private:
  std::vector<Native> natives_;
  std::vector<std::span<const Native>> classes_;
  std::unordered_map<std::string_view, std::span<const Native>> by_class_name_;
  std::unordered_map<std::string_view, std::vector<const Native*>> by_jni_name_;
  std::unordered_set<std::string_view> method_names_;
};

[[nodiscard]] inline const std::string& get_class_name(const Native& native) {
  return native.owner->name.internal_form();
}

/// The spelling in a baseline: "com/ex/Lib.f(J)I".
[[nodiscard]] std::string get_qualified_name(const Native& native);

}  // namespace jnisym
