#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "analysis/engine/evaluator.hpp"

namespace jnisym::machine {

/// A call or tail call that is about to be made.
struct Call {
  Evaluator evaluator;
  Value target;
  /// The symbol of the callee if it is an import or one of the `RuntimeFunctions`, or else "".
  std::string_view import;
  std::uint64_t site;
  /// The start of each active function, the root first.
  std::span<const std::uint64_t> call_stack;

  /// Counts from 0. Every argument before it must be an integer or a pointer.
  [[nodiscard]] Value get_argument(unsigned position) const;
  /// The variadic argument at `index`, after `fixed` named ones.
  [[nodiscard]] Value get_variadic_argument(unsigned fixed, unsigned index) const;
  [[nodiscard]] std::optional<std::string> read_string_argument(unsigned position) const {
    return evaluator.read_string(get_argument(position));
  }

  /// For a callee that returns a C++ object: its address, and the position of the first
  /// declared argument, which is 1 where the address comes before it.
  [[nodiscard]] std::pair<Value, unsigned> get_return_slot() const;

  /// For a callee that is neither inlined nor fully modelled.
  void invalidate_reachable_memory() const;
};

/// A parameter of a root.
struct RootParameter {
  std::uint64_t root;
  unsigned position;  ///< As for `Call::get_argument`.
};

/// Empty if the value is no such argument.
[[nodiscard]] std::optional<RootParameter> find_root_parameter(Value value,
                                                               const SymbolTable& symbols,
                                                               const CallingConvention& convention);

/// The semantics of functions that are not in the library, or need not be inlined.
class CallModel {
public:
  enum class Attribute : std::uint8_t { none, no_return, read_only };

  virtual ~CallModel() = default;
  /// Applies the effects of the call and returns its result. Empty if it has no model.
  [[nodiscard]] virtual std::optional<Value> evaluate(const Call& call) const = 0;
  [[nodiscard]] virtual Attribute get_attribute(std::string_view import) const = 0;
};

/// Decides where the interpreter spends its fuel. By default only very short callees are inlined.
class ExplorationPolicy {
public:
  virtual ~ExplorationPolicy() = default;
  [[nodiscard]] virtual bool should_inline(const Call& /*call*/) { return false; }
  /// Whether the function makes a call that cannot be resolved without its caller's arguments.
  [[nodiscard]] virtual bool requires_context(std::uint64_t /*function*/) const { return false; }
  /// Whether states that differ in these values stay separate, as they do for two identifiers.
  [[nodiscard]] virtual bool should_partition(Value /*left*/, Value /*right*/) const {
    return false;
  }
  /// Grows with each relevant call. A loop that increases it is unrolled further.
  [[nodiscard]] virtual std::size_t get_progress_count() const { return 0; }
};

/// Receives the interpreter's events. Its per-path data is `State::checker_state`.
class Checker {
public:
  virtual ~Checker() = default;
  /// As `CallModel::evaluate`, for an indirect or imported callee that has no other model.
  [[nodiscard]] virtual std::optional<Value> evaluate_call(const Call& /*call*/) { return {}; }
  /// Before the memory that a callee without a model may write is invalidated.
  virtual void on_opaque_call(const Call& /*call*/, Value /*result*/) {}
  virtual void on_inline(std::uint64_t /*function*/) {}
  /// For a store of a non-numeric word outside the stack, and any store to an inexact address.
  virtual void on_store(Value /*address*/, Value /*value*/) {}
};

}  // namespace jnisym::machine
