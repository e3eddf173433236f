#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "analysis/domain/memory.hpp"
#include "analysis/domain/symbol_table.hpp"
#include "ir/operation.hpp"

namespace jnisym::machine {

/// A comparison that is known to be true on a path, because of a branch with an unknown outcome.
struct PathConstraint {
  Condition condition{};
  Value left{};
  Value right{};

  friend bool operator==(const PathConstraint&, const PathConstraint&) = default;
};

constexpr PathConstraint negate(const PathConstraint& constraint) {
  return {negate(constraint.condition), constraint.left, constraint.right};
}

/// Per-path data that belongs to a checker. Immutable, so that copies of a State share it.
class CheckerState {
public:
  virtual ~CheckerState() = default;
  /// The least upper bound, or null if that equals this state. A null `other` is the initial state.
  [[nodiscard]] virtual std::shared_ptr<const CheckerState> join(
      const CheckerState* other) const = 0;
};

/// The abstract state at one operation, for one or more of the paths that reach it.
///
/// A join invalidates the values in which two states differ. That would lose both names in
/// `FindClass(fatal ? "a/Error" : "a/Warning")`, so states with different strings stay in separate
/// partitions, and the differing values are marked. A later branch with an unknown outcome may be
/// correlated with `fatal`, so it invalidates the marked values.
class State {
public:
  [[nodiscard]] Value get(Register id) const {
    const auto index = static_cast<std::size_t>(id);
    return index < registers_.size() ? registers_[index] : Value{};
  }
  void set(Register id, Value value) {
    const auto index = static_cast<std::size_t>(id);
    if (index < registers_.size()) {
      registers_[index] = value;
    } else if (!value.is_unknown()) {
      registers_.resize(index + 1);
      registers_.back() = value;
    }
  }

  /// Invalidates every register but the general ones that have a bit in `preserved_mask`.
  void invalidate_registers_except(std::uint32_t preserved_mask);

  Memory memory;
  std::shared_ptr<const CheckerState> checker_state;
  /// It follows a call that may never return, so the next operation may belong to another path.
  bool may_be_unreachable = false;

  void assume(const PathConstraint& constraint);
  /// Whether an earlier branch showed this to be true or false.
  [[nodiscard]] std::optional<bool> find_assumption(const PathConstraint& constraint) const;

  [[nodiscard]] std::span<const PathConstraint> get_constraints() const { return constraints_; }

  /// Keeps only what is true in `other` too. Returns whether anything changed.
  bool join(const State& other, const SymbolTable& symbols);

  /// Whether `predicate` holds for the two values of a general register, or of a cell of `stack`.
  [[nodiscard]] bool has_differing_pair(const State& other, Base stack,
                                        const std::function<bool(Value, Value)>& predicate) const;
  /// Marks, in both, the values in which the two differ.
  void mark_partitioned_values(State& other, Base stack);
  void invalidate_partitioned_values();

  /// Replaces `value` in all registers and cells.
  void substitute(Value value, Value replacement);

private:
  void replace_values(const std::function<std::optional<Value>(Value)>& change);

  /// On the heap, since states are moved far more often than they are copied. Those past the end
  /// are unknown.
  std::vector<Value> registers_ = std::vector<Value>(static_cast<std::size_t>(first_vector_half));
  std::array<PathConstraint, 4>
      constraints_{};  ///< The newest first. An entry with an unknown value is unused.
  bool has_partitioned_values_ = false;
};

using States = std::vector<State>;

}  // namespace jnisym::machine
