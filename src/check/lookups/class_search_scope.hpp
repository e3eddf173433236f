#pragma once

#include <map>
#include <set>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "jni/resolve/members.hpp"
#include "project/project.hpp"

namespace jnisym {

/// The classes of a set of containers.
struct ContainerClasses {
  std::vector<std::string_view> class_names;
  std::unordered_set<std::string_view> packages;
  /// Lazy. The value is "" if several classes have the simple name.
  std::unordered_map<std::string_view, std::string_view> by_simple_name;
  bool is_obfuscated = false;
};

/// Shared by all library groups, so that none iterates over every class again.
class ContainerClassCache {
public:
  explicit ContainerClassCache(const Inputs& inputs) : inputs_{&inputs} {}

  [[nodiscard]] ContainerClasses& get_classes(std::set<const Source*> containers);

private:
  const Inputs* inputs_;
  std::unordered_map<const Source*, std::vector<const FoundClass*>> classes_by_container_;
  std::map<std::set<const Source*>, ContainerClasses> entries_;
};

/// The classes in the containers of one library group, of its natives, and of the classes that it
/// names. A search is limited to these, since a project may have 100,000 other classes.
class ClassSearchScope {
public:
  ClassSearchScope(const LibraryGroup& group, const Project& project, ContainerClassCache& cache);

  /// Whether the scope has the package of `class_name`, or may have had it before obfuscation.
  [[nodiscard]] bool covers_package(std::string_view class_name) const;
  [[nodiscard]] bool is_obfuscated() const { return classes_->is_obfuscated; }
  /// The only class with the simple name of `class_name`, or "".
  [[nodiscard]] std::string_view find_by_simple_name(std::string_view class_name);
  /// Whether a class declares the member of `lookup`, and that declaration passes `is_match`. Reads
  /// classes, those in the library's own package trees first, until it finds one.
  [[nodiscard]] bool has_member(const Lookup& lookup, const MemberPredicate& is_match);

private:
  const ClassIndex* index_;
  ContainerClasses* classes_ = nullptr;
  std::set<std::string_view> package_roots_;  ///< "com/ex/lib/" for each class of the group.
  std::unordered_set<std::string_view> member_names_;  ///< Those that the group looks up.
  std::vector<std::string_view> search_order_;
  std::size_t indexed_count_ = 0;  ///< The prefix of `search_order_` that is in `members_`.
  MemberIndex members_;
};

}  // namespace jnisym
