#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "analysis/engine/interpreter.hpp"

namespace jnisym::machine {

/// Interprets one call of one function. Blocks are visited in weak topological order, so each is
/// visited once with the states of all its predecessors, except in a loop.
class FixpointIterator {
public:
  FixpointIterator(Interpreter& interpreter, const ControlFlowGraph& function)
      : interpreter_{interpreter}, graph_{function}, has_run_(function.blocks.size()) {}

  /// Returns the states in which the function returns.
  States run_from(std::size_t operation, State state);

  /// Interprets unreached blocks, such as exception handlers, from an empty state.
  void run_unreferenced_blocks();

private:
  /// The outcomes of a loop's exit tests in the current iteration.
  struct Loop {
    std::size_t head;
    std::size_t end;
    bool has_decided_exit = false;
    bool has_unknown_exit = false;
  };

  void run_blocks(std::size_t first, std::size_t end);
  void run_loop(std::size_t head);
  void run_block(std::size_t block);
  /// To the end of the operation's block. The state may split into several `forks` times.
  void run_path(std::size_t operation, State state, unsigned forks);
  void execute(const Operation& operation, State& state);

  /// The states at the instruction after a `skip`, to which `operation` is moved.
  [[nodiscard]] States select(std::size_t& operation, State state);
  void execute_terminator(std::size_t operation, State state);
  void branch(std::size_t operation, State state);
  void record_exit_test(std::size_t operation, bool Loop::* flag);
  [[nodiscard]] PathConstraint get_constraint(const Operation& operation, State& state) const;
  [[nodiscard]] bool tests_call_result(const PathConstraint& test) const;
  /// Whether the code from `operation` on loads a different identifier for two values of `index`.
  [[nodiscard]] bool selects_identifier(Value index, std::size_t operation, const State& state);
  /// If `bound` limits the index of a switch or of a table of identifiers, runs the code for each
  /// value and returns true.
  [[nodiscard]] bool enumerate_cases(const PathConstraint& bound, std::size_t operation,
                                     const State& state);

  /// Takes the branch or jump `operation`.
  void jump_to(Value target, const Operation& operation, State state);
  void enqueue(std::size_t operation, State state);
  void add_return(State state);
  /// Joins `state` with one of `states`, or adds it as a new partition.
  void merge(States& states, State state);
  [[nodiscard]] State join_all(States states);
  /// Whether a location has different identifiers in the two, or values that the policy partitions.
  [[nodiscard]] bool should_partition(const State& left, const State& other) const;

  Interpreter& interpreter_;
  const ControlFlowGraph& graph_;
  std::map<std::size_t, States> pending_;  ///< By block.
  std::vector<bool> has_run_;
  bool runs_only_new_blocks_ = false;
  std::vector<Loop> loops_;               ///< Those that are running, the outermost first.
  std::size_t unknown_branch_count_ = 0;  ///< In this call.
  States returned_;
};

}  // namespace jnisym::machine
