#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_set>
#include <vector>

#include "jni/resolve/inherited_member_index.hpp"

namespace jnisym {

/// Finds the member that a lookup means in a known class. Borrows the index. Not thread-safe.
class MemberResolver {
public:
  explicit MemberResolver(const ClassIndex& classes);

  /// See AncestryCache.
  [[nodiscard]] const Ancestry& get_ancestry(std::string_view class_name) {
    return ancestries_.get_ancestry(class_name);
  }

  /// What GetMethodID or one of its like finds, as HotSpot searches.
  [[nodiscard]] std::optional<DeclaredMember> resolve_lookup(const Lookup& lookup,
                                                             const Ancestry& ancestry);

  // These find what a failing lookup may have meant.

  /// A member with the lookup's name and descriptor, whether or not it is static.
  [[nodiscard]] std::optional<DeclaredMember> find_by_signature(const Lookup& lookup,
                                                                const Ancestry& ancestry);
  /// The member with the lookup's name, if there is exactly one.
  [[nodiscard]] std::optional<DeclaredMember> find_unique_by_name(const Lookup& lookup,
                                                                  const Ancestry& ancestry);
  /// A member with the lookup's descriptor, whose name differs by letter case or one edit.
  [[nodiscard]] std::optional<DeclaredMember> find_by_similar_name(const Lookup& lookup,
                                                                   const Ancestry& ancestry);

private:
  AncestryCache ancestries_;
  InheritedMemberIndex by_signature_;
  InheritedMemberIndex by_name_;
  InheritedMemberIndex by_similar_name_;
};

/// Finds the members of some classes by name, for a lookup whose class is not known.
class MemberIndex {
public:
  /// Adds the members that have one of these names.
  void add(const ClassDeclaration& type, const std::unordered_set<std::string_view>& names);
  /// Those that `lookup` would find in their own class.
  [[nodiscard]] std::span<const DeclaredMember> find(const Lookup& lookup) const;

private:
  /// Name, descriptor, whether it is a field, and whether it is static.
  using Key = std::tuple<std::string_view, std::string_view, bool, bool>;

  std::map<Key, std::vector<DeclaredMember>> members_;
};

/// The classes that a descriptor names, as far as it is well formed.
[[nodiscard]] std::vector<std::string_view> list_descriptor_classes(std::string_view descriptor);

/// Whether a class is one of those that come with a JVM or with Android.
[[nodiscard]] bool is_runtime_class(std::string_view class_name);

/// Whether every class has the method.
[[nodiscard]] bool is_method_of_object(const Lookup& lookup);

}  // namespace jnisym
