#pragma once

#include <set>
#include <vector>

#include "analysis/engine/interpreter.hpp"
#include "analysis/models/runtime_model.hpp"

namespace jnisym::machine {

/// Every number that the function at `hook` can return, ascending. Empty if there may be others.
/// It inlines only very short callees, so that no path is lost where one is abandoned.
inline std::vector<std::int32_t> find_hook_results(const Program& program, std::uint64_t hook) {
  struct Policy final : ExplorationPolicy {
    /// The paths of failure and success often join just before the return.
    [[nodiscard]] bool should_partition(Value left, Value right) const override {
      constexpr std::uint64_t jni_err = 0xFFFFFFFF;
      return left.is_number() && right.is_number() &&
             (left.offset == jni_err || right.offset == jni_err);
    }
  } policy;
  SymbolTable symbols;
  const RuntimeModel runtime;
  Checker checker;
  const Interpreter::Result result =
      Interpreter{program, symbols, runtime, policy, checker}.run(hook);
  std::set<std::int32_t> numbers;
  for (const State& state : result.return_states) {
    const Value value = state.get(CallingConvention::result);
    if (!value.is_number() || result.limit == AnalysisLimit::switch_case_count ||
        result.status != Interpreter::Status::finished) {
      return {};
    }
    numbers.insert(static_cast<std::int32_t>(value.offset));
  }
  return {numbers.begin(), numbers.end()};
}

}  // namespace jnisym::machine
