#include "jni/tracing/global_state.hpp"

#include <algorithm>

namespace jnisym::machine {
namespace {

/// Appends each of `sources` plus `offset`. Unknown values count as distinct.
void append_distinct(std::vector<Value>& values, std::span<const Value> sources,
                     std::uint64_t offset) {
  for (const Value source : sources) {
    if (source.is_unknown() || !std::ranges::contains(values, source.plus(offset))) {
      values.push_back(source.plus(offset));
    }
  }
}

class CallExporter {
public:
  CallExporter(const GlobalState& globals, const SymbolTable& symbols,
               const CallingConvention& convention, JniAnalysis& analysis)
      : globals_{globals}, symbols_{symbols}, convention_{convention}, analysis_{analysis} {}

  void export_call(const RecordedCall& call) {
    const bool is_proven =
        call.is_proven || globals_.is_proven(call.arguments.front()) || is_proven_by_class(call);
    if (!is_proven && !call.class_operand && call.pointees.empty()) {
      return;
    }
    JniCallSite site{call.function,
                     export_arguments(call, 0),
                     call.address,
                     call.call_stack,
                     export_value(call.result),
                     is_proven ? Confidence::proven : Confidence::unproven,
                     export_value(call.failed_result),
                     call.lookup_id && globals_.paths.is_optional(*call.lookup_id),
                     call.is_overload};
    for (const PathConstraint& constraint : call.constraints) {
      site.constraints.push_back(
          {export_value(constraint.left), constraint.condition, constraint.right.offset});
    }
    analysis_.calls.push_back(std::move(site));
  }

private:
  /// A native's own class may still be in its register at a virtual call, so it proves nothing.
  [[nodiscard]] bool is_proven_by_class(const RecordedCall& call) const {
    const Value type = call.class_operand.value_or(Value{});
    if (call.function == JniFunction::register_natives) {
      return globals_.find_definition(type) != nullptr;
    }
    return globals_.is_proven(type) && !symbols_.is(type, Origin::Kind::entry) &&
           !symbols_.is(type, Origin::Kind::loaded);
  }

  JniValueId add_value(JniValue value) {
    analysis_.values.push_back(std::move(value));
    return static_cast<JniValueId>(analysis_.values.size() - 1);
  }

  std::vector<JniValueId> export_arguments(const Invocation& invocation, unsigned depth) {
    std::vector<JniValueId> ids;
    for (unsigned position = 0; position < invocation.arguments.size(); ++position) {
      const auto pointee =
          std::ranges::find(invocation.pointees, position, &std::pair<unsigned, JniValue>::first);
      ids.push_back(pointee == invocation.pointees.end()
                        ? export_value(invocation.arguments[position], depth)
                        : add_value(pointee->second));
    }
    return ids;
  }

  /// Equal symbols get the same id. It is assigned first, because stores can form a cycle.
  JniValueId export_value(Value value, unsigned depth = 0) {
    constexpr unsigned max_depth = 200;
    if (value.is_number()) {
      return add_value(jni_value::Integer{value.offset});
    }
    if (!value.is_symbolic() || value.is_inexact || depth > max_depth) {
      return JniValueId::unknown;
    }
    const auto [entry, is_new] = ids_.try_emplace({value.base, value.offset});
    if (is_new) {
      entry->second = add_value({});
      JniValue converted = convert_symbol(value, depth + 1);
      analysis_.values[std::to_underlying(entry->second)] = std::move(converted);
    }
    return entry->second;
  }

  JniValue convert_symbol(Value value, unsigned depth) {
    std::vector<std::uint64_t> addresses;
    if (const auto stored = globals_.find_reaching_values(value, symbols_, addresses);
        stored != std::vector{value}) {
      jni_value::Load load;
      for (const Value source : stored) {
        load.stored_values.push_back(export_value(source, depth));
      }
      return load;
    }
    if (const auto entry = globals_.definitions.find(value.base);
        value.is_symbol() && entry != globals_.definitions.end()) {
      return jni_value::CallResult{entry->second.function, export_arguments(entry->second, depth)};
    }
    if (const auto parameter = find_root_parameter(value, symbols_, convention_)) {
      return jni_value::Parameter{parameter->root, parameter->position,
                                  parameter->position >= convention_.argument_register_count};
    }
    return {};
  }

  const GlobalState& globals_;
  const SymbolTable& symbols_;
  const CallingConvention& convention_;
  JniAnalysis& analysis_;
  std::map<std::pair<Base, std::uint64_t>, JniValueId> ids_;
};

}  // namespace

std::vector<Value> GlobalState::find_reaching_values(Value value, const SymbolTable& symbols,
                                                     std::vector<std::uint64_t>& globals,
                                                     unsigned depth) const {
  constexpr unsigned max_depth = 5;
  constexpr std::size_t max_value_count = 64;
  const Origin origin = symbols.get_origin(value);
  if (origin.kind != Origin::Kind::loaded || depth >= max_depth) {
    return {value};
  }
  if (origin.source.is_in_library()) {
    globals.push_back(origin.source.offset);
  }
  std::vector<Value> values;
  for (const Value address : find_reaching_values(origin.source, symbols, globals, depth + 1)) {
    const auto entry = stores.find({address.base, address.offset});
    if (entry == stores.end() || !address.is_exact_address()) {
      return {value};
    }
    for (const auto& [stored, root] : entry->second) {
      // What a setter stores for an unknown caller is superseded once it is inlined in real ones.
      const bool is_superseded = comes_from_caller(stored, symbols) &&
                                 inlined_functions.contains(root) && !natives.contains(root);
      if (is_superseded || stored.base == value.base) {
        continue;
      }
      append_distinct(values, find_reaching_values(stored, symbols, globals, depth + 1),
                      value.offset);
      if (values.size() > max_value_count || globals.size() > max_value_count) {
        return std::vector<Value>(max_value_count + 1);  // So that the callers stop too.
      }
    }
  }
  return values.empty() ? std::vector{value} : values;
}

bool comes_from_caller(Value value, const SymbolTable& symbols) {
  constexpr unsigned max_load_count = 3;
  for (unsigned count = 0; count < max_load_count && symbols.is(value, Origin::Kind::loaded);
       ++count) {
    value = symbols.get_origin(value).source;
    if (symbols.is(value, Origin::Kind::stack)) {
      return true;
    }
  }
  return symbols.is(value, Origin::Kind::entry);
}

JniAnalysis export_calls(const std::map<std::uint64_t, FunctionSummary>& summaries,
                         const GlobalState& globals, const SymbolTable& symbols,
                         const CallingConvention& convention) {
  JniAnalysis analysis{.inlined_functions = globals.inlined_functions};
  CallExporter exporter{globals, symbols, convention, analysis};
  for (const auto& [root, summary] : summaries) {
    for (const RecordedCall& call : summary.calls) {
      exporter.export_call(call);
    }
  }
  return analysis;
}

}  // namespace jnisym::machine
