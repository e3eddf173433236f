#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "inputs/class_index.hpp"
#include "support/text/string_map.hpp"

namespace jnisym {

struct Superinterface {
  std::string_view name;
  const ClassDeclaration* declaration;  ///< Null if the index lacks the interface.
};

/// A class and its supertypes. It is a node in the tree of superclasses, which its subclasses
/// share.
struct Ancestry {
  std::string_view name{};
  const ClassDeclaration* declaration = nullptr;  ///< Null if the index lacks the class.
  const Ancestry* superclass = nullptr;
  /// A skew-binary jump pointer, with which any superclass is reached in logarithmic time.
  const Ancestry* jump = nullptr;
  std::size_t depth = 0;  ///< The number of superclasses.
  /// Direct and inherited ones, each once. Never null.
  std::shared_ptr<const std::vector<Superinterface>> interfaces{};

  /// This class or the superclass whose depth is at most `max_depth`.
  [[nodiscard]] const Ancestry& get_superclass_at(std::size_t max_depth) const;
  /// The name of the superclass, or of the class itself, that the index lacks. Otherwise "".
  [[nodiscard]] std::string_view get_missing_superclass() const;
  /// Also true for the class itself.
  [[nodiscard]] bool is_subtype_of(const Ancestry& other) const;
};

/// Builds the Ancestry of each class once. Borrows the index. Not thread-safe.
class AncestryCache {
public:
  explicit AncestryCache(const ClassIndex& classes) : classes_{&classes} {}

  /// `class_name` may be "", for an unknown class. A cycle of superclasses is cut where it closes.
  /// Throws InputError if the class is past the limit on superinterfaces.
  [[nodiscard]] const Ancestry& get_ancestry(std::string_view class_name);

private:
  const ClassIndex* classes_;
  StringMap<Ancestry> ancestries_;
};

/// Calls `visit` for the class and its supertypes, as far as the index has them. It must return
/// false for a class that it has seen, whose supertypes are then skipped.
void visit_supertypes(std::string_view class_name, const ClassIndex& classes,
                      const std::function<bool(const ClassDeclaration&)>& visit);

}  // namespace jnisym
