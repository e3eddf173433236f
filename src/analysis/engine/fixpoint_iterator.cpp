#include "analysis/engine/fixpoint_iterator.hpp"

#include <algorithm>
#include <utility>

// Iteration order, joins and partitioning. branches.cpp has the transfer along edges.

namespace jnisym::machine {
namespace {

constexpr std::size_t max_partition_count = 520;
/// Comparisons with more states than this do not count as idle steps.
constexpr std::size_t usual_state_count = 48;
constexpr unsigned max_fork_count = 3;
/// A loop is unrolled while it makes progress, and for this many iterations that make none. An
/// iteration with an unknown branch weighs more, since it is no traversal of known data.
constexpr unsigned max_idle_iteration_count = 512;
constexpr unsigned unknown_branch_weight = 128;
constexpr unsigned max_join_count = 8;
/// Copying or joining a state takes about as long as this many operations, and more for its memory.
constexpr std::uint64_t state_step_cost = 8;

bool is_identifier(const Program& program, Value value) {
  return value.is_in_library() && program.is_identifier_string(value.offset);
}

}  // namespace

States FixpointIterator::run_from(std::size_t operation, State state) {
  enqueue(operation, std::move(state));
  run_blocks(0, graph_.blocks.size());
  pending_.clear();
  return std::exchange(returned_, {});
}

void FixpointIterator::run_unreferenced_blocks() {
  for (std::size_t block = 0; block < graph_.blocks.size(); ++block) {
    const Block& candidate = graph_.blocks[block];
    if (candidate.is_unreferenced && !has_run_[block] &&
        graph_.operations[candidate.first_operation].opcode != Opcode::stop) {
      // `run_blocks` searches from the first block.
      interpreter_.fuel_.consume_overhead(block / 64);
      if (interpreter_.fuel_.is_exhausted() || interpreter_.fuel_.is_at_idle_limit()) {
        return;
      }
      State empty_state;
      empty_state.set(interpreter_.program_->get_convention().stack_pointer,
                      interpreter_.symbols_->make({Origin::Kind::stack}));
      runs_only_new_blocks_ = true;
      run_from(candidate.first_operation, std::move(empty_state));
    }
  }
}

void FixpointIterator::run_blocks(std::size_t first, std::size_t end) {
  while (first < end) {
    const auto next = pending_.lower_bound(first);
    if (next == pending_.end() || next->first >= end) {
      return;
    }
    // A path may enter a loop past its head, so this finds the outermost loop around the block.
    std::size_t block = first;
    while (block < next->first && graph_.blocks[block].loop_end <= next->first) {
      block = std::max(block + 1, graph_.blocks[block].loop_end);
    }
    if (graph_.blocks[block].loop_end == 0) {
      run_block(block);
    } else {
      run_loop(block);
    }
    first = std::max(block + 1, graph_.blocks[block].loop_end);
  }
}

/// While the exit tests have known outcomes, the loop is unrolled. After that, the state at the
/// head is joined with those on the back edges until it is a fixpoint.
void FixpointIterator::run_loop(std::size_t head) {
  std::optional<State> joined;
  unsigned idle_iteration_count = 0;
  unsigned join_count = 0;
  while (true) {
    const States head_states = pending_.contains(head) ? pending_[head] : States{};
    const std::size_t progress_count = interpreter_.policy_->get_progress_count();
    const std::size_t unknown_branch_count = unknown_branch_count_;
    loops_.push_back({head, graph_.blocks[head].loop_end});
    run_block(head);
    run_blocks(head + 1, loops_.back().end);
    const Loop loop = loops_.back();
    loops_.pop_back();
    if (!pending_.contains(head)) {
      return;
    }
    if (interpreter_.policy_->get_progress_count() == progress_count) {
      idle_iteration_count +=
          unknown_branch_count_ == unknown_branch_count ? 1 : unknown_branch_weight;
    }
    if (!joined && loop.has_decided_exit && !loop.has_unknown_exit &&
        idle_iteration_count < max_idle_iteration_count) {
      continue;
    }
    const State back_edge_state = join_all(std::move(pending_.extract(head).mapped()));
    const bool is_first = !joined;
    if (is_first) {
      joined = head_states.empty() ? back_edge_state : join_all(head_states);
    }
    const bool changed = joined->join(back_edge_state, *interpreter_.symbols_);
    if ((!changed && !is_first) || ++join_count > max_join_count) {
      return;
    }
    pending_[head].push_back(*joined);
  }
}

void FixpointIterator::run_block(std::size_t block) {
  auto entry = pending_.extract(block);
  if (entry.empty() || (runs_only_new_blocks_ && has_run_[block] && loops_.empty())) {
    return;
  }
  has_run_[block] = true;
  for (State& state : entry.mapped()) {
    run_path(graph_.blocks[block].first_operation, std::move(state), max_fork_count);
  }
}

void FixpointIterator::run_path(std::size_t operation, State state, unsigned forks) {
  const std::size_t end = graph_.blocks[graph_.block_indexes[operation]].end_operation;
  if (!interpreter_.consume_fuel(end - operation + state_step_cost + state.memory.size() / 8)) {
    return;
  }
  while (operation < end) {
    const Operation& next = graph_.operations[operation];
    state.may_be_unreachable = false;
    if (next.ends_block()) {
      execute_terminator(operation, std::move(state));
      return;
    }
    if (next.opcode != Opcode::call && next.opcode != Opcode::skip) {
      execute(next, state);
      ++operation;
      continue;
    }
    const Value callee = interpreter_.make_evaluator(state).evaluate(next.a);
    States outcomes = next.opcode == Opcode::skip
                          ? select(operation, std::move(state))
                          : interpreter_.evaluate_call(callee, next, std::move(state));
    ++operation;
    if (outcomes.size() != 1 && (forks > 0 || outcomes.empty())) {
      for (State& outcome : outcomes) {
        if (operation < end) {
          run_path(operation, std::move(outcome), forks - 1);
        } else {
          enqueue(end, std::move(outcome));
        }
      }
      return;
    }
    if (outcomes.size() > 1 && should_partition(outcomes.front(), outcomes.back())) {
      interpreter_.record_limit(AnalysisLimit::partition_count);
    }
    state = join_all(std::move(outcomes));
  }
  enqueue(end, std::move(state));
}

void FixpointIterator::execute(const Operation& operation, State& state) {
  const Evaluator evaluator = interpreter_.make_evaluator(state);
  if (operation.opcode == Opcode::store) {
    const Value address = evaluator.evaluate(operation.a);
    const Value value = evaluator.evaluate(operation.b);
    if (address.is_inexact || (operation.size == 8 && !value.is_number() &&
                               !evaluator.get_symbols().is(address, Origin::Kind::stack))) {
      interpreter_.checker_->on_store(address, value);
    }
  }
  evaluator.execute(operation);
}

void FixpointIterator::enqueue(std::size_t operation, State state) {
  merge(pending_[graph_.block_indexes[operation]], std::move(state));
}

/// Return states are partitioned by a constant result, since the caller is about to test it. A
/// helper's failure then does not invalidate what its success has stored.
void FixpointIterator::add_return(State state) {
  constexpr std::size_t max_result_count = 3;
  const Value result = state.get(CallingConvention::result);
  const auto returns_other_number = [&](const State& other) {
    const Value other_result = other.get(CallingConvention::result);
    return other_result != result && other_result.is_number() && result.is_number();
  };
  if (returned_.size() < max_result_count && std::ranges::all_of(returned_, returns_other_number)) {
    returned_.push_back(std::move(state));
    return;
  }
  const auto same_result = std::ranges::find(
      returned_, result, [](const State& other) { return other.get(CallingConvention::result); });
  if (same_result != returned_.end()) {
    same_result->join(state, *interpreter_.symbols_);
  } else {
    merge(returned_, std::move(state));
  }
}

bool FixpointIterator::should_partition(const State& left, const State& other) const {
  const Program& program = *interpreter_.program_;
  return left.has_differing_pair(
      other, left.get(program.get_convention().stack_pointer).base, [&](Value a, Value b) {
        return (is_identifier(program, a) && is_identifier(program, b)) ||
               interpreter_.policy_->should_partition(a, b);
      });
}

void FixpointIterator::merge(States& states, State state) {
  const Base stack = state.get(interpreter_.program_->get_convention().stack_pointer).base;
  for (State& other : states) {
    if (states.size() < usual_state_count) {
      interpreter_.consume_fuel(state_step_cost + state.memory.size() / 8);
    } else {
      interpreter_.fuel_.consume_overhead(1);
    }
    const bool is_distinct =
        !state.may_be_unreachable && !other.may_be_unreachable && should_partition(state, other);
    if (is_distinct && states.size() >= max_partition_count) {
      interpreter_.record_limit(AnalysisLimit::partition_count);
    }
    if (!is_distinct || states.size() >= max_partition_count) {
      other.join(state, *interpreter_.symbols_);
      return;
    }
  }
  for (State& other : states) {
    other.mark_partitioned_values(state, stack);
  }
  states.push_back(std::move(state));
}

State FixpointIterator::join_all(States states) {
  for (std::size_t index = 1; index < states.size(); ++index) {
    states.front().join(states[index], *interpreter_.symbols_);
  }
  return std::move(states.front());
}

}  // namespace jnisym::machine
