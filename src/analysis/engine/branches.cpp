#include "analysis/domain/arithmetic.hpp"
#include "analysis/engine/fixpoint_iterator.hpp"

// The transfer along the edges of the control flow graph, and along conditional moves.

namespace jnisym::machine {
namespace {

constexpr std::uint64_t max_case_count = 512;
/// Compilers nest no jump tables this deeply within one path, and the stack is finite.
constexpr unsigned max_jump_depth = 64;

/// The largest index, if `test` and the earlier constraints of `state` confine a symbol to a range
/// that starts at 0. Unoptimized code has two signed tests for that.
std::optional<std::uint64_t> find_max_index(const PathConstraint& test, const State& state) {
  using enum Condition;
  if (!test.left.is_symbolic() || !test.right.is_number()) {
    return std::nullopt;
  }
  if (test.condition == not_above || test.condition == below) {
    return test.right.offset - (test.condition == below ? 1 : 0);
  }
  bool is_nonnegative = false;
  std::optional<std::uint64_t> max_index;
  for (const auto& [condition, left, right] : state.get_constraints()) {
    if (left == test.left && right.is_number()) {
      is_nonnegative |= condition == not_less && right.is_null();
      if ((condition == less || condition == not_greater) && right.get_signed_offset() > 0) {
        max_index = right.offset - (condition == less ? 1 : 0);
      }
    }
  }
  return is_nonnegative && test.condition >= less && test.condition <= not_greater ? max_index
                                                                                   : std::nullopt;
}

}  // namespace

void FixpointIterator::execute_terminator(std::size_t operation, State state) {
  const Operation& last = graph_.operations[operation];
  if (last.opcode == Opcode::branch) {
    branch(operation, std::move(state));
  } else if (last.opcode == Opcode::return_to_caller) {
    const CallingConvention& convention = interpreter_.program_->get_convention();
    state.set(convention.stack_pointer,
              state.get(convention.stack_pointer).plus(convention.return_address_size));
    add_return(std::move(state));
  } else if (last.opcode == Opcode::jump) {
    const Value target = interpreter_.make_evaluator(state).evaluate(last.a);
    // An inexact target in the library is a case of a switch whose index is not known.
    if (target.base != Base::library || !target.is_inexact) {
      jump_to(target, last, std::move(state));
    }
  }
}

void FixpointIterator::jump_to(Value target, const Operation& operation, State state) {
  const auto inside = target.is_in_library() ? graph_.find_operation(target.offset) : std::nullopt;
  if (!inside) {
    for (State& after : interpreter_.evaluate_call(target, operation, std::move(state))) {
      add_return(std::move(after));
    }
  } else if (graph_.blocks[graph_.block_indexes[*inside]].first_operation == *inside) {
    enqueue(*inside, std::move(state));
  } else if (interpreter_.jump_depth_ < max_jump_depth &&
             !graph_.ends_in_switch(graph_.blocks[graph_.block_indexes[*inside]])) {
    ++interpreter_.jump_depth_;
    run_path(*inside, std::move(state), 0);  // A case that the one before it falls into.
    --interpreter_.jump_depth_;
  }
}

PathConstraint FixpointIterator::get_constraint(const Operation& operation, State& state) const {
  const Evaluator evaluator = interpreter_.make_evaluator(state);
  return {operation.condition, evaluator.evaluate_with_identity(operation.a),
          evaluator.evaluate_with_identity(operation.b)};
}

/// Such a test is assumed to be an error check, which is uncorrelated with earlier partitions and
/// with the length of a table.
bool FixpointIterator::tests_call_result(const PathConstraint& test) const {
  const SymbolTable& symbols = *interpreter_.symbols_;
  const Origin origin = symbols.get_origin(test.left);
  const Value tested = origin.kind == Origin::Kind::masked ? origin.source : test.left;
  return test.right.is_number() && symbols.is(tested, Origin::Kind::result);
}

States FixpointIterator::select(std::size_t& operation, State state) {
  const Operation& skip = graph_.operations[operation];
  const PathConstraint test = get_constraint(skip, state);
  auto outcome = evaluate_constraint(test, *interpreter_.symbols_);
  outcome = outcome ? outcome : state.find_assumption(test);
  States outcomes;
  if (!outcome) {
    if (!tests_call_result(test)) {
      state.invalidate_partitioned_values();
    }
    outcomes.push_back(state);
    outcomes.back().assume(test);
    state.assume(negate(test));
  }
  while (graph_.operations[operation + 1].address == skip.address) {
    ++operation;
    if (outcome != true) {
      execute(graph_.operations[operation], state);
    }
  }
  if (!outcome) {
    state.mark_partitioned_values(
        outcomes.back(), state.get(interpreter_.program_->get_convention().stack_pointer).base);
  }
  outcomes.push_back(std::move(state));
  return outcomes;
}

void FixpointIterator::branch(std::size_t operation, State state) {
  const Operation& last = graph_.operations[operation];
  const Value target = Value::in_library(last.target);
  const PathConstraint test = get_constraint(last, state);
  auto outcome = evaluate_constraint(test, *interpreter_.symbols_);
  if (outcome && !test.left.is_partitioned) {
    record_exit_test(operation, &Loop::has_decided_exit);
  }
  outcome = outcome ? outcome : state.find_assumption(test);
  if (outcome == true) {
    jump_to(target, last, std::move(state));
    return;
  }
  if (!outcome) {
    ++unknown_branch_count_;
    if (!tests_call_result(test)) {
      record_exit_test(operation, &Loop::has_unknown_exit);
      state.invalidate_partitioned_values();
    }
    State taken = state;
    taken.assume(test);
    state.assume(negate(test));
    const auto inside = graph_.find_operation(last.target);
    if (!inside || !enumerate_cases(test, *inside, taken)) {
      jump_to(target, last, std::move(taken));
    }
    if (enumerate_cases(negate(test), operation + 1, state)) {
      return;
    }
  }
  enqueue(operation + 1, std::move(state));
}

void FixpointIterator::record_exit_test(std::size_t operation, bool Loop::* flag) {
  if (loops_.empty()) {
    return;
  }
  const auto target = graph_.find_operation(graph_.operations[operation].target);
  for (Loop& loop : loops_) {
    const auto is_inside = [&](std::size_t element) {
      return graph_.block_indexes[element] >= loop.head && graph_.block_indexes[element] < loop.end;
    };
    if (!target || !is_inside(*target) || !is_inside(operation + 1)) {
      loop.*flag = true;
    }
  }
}

bool FixpointIterator::selects_identifier(Value index, std::size_t operation, const State& state) {
  constexpr std::size_t max_distance = 24;
  std::size_t end = operation;
  while (end < operation + max_distance && graph_.operations[end].opcode < Opcode::call) {
    ++end;
  }
  const auto code = std::span{graph_.operations}.subspan(operation, end - operation);
  if (std::ranges::find(code, Opcode::load, &Operation::opcode) == code.end()) {
    return false;
  }
  const auto execute_with = [&](std::uint64_t number) {
    State probe = state;
    probe.substitute(index, Value::number(number));
    for (const Operation& element : code) {
      interpreter_.make_evaluator(probe).execute(element);
    }
    return probe;
  };
  return should_partition(execute_with(0), execute_with(1));
}

/// Interpreting the code for each index works for any layout of the table.
bool FixpointIterator::enumerate_cases(const PathConstraint& bound, std::size_t operation,
                                       const State& state) {
  const auto max_index = find_max_index(bound, state);
  if (!max_index) {
    return false;
  }
  const bool is_switch = graph_.ends_in_switch(graph_.blocks[graph_.block_indexes[operation]]);
  if (!is_switch && (*max_index == 0 || !selects_identifier(bound.left, operation, state))) {
    return false;
  }
  if (*max_index >= max_case_count || interpreter_.jump_depth_ >= max_jump_depth) {
    interpreter_.record_limit(is_switch ? AnalysisLimit::switch_case_count
                                        : AnalysisLimit::partition_count);
    return false;
  }
  for (std::uint64_t index = 0; index <= *max_index; ++index) {
    State case_state = state;
    case_state.substitute(bound.left, Value::number(index));
    ++interpreter_.jump_depth_;
    run_path(operation, std::move(case_state), 0);
    --interpreter_.jump_depth_;
  }
  return true;
}

}  // namespace jnisym::machine
