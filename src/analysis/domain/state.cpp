#include "analysis/domain/state.hpp"

#include <algorithm>
#include <utility>

namespace jnisym::machine {
namespace {

/// Whether `state` has written `value` to where `loaded` was loaded from. After
/// `if (!cached) cached = FindClass(...)`, both paths hold what `cached` does.
bool has_stored(const State& state, Value value, Value loaded, const SymbolTable& symbols) {
  const Origin origin = symbols.get_origin(loaded);
  return loaded.is_symbol() && origin.kind == Origin::Kind::loaded &&
         state.memory.load(origin.source, 8) == value;
}

Value join_values(Value a, const State& a_state, Value b, const State& b_state,
                  const SymbolTable& symbols) {
  if (a.is_unknown() || b.is_unknown()) {
    return {};
  }
  Value joined;
  // Code tests for null before it uses a pointer or a class, so null adds nothing to either.
  if (a == b || (b.is_null() && a.is_symbolic()) || has_stored(b_state, b, a, symbols)) {
    joined = a;
  } else if ((a.is_null() && b.is_symbolic()) || has_stored(a_state, a, b, symbols)) {
    joined = b;
  } else if (a.base == b.base && symbols.is_address(a)) {
    joined = a.get_signed_offset() < b.get_signed_offset() ? a : b;
    joined.is_inexact = true;
  }
  joined.is_partitioned = !joined.is_unknown() && (a.is_partitioned || b.is_partitioned);
  return joined;
}

Value mark_partitioned(Value value) {
  value.is_partitioned = !value.is_unknown();
  return value;
}

}  // namespace

void State::invalidate_registers_except(std::uint32_t preserved_mask) {
  registers_.resize(static_cast<std::size_t>(first_vector_half));
  for (std::size_t index = 0; index < registers_.size(); ++index) {
    if (index >= general_register_count || (preserved_mask >> index & 1U) == 0) {
      registers_[index] = {};
    }
  }
}

void State::assume(const PathConstraint& constraint) {
  if (!constraint.left.is_unknown() && !constraint.right.is_unknown()) {
    std::shift_right(constraints_.begin(), constraints_.end(), 1);
    constraints_.front() = constraint;
  }
}

std::optional<bool> State::find_assumption(const PathConstraint& constraint) const {
  if (constraint.left.is_unknown()) {
    return std::nullopt;
  }
  if (std::ranges::contains(constraints_, constraint)) {
    return true;
  }
  return std::ranges::contains(constraints_, negate(constraint)) ? std::optional{false}
                                                                 : std::nullopt;
}

bool State::join(const State& other, const SymbolTable& symbols) {
  const auto join_pair = [&](Value left, Value right) {
    return join_values(left, *this, right, other, symbols);
  };
  bool changed = false;
  for (std::size_t index = 0; index < registers_.size(); ++index) {
    const Value right = other.get(static_cast<Register>(index));
    if (!registers_[index].is_unknown() && (registers_[index] != right || right.is_partitioned)) {
      const Value joined = join_pair(registers_[index], right);
      changed |= joined != registers_[index];
      registers_[index] = joined;
    }
  }
  for (PathConstraint& constraint : constraints_) {
    if (!constraint.left.is_unknown() && !std::ranges::contains(other.constraints_, constraint)) {
      constraint = {};
      changed = true;
    }
  }
  changed |= memory.join(other.memory, join_pair, [&](Base base) {
    return symbols.is(Value::from_base(base), Origin::Kind::allocation);
  });
  if (checker_state != other.checker_state) {
    const auto known = checker_state ? checker_state : other.checker_state;
    const auto joined = known->join(checker_state ? other.checker_state.get() : nullptr);
    changed |= std::exchange(checker_state, joined ? joined : known) != (joined ? joined : known);
  }
  has_partitioned_values_ |= other.has_partitioned_values_;
  may_be_unreachable &= other.may_be_unreachable;
  return changed;
}

bool State::has_differing_pair(const State& other, Base stack,
                               const std::function<bool(Value, Value)>& predicate) const {
  bool collector = false;
  for (unsigned number = 0; number < general_register_count && !collector; ++number) {
    collector = registers_.at(number) != other.registers_.at(number) &&
                predicate(registers_.at(number), other.registers_.at(number));
  }
  memory.for_each_pair(other.memory, stack, [&](const Cell& left, const Cell& right) {
    collector = collector || (left.value != right.value && predicate(left.value, right.value));
  });
  return collector;
}

void State::mark_partitioned_values(State& other, Base stack) {
  for (std::size_t index = 0; index < std::max(registers_.size(), other.registers_.size());
       ++index) {
    if (const auto element = static_cast<Register>(index); get(element) != other.get(element)) {
      set(element, mark_partitioned(get(element)));
      other.set(element, mark_partitioned(other.get(element)));
    }
  }
  std::vector<std::pair<Cell, Value>> differences;
  memory.for_each_pair(other.memory, stack, [&](const Cell& left, const Cell& right) {
    if (left.value != right.value) {
      differences.emplace_back(left, right.value);
    }
  });
  for (const auto& [left, right] : differences) {
    const Value address = Value::from_base(stack, static_cast<std::uint64_t>(left.offset));
    memory.store(address, left.size, mark_partitioned(left.value));
    other.memory.store(address, left.size, mark_partitioned(right));
  }
  has_partitioned_values_ = other.has_partitioned_values_ = true;
}

void State::invalidate_partitioned_values() {
  if (std::exchange(has_partitioned_values_, false)) {
    replace_values(
        [](Value value) { return value.is_partitioned ? std::optional{Value{}} : std::nullopt; });
  }
}

void State::substitute(Value value, Value replacement) {
  replace_values(
      [&](Value held) { return held == value ? std::optional{replacement} : std::nullopt; });
}

void State::replace_values(const std::function<std::optional<Value>(Value)>& change) {
  for (Value& value : registers_) {
    value = change(value).value_or(value);
  }
  memory.replace_values(change);
}

}  // namespace jnisym::machine
