#pragma once

#include <optional>

#include "analysis/domain/state.hpp"

namespace jnisym::machine {

/// The result of an operation from `move` to `insert`.
[[nodiscard]] Value calculate(Opcode opcode, unsigned size, Value a, Value b, SymbolTable& symbols);

/// The low `size` bytes of a value. A symbol stands for its own low bytes too, since it is only
/// compared for identity.
[[nodiscard]] Value truncate(Value value, unsigned size, const SymbolTable& symbols);

/// Whether a constraint is true or false, if its values alone determine that.
[[nodiscard]] std::optional<bool> evaluate_constraint(const PathConstraint& constraint,
                                                      const SymbolTable& symbols);

}  // namespace jnisym::machine
