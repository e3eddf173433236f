#include "analysis/engine/interpreter.hpp"

#include <algorithm>

#include "analysis/engine/fixpoint_iterator.hpp"

namespace jnisym::machine {

Interpreter::Result Interpreter::run(std::uint64_t root, Memory memory) {
  constexpr std::size_t max_cached_operation_count = 250'000;  // About 16 MB.
  fuel_.begin_root();
  if (fuel_.is_exhausted()) {
    return {{}, Status::out_of_fuel};
  }
  if (cached_operation_count_ > max_cached_operation_count) {
    graphs_.clear();
    cached_operation_count_ = 0;
  }
  // A Call has a view of it across `inline_call`, so it must not be reallocated.
  call_stack_.reserve(max_required_call_depth + 2 * max_optional_call_depth + 1);
  call_stack_.assign({root});
  limit_.reset();
  // A root is seldom needed again, so it is not cached.
  std::optional<ControlFlowGraph> uncached;
  const ControlFlowGraph& graph =
      graphs_.contains(root) ? get_graph(root) : uncached.emplace(lift_function(root));
  State state;
  for (unsigned number = 0; number < general_register_count; ++number) {
    state.set(general_register(number), symbols_->get_entry_value(root, number));
  }
  state.set(program_->get_convention().stack_pointer,
            symbols_->make({Origin::Kind::stack, Value::in_library(root)}));
  state.memory = std::move(memory);
  FixpointIterator iterator{*this, graph};
  States states = iterator.run_from(0, std::move(state));
  iterator.run_unreferenced_blocks();
  if (fuel_.is_exhausted()) {
    return {std::move(states), Status::out_of_fuel};
  }
  const bool is_abandoned = fuel_.is_at_idle_limit() || graph.is_truncated;
  return {std::move(states), is_abandoned ? Status::abandoned : Status::finished,
          graph.is_truncated ? AnalysisLimit::function_size : limit_};
}

ControlFlowGraph Interpreter::lift_function(std::uint64_t start) {
  constexpr std::uint64_t lifting_step_cost = 4;
  ControlFlowGraph graph = build_control_flow_graph(*program_, *lifter_, start);
  fuel_.consume_overhead(lifting_step_cost * graph.operations.size());
  return graph;
}

const ControlFlowGraph& Interpreter::get_graph(std::uint64_t start) {
  const auto [entry, is_new] = graphs_.try_emplace(start);
  if (is_new) {
    entry->second = lift_function(start);
    entry->second.operations.shrink_to_fit();
    cached_operation_count_ += entry->second.operations.size();
  }
  return entry->second;
}

Call Interpreter::resolve_call(Value target, const Operation& operation, State& state) {
  Call call{make_evaluator(state), target, {}, operation.address, call_stack_};
  if (const Pointer* const slot =
          target.is_in_library() ? program_->find_plt_pointer(target.offset) : nullptr) {
    call.target = call.evaluator.load(Value::in_library(slot->address), 8);
  }
  const Origin origin = symbols_->get_origin(call.target);
  if (origin.kind == Origin::Kind::import &&
      origin.detail < program_->get_image().import_names.size()) {
    call.import = program_->get_import_name(origin.detail);
  } else if (call.target.is_in_library()) {
    call.import = program_->find_runtime_function(call.target.offset);
  }
  return call;
}

States Interpreter::evaluate_call(Value target, const Operation& operation, State state) {
  const CallingConvention& convention = program_->get_convention();
  const Register stack_pointer = convention.stack_pointer;
  if (operation.opcode == Opcode::call) {
    state.set(stack_pointer, state.get(stack_pointer).plus(-convention.return_address_size));
  }
  const Call call = resolve_call(target, operation, state);
  const auto modelled_result = model_->evaluate(call);
  if (const ControlFlowGraph* const callee =
          modelled_result ? nullptr : find_inline_candidate(call)) {
    // An outlined fragment changes its caller's registers, so they must not be restored.
    if (callee->is_straight_line()) {
      return run_callee(*callee, std::move(state));
    }
    if (auto states = inline_call(*callee, state)) {
      return std::move(*states);
    }
  }
  const CallModel::Attribute attribute = model_->get_attribute(call.import);
  States states;
  if (attribute != CallModel::Attribute::no_return) {
    const Value result = modelled_result ? *modelled_result : evaluate_opaque_call(call, attribute);
    state.invalidate_registers_except(convention.preserved_registers);
    state.set(CallingConvention::result, result);
    state.set(stack_pointer, state.get(stack_pointer).plus(convention.return_address_size));
    states.push_back(std::move(state));
  }
  return states;
}

const ControlFlowGraph* Interpreter::find_inline_candidate(const Call& call) {
  // A function of this size may be a wrapper, or an outlined fragment without a calling convention.
  constexpr std::uint64_t always_inlined_size = 128;
  const std::uint64_t callee = call.target.offset;
  const AddressRange enclosing = program_->find_function(callee);
  if (!call.target.is_in_library() || enclosing.size == 0 ||
      std::ranges::contains(call_stack_, callee)) {
    return nullptr;
  }
  const bool is_required = policy_->requires_context(callee);
  const bool was_abandoned = abandoned_callees_.contains(callee);
  if (was_abandoned || (is_required && call_stack_.size() >= max_required_call_depth)) {
    if (is_required) {
      record_skipped_call(was_abandoned ? AnalysisLimit::step_count : AnalysisLimit::call_depth);
    }
    return nullptr;
  }
  const std::size_t depth = call_stack_.size() - required_frame_count_;
  if ((is_required || depth < max_optional_call_depth) && policy_->should_inline(call)) {
    return &get_graph(callee);
  }
  if (enclosing.start == callee && enclosing.size > always_inlined_size) {
    return nullptr;
  }
  const ControlFlowGraph& graph = get_graph(callee);
  if (graph.range.size > always_inlined_size) {
    return nullptr;
  }
  // Without optimization, the C++ library's wrappers nest deeply.
  if (depth >= 2 * max_optional_call_depth) {
    record_limit(AnalysisLimit::optional_call_depth);
    return nullptr;
  }
  return &graph;
}

States Interpreter::run_callee(const ControlFlowGraph& callee, State state) {
  const std::size_t required_count = policy_->requires_context(callee.range.start) ? 1 : 0;
  checker_->on_inline(callee.range.start);
  call_stack_.push_back(callee.range.start);
  required_frame_count_ += required_count;
  States states = FixpointIterator{*this, callee}.run_from(0, std::move(state));
  required_frame_count_ -= required_count;
  call_stack_.pop_back();
  return states;
}

std::optional<States> Interpreter::inline_call(const ControlFlowGraph& callee,
                                               const State& before) {
  const bool is_required = policy_->requires_context(callee.range.start);
  const bool had_enough_fuel = fuel_.push_frame(is_required);
  States states = run_callee(callee, before);
  const bool is_abandoned = fuel_.is_at_idle_limit();
  fuel_.pop_frame();
  if (is_abandoned) {
    if (had_enough_fuel) {
      abandoned_callees_.insert(callee.range.start);
    }
    if (is_required) {
      record_skipped_call(AnalysisLimit::step_count);
    }
    return std::nullopt;
  }
  // A function restores the preserved registers, even if its saved copies were invalidated.
  const CallingConvention& convention = program_->get_convention();
  const Value stack = before.get(convention.stack_pointer).plus(convention.return_address_size);
  for (State& after : states) {
    for (unsigned number = 0; number < general_register_count; ++number) {
      const Register id = general_register(number);
      if (convention.preserves(id) && !before.get(id).is_partitioned) {
        after.set(id, before.get(id));
      }
    }
    after.set(convention.stack_pointer, stack);
    after.memory.drop_below(stack);
  }
  return states;
}

Value Interpreter::evaluate_opaque_call(const Call& call, CallModel::Attribute attribute) {
  if (!call.target.is_in_library() || !call.import.empty()) {
    if (const auto result = checker_->evaluate_call(call)) {
      return *result;
    }
  }
  const Value result = symbols_->make({Origin::Kind::result});
  if (attribute != CallModel::Attribute::read_only) {
    checker_->on_opaque_call(call, result);
    call.invalidate_reachable_memory();
  }
  call.evaluator.get_state().may_be_unreachable =
      call.target.is_in_library() || !call.import.empty();
  return result;
}

}  // namespace jnisym::machine
