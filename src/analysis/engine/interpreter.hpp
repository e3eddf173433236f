#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "analysis/domain/analysis_limit.hpp"
#include "analysis/engine/call.hpp"
#include "analysis/engine/fuel.hpp"
#include "ir/control_flow_graph.hpp"

namespace jnisym::machine {

/// A context-sensitive abstract interpreter with trace partitioning. docs/analysis.md has the
/// algorithm and its unsound assumptions.
class Interpreter {
public:
  enum class Status : std::uint8_t {
    finished,
    abandoned,    ///< The root reached its idle limit, or is too large.
    out_of_fuel,  ///< The limit for one root or for the library was reached.
  };

  struct Result {
    States return_states;
    Status status;
    std::optional<AnalysisLimit> limit{};  ///< The most severe one that was reached.
  };

  /// Borrows all arguments.
  Interpreter(const Program& program, SymbolTable& symbols, const CallModel& model,
              ExplorationPolicy& policy, Checker& checker)
      : program_{&program},
        symbols_{&symbols},
        model_{&model},
        policy_{&policy},
        checker_{&checker} {}

  /// Interprets the function at `root` with unknown arguments and the initial `memory`.
  Result run(std::uint64_t root, Memory memory = {});

  /// Accumulated over all runs.
  [[nodiscard]] const DataAccessLog& get_data_log() const { return data_log_; }

private:
  friend class FixpointIterator;

  static constexpr std::size_t max_required_call_depth = 64;
  static constexpr std::size_t max_optional_call_depth = 10;

  [[nodiscard]] ControlFlowGraph lift_function(std::uint64_t start);
  [[nodiscard]] const ControlFlowGraph& get_graph(std::uint64_t start);
  [[nodiscard]] Evaluator make_evaluator(State& state) {
    return {*program_, *symbols_, state, &data_log_};
  }
  /// False once the innermost frame must stop.
  bool consume_fuel(std::uint64_t steps) {
    return fuel_.consume(steps, policy_->get_progress_count());
  }
  void record_limit(AnalysisLimit limit) { limit_ = std::min(limit, limit_.value_or(limit)); }
  /// For a callee that requires context. Nothing is lost if a frame in between does not, since that
  /// function supplies the context as a root.
  void record_skipped_call(AnalysisLimit limit) {
    if (required_frame_count_ + 1 == call_stack_.size()) {
      record_limit(limit);
    }
  }

  /// The states after a call or tail call has returned.
  [[nodiscard]] States evaluate_call(Value target, const Operation& operation, State state);
  [[nodiscard]] Call resolve_call(Value target, const Operation& operation, State& state);
  [[nodiscard]] const ControlFlowGraph* find_inline_candidate(const Call& call);
  [[nodiscard]] States run_callee(const ControlFlowGraph& callee, State state);
  /// Empty if the callee is abandoned.
  [[nodiscard]] std::optional<States> inline_call(const ControlFlowGraph& callee,
                                                  const State& before);
  [[nodiscard]] Value evaluate_opaque_call(const Call& call, CallModel::Attribute attribute);

  const Program* program_;
  SymbolTable* symbols_;
  const CallModel* model_;
  ExplorationPolicy* policy_;
  Checker* checker_;
  std::unique_ptr<Lifter> lifter_ = program_->get_architecture().make_lifter();
  Fuel fuel_{program_->get_image().source.size()};
  DataAccessLog data_log_;
  std::unordered_map<std::uint64_t, ControlFlowGraph> graphs_;
  std::size_t cached_operation_count_ = 0;
  std::unordered_set<std::uint64_t> abandoned_callees_;
  std::vector<std::uint64_t> call_stack_;
  std::size_t required_frame_count_ = 0;  ///< See `ExplorationPolicy::requires_context`.
  unsigned jump_depth_ = 0;               ///< Of the recursion into switch cases.
  std::optional<AnalysisLimit> limit_;
};

}  // namespace jnisym::machine
