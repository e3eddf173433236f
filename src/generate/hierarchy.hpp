#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "inputs/class_index.hpp"
#include "java/c_types.hpp"
#include "support/text/string_map.hpp"

namespace jnisym {

/// Answers a header's questions about superclasses, and warns of those that it could not find.
/// Borrows the index. Each thread needs its own.
class Hierarchy {
public:
  explicit Hierarchy(const ClassIndex& classes) : classes_{&classes} {}

  /// `type`, which the index must have, and its superclasses that have constants, the root first.
  /// Throws InputError if the superclasses form a cycle.
  [[nodiscard]] std::vector<const ClassDeclaration*> find_constant_owners(const JavaClass& type);
  [[nodiscard]] const ClassDeclaration& declaration_of(const JavaClass& type) const;
  /// Borrows this object.
  [[nodiscard]] ThrowableTest throwable_test();

  /// A copy for another thread. It shares the cache of superclass searches.
  [[nodiscard]] Hierarchy without_warnings() const;
  void add_warnings_of(const Hierarchy& other);
  /// One for each class that was needed and not found.
  [[nodiscard]] std::vector<std::string> warnings() const;

private:
  struct MissingClass {
    std::string name;
    std::string warning;
  };

  /// The first warning about a class is the one that stays.
  void note_missing(MissingClass missing);

  const ClassIndex* classes_;
  std::shared_ptr<SuperclassCache> constants_cache_ = std::make_shared<SuperclassCache>();
  StringSet missing_names_;
  std::vector<MissingClass> missing_;  ///< In the order in which they were needed.
};

}  // namespace jnisym
