#pragma once

#include <span>
#include <string>
#include <vector>

#include "inputs/inputs.hpp"
#include "support/text/glob.hpp"

namespace jnisym {

/// Selects the classes that match any of some patterns, or all if there are none.
class ClassFilter {
public:
  /// A pattern may have dots or slashes between the parts of a name.
  explicit ClassFilter(std::span<const std::string> patterns);

  [[nodiscard]] bool selects_all() const { return globs_.empty(); }
  [[nodiscard]] bool selects(std::string_view internal_name) const;
  [[nodiscard]] std::vector<const JavaClass*> select(const Inputs& inputs) const;

private:
  std::vector<Glob> globs_;
};

}  // namespace jnisym
