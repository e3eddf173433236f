#include "jni/tracing/inlining_policy.hpp"

#include "jni/tracing/root_selection.hpp"

namespace jnisym::machine {

bool InliningPolicy::should_inline(const Call& call) {
  constexpr std::uint64_t max_constructor_size = 320;
  constexpr std::uint64_t max_string_builder_size = 2048;
  const Evaluator& evaluator = call.evaluator;
  const std::uint64_t callee = call.target.offset;
  const std::uint64_t size = evaluator.get_program().find_function(callee).size;
  const auto is_on_stack = [&](Value value) {
    return evaluator.get_symbols().is(value, Origin::Kind::stack);
  };
  const auto is_literal = [&](unsigned position) {
    return call.get_argument(position).is_in_library() &&
           !call.read_string_argument(position).value_or("").empty();
  };
  // Such as find_class(env, name), where name is a static std::string.
  if (globals_->proven_symbols.contains(call.get_argument(0).base) &&
      evaluator.is_static(call.get_argument(1))) {
    return true;
  }
  // Such as the constructor of a std::string, which may get a name as plain as "size".
  if ((evaluator.is_static(call.get_argument(0)) || is_on_stack(call.get_argument(0))) &&
      size <= max_constructor_size && (is_literal(1) || is_literal(2))) {
    return true;
  }
  if (globals_->retried_roots.contains(call.call_stack.front()) &&
      is_on_stack(call.get_return_slot().first) && size <= max_string_builder_size) {
    return true;
  }
  for (unsigned position = 0;
       position < evaluator.get_program().get_convention().argument_register_count; ++position) {
    if (is_jni_relevant(evaluator, call.get_argument(position), true)) {
      return true;
    }
  }
  // Without a relevant argument, a large callee repeats what it did for its first callers.
  constexpr std::uint64_t large_function_size = 4096;
  constexpr std::uint64_t max_inlined_size = 50'000;
  if (!globals_->inline_candidates.contains(callee) || inlined_sizes_[callee] > max_inlined_size) {
    return false;
  }
  inlined_sizes_[callee] += size > large_function_size ? size : 0;
  return true;
}

bool InliningPolicy::is_jni_relevant(const Evaluator& evaluator, Value value,
                                     bool may_dereference) const {
  constexpr std::uint64_t header_word_count = 3;
  constexpr std::size_t min_name_length = 4;
  const Memory& memory = evaluator.get_state().memory;
  if (value.is_in_library() &&
      (globals_->inline_candidates.contains(value.offset) ||
       classify_data(evaluator.get_program(), value.offset) != JniHint::none)) {
    return true;
  }
  if (!evaluator.get_symbols().is_local(value) &&
      !(value.is_in_library() && memory.load(value, 1))) {
    return globals_->is_found_class(value);
  }
  // A name that is being built, or a table or string object that this root has written.
  if (evaluator.read_string(value).value_or("").size() >= min_name_length) {
    return true;
  }
  for (std::uint64_t index = 0; may_dereference && index < header_word_count; ++index) {
    if (const auto word = memory.load(value.plus(8 * index), 8);
        word && is_jni_relevant(evaluator, *word, false)) {
      return true;
    }
  }
  return false;
}

}  // namespace jnisym::machine
