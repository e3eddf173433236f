#pragma once

#include <compare>
#include <map>
#include <set>
#include <string>

namespace jnisym {

/// A method if its descriptor starts with '(', and otherwise a field.
struct KeptMember {
  std::string name;
  std::string descriptor;

  [[nodiscard]] bool is_method() const { return descriptor.starts_with('('); }
  friend auto operator<=>(const KeptMember&, const KeptMember&) = default;
};

struct KeptClass {
  std::set<KeptMember> looked_up{};
  std::set<KeptMember> registered{};  ///< The natives that a table names.
  bool has_natives = false;
  bool is_found_by_name = false;
  bool is_shrinkable = true;  ///< It is not the platform's.
  bool is_enum = false;
  /// AllocObject makes one without a constructor.
  bool is_allocated = false;
};

/// What native code needs of each class, by its internal name or, for an array, its descriptor.
/// The name "" stands for any class.
using KeptClasses = std::map<std::string, KeptClass>;

}  // namespace jnisym
