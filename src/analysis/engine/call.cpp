#include "analysis/engine/call.hpp"

namespace jnisym::machine {
namespace {

/// The state is the callee's, so the return address has been pushed.
Value load_stack_argument(const Evaluator& evaluator, std::uint64_t index) {
  const CallingConvention& convention = evaluator.get_program().get_convention();
  const std::uint64_t offset = convention.return_address_size + convention.shadow_space + 8 * index;
  return evaluator.load(evaluator.get_state().get(convention.stack_pointer).plus(offset), 8);
}

}  // namespace

std::optional<RootParameter> find_root_parameter(Value value, const SymbolTable& symbols,
                                                 const CallingConvention& convention) {
  constexpr std::uint64_t max_stack_argument_count = 256;
  const Origin origin = value.is_symbol() ? symbols.get_origin(value) : Origin{Origin::Kind::other};
  for (unsigned position = 0; position < convention.argument_register_count; ++position) {
    if (origin.kind == Origin::Kind::entry &&
        origin.detail == convention.argument_registers.at(position)) {
      return RootParameter{origin.source.offset, position};
    }
  }
  const Origin stack = symbols.get_origin(origin.source);
  const std::uint64_t offset =
      origin.source.offset - convention.return_address_size - convention.shadow_space;
  if (origin.kind == Origin::Kind::loaded && stack.kind == Origin::Kind::stack &&
      stack.source.is_in_library() && offset % 8 == 0 && offset / 8 < max_stack_argument_count) {
    return RootParameter{stack.source.offset,
                         convention.argument_register_count + static_cast<unsigned>(offset / 8)};
  }
  return std::nullopt;
}

Value Call::get_argument(unsigned position) const {
  const CallingConvention& convention = evaluator.get_program().get_convention();
  return position < convention.argument_register_count
             ? evaluator.get_state().get(convention.get_argument(position))
             : load_stack_argument(evaluator, position - convention.argument_register_count);
}

Value Call::get_variadic_argument(unsigned fixed, unsigned index) const {
  return evaluator.get_program().get_convention().variadics_are_on_stack
             ? load_stack_argument(evaluator, index)
             : get_argument(fixed + index);
}

std::pair<Value, unsigned> Call::get_return_slot() const {
  const auto own_register = evaluator.get_program().get_convention().struct_result;
  return own_register ? std::pair{evaluator.get_state().get(*own_register), 0U}
                      : std::pair{get_argument(0), 1U};
}

void Call::invalidate_reachable_memory() const {
  const CallingConvention& convention = evaluator.get_program().get_convention();
  for (unsigned position = 0; position < convention.argument_register_count; ++position) {
    evaluator.invalidate_object(get_argument(position));
  }
  if (convention.struct_result) {
    evaluator.invalidate_object(evaluator.get_state().get(*convention.struct_result));
  }
}

}  // namespace jnisym::machine
