#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "generate/keep_rules/kept.hpp"
#include "inputs/class_index.hpp"

namespace jnisym {

/// The classes that any library may use: those with natives, those in the natives' descriptors, and
/// the supertypes of both. It is searched by a library's strings, so the cost of a library does not
/// depend on the number of classes. Borrows the classes.
class NativeClassIndex {
public:
  using Strings = std::unordered_set<std::string_view>;

  NativeClassIndex(std::span<const JavaClass* const> with_natives, const ClassIndex& classes);

  [[nodiscard]] bool contains(const ClassDeclaration& type) const { return types_.contains(&type); }

  /// The names and descriptors of the members, and the names of the classes with natives, that are
  /// a suffix of one of `texts`.
  [[nodiscard]] Strings find_strings(std::span<const std::string> texts) const;

  /// Adds to `kept` each member that is not native and whose name and descriptor are in `strings`.
  /// Returns the descriptors of all such members, native or not. `kept` must be the same object in
  /// every call, since a member is added only once.
  std::set<std::string> keep_members(const Strings& strings, KeptClasses& kept);

private:
  using Owners = std::vector<const ClassDeclaration*>;

  void add_class(const ClassDeclaration& type);
  void add_string(std::string_view text);

  std::unordered_set<const ClassDeclaration*> types_;
  /// By name and descriptor, the classes in which the member has yet to be kept.
  std::unordered_map<std::string_view, std::unordered_map<std::string_view, Owners>> owners_;
  /// Each string, under its reversal, so that those with a common suffix are adjacent.
  std::map<std::string, std::string_view> strings_;
};

/// Whether a member needs a rule if a library has its name and descriptor as strings.
[[nodiscard]] bool can_be_looked_up(const ClassMember& member);

}  // namespace jnisym
