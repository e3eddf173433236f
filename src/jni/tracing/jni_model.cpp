#include "jni/tracing/jni_model.hpp"

#include <algorithm>
#include <array>

#include "codes/tables/jni_function_rows.hpp"
#include "java/platform.hpp"
#include "jni/model/name_shapes.hpp"
#include "support/text/unicode.hpp"

namespace jnisym::machine {
namespace {

/// By JniFunction, the number of fixed parameters. The reserved entries have none.
constexpr auto parameter_counts = [] {
  std::array<std::uint8_t, static_cast<std::size_t>(rows::jni_function.back().number) + 1> counts{};
  for (const rows::FunctionRow& row : rows::jni_function) {
    const std::string_view prototype = row.prototype;
    counts.at(static_cast<std::size_t>(row.number)) = static_cast<std::uint8_t>(
        std::ranges::count(prototype, ',') + (prototype.ends_with("...)") ? 0 : 1));
  }
  return counts;
}();

/// A JNI call goes to a pointer that was loaded from a table, whose address was loaded in turn.
std::optional<JniFunction> find_jni_function(const Call& call) {
  const Origin target = call.evaluator.get_symbols().get_origin(call.target);
  const Value entry = target.source;
  const bool is_in_table = call.import.empty() && call.target.is_symbol() &&
                           target.kind == Origin::Kind::loaded && entry.is_symbolic() &&
                           entry.offset % 8 == 0 && entry.offset / 8 < parameter_counts.size();
  return is_in_table ? std::optional{static_cast<JniFunction>(entry.offset / 8)} : std::nullopt;
}

/// Whether neither the file nor any code puts a name or a descriptor into the table entry.
bool is_past_table(Value entry, const Evaluator& evaluator) {
  const auto is_initialized = [&](Value word) {
    return evaluator.get_program().get_image().pointer_at(word.offset) != nullptr ||
           evaluator.get_program().is_marked_variable(word.offset) ||
           evaluator.get_state().memory.load(word, 8);
  };
  return entry.is_in_library() && !is_initialized(entry) && !is_initialized(entry.plus(8));
}

Value make_result(const Call& call) {
  return call.evaluator.get_symbols().make({Origin::Kind::result});
}

}  // namespace

void JniModel::begin_root(std::uint64_t root) {
  summary_ = {root};
  repeat_counts_.clear();
}

std::optional<Value> JniModel::evaluate_call(const Call& call) {
  auto function = find_jni_function(call);
  globals_->paths.on_call(call, function);
  if (!call.import.empty()) {
    return globals_->static_strings.on_call(call) ? Value::number(0) : evaluate_known_helper(call);
  }
  if (!function || parameter_counts.at(std::to_underlying(*function)) == 0) {
    return std::nullopt;
  }
  std::vector<Value> arguments(parameter_counts.at(std::to_underlying(*function)));
  if (function == JniFunction::find_class && is_jni_version(call.get_argument(2)) &&
      call.get_argument(1).is_exact_address() &&
      call.read_string_argument(1).value_or("").empty()) {
    function = JniFunction::get_env;
    arguments.resize(3);
  }
  for (unsigned position = 0; position < arguments.size(); ++position) {
    arguments[position] = call.get_argument(position);
  }
  return invoke(call, *function, std::move(arguments));
}

std::optional<Value> JniModel::invoke(const Call& call, JniFunction function,
                                      std::vector<Value> arguments) {
  using enum JniFunction;
  RecordedCall record{{function, std::move(arguments)}, call.site};
  std::optional<Value> result;
  if (function == get_env) {
    const Value env = make_result(call);
    globals_->proven_symbols.insert(env.base);
    call.evaluator.store(record.arguments[1], 8, env);
    record.is_proven = true;
    result = make_result(call);
  } else if (function == find_class) {
    result = evaluate_find_class(call, record);
  } else if (is_member_lookup(function)) {
    result = evaluate_member_lookup(call, record);
  } else if (function == register_natives) {
    result = evaluate_registration(call, record);
  } else if (function == exception_check || function == exception_clear ||
             function == exception_occurred) {
    // These take only the JNIEnv, so they write through no other register.
    result = globals_->proven_symbols.contains(record.arguments[0].base)
                 ? std::optional{make_result(call)}
                 : std::nullopt;
  } else {
    result = evaluate_object_call(call, record);
  }
  summary_.has_proven_call |= record.is_proven && function != get_env;
  record.is_proven |= !call.import.empty();
  // Most calls of this form are C++ virtual calls.
  if (record.is_proven || record.class_operand || !record.pointees.empty() ||
      globals_->is_proven(record.arguments[0])) {
    record.call_stack.assign_range(call.call_stack);
    record.result = result.value_or(Value{});
    summary_.calls.push_back(std::move(record));
  }
  return result;
}

void JniModel::on_opaque_call(const Call& call, Value result) {
  if (call.import.empty() && !summary_.calls.empty()) {
    if (RecordedCall& record = summary_.calls.back();
        record.address == call.site && record.result.is_unknown()) {
      record.result = result;
      globals_->definitions.insert({result.base, {static_cast<const Invocation&>(record), false}});
    }
  }
}

std::optional<Value> JniModel::evaluate_object_call(const Call& call, RecordedCall& record) {
  using enum JniFunction;
  const JniFunction function = record.function;
  const Value first = record.arguments.size() > 1 ? record.arguments[1] : Value{};
  if (function == new_object_array ||
      (first.is_symbol() && (function == throw_new || function == alloc_object))) {
    const Value type = record.arguments[function == new_object_array ? 2 : 1];
    set_class_operand(record, type, "");
    if (globals_->is_found_class(type)) {
      globals_->proven_symbols.insert(type.base);
    }
  }
  const bool copies_reference =
      function == new_global_ref || function == new_weak_global_ref || function == new_local_ref;
  if (!first.is_symbol() || (!copies_reference && !find_result_source(function))) {
    return std::nullopt;
  }
  const Value result = copies_reference ? first : define_result(call, record);
  call.invalidate_reachable_memory();  // It may still be a virtual call.
  return result;
}

std::optional<Value> JniModel::evaluate_find_class(const Call& call, RecordedCall& record) {
  const auto name = read_name(call, record.arguments[1]);
  if (!name || name->text.empty() || !std::ranges::all_of(name->text, is_descriptor_char)) {
    return std::nullopt;
  }
  record.pointees.emplace_back(1, *name);
  record.is_proven = is_unambiguous_class_name(name->text);
  const auto [entry, is_new] = classes_.try_emplace(std::string{normalize_class_name(name->text)});
  if (is_new) {
    entry->second = define_result(call, record);
  }
  Value type = entry->second;
  State& state = call.evaluator.get_state();
  set_class_operand(record, type, name->text);
  record.failed_result = find_failed_result(state);
  record.lookup_id = globals_->paths.on_lookup(
      state, type, is_platform_throwable(entry->first) || entry->first.ends_with("Exception"));
  type.is_partitioned = record.arguments[1].is_partitioned;
  return type;
}

std::optional<Value> JniModel::evaluate_member_lookup(const Call& call, RecordedCall& record) {
  const SymbolTable& symbols = call.evaluator.get_symbols();
  const Value type = record.arguments[1];
  const auto name = read_name(call, record.arguments[2]);
  const auto descriptor = read_name(call, record.arguments[3]);
  const bool is_field = is_field_lookup(record.function);
  const bool is_valid = descriptor && (is_field ? is_field_descriptor(descriptor->text)
                                                : is_method_descriptor(descriptor->text));
  if (!descriptor || (!name && !is_valid)) {
    return std::nullopt;
  }
  record.pointees.emplace_back(3, *descriptor);
  if (!name) {
    const bool is_parameter = comes_from_caller(record.arguments[2], symbols);
    summary_.needs_callers |= is_parameter;
    summary_.passes_parameter |= is_parameter;
    summary_.has_unresolved_lookup |= !is_parameter;
    return define_result(call, record);
  }
  State& state = call.evaluator.get_state();
  record.pointees.emplace_back(2, *name);
  set_class_operand(record, type, name->text + descriptor->text);
  record.failed_result = find_failed_result(state);
  record.is_overload = !is_field && globals_->paths.add_method(state, type, name->text);
  record.is_proven = is_valid && looks_like_member_name(name->text);
  if (!record.is_proven) {
    return std::nullopt;
  }
  globals_->mark_proven({call.get_argument(0), type});
  const Value id = define_result(call, record);
  record.lookup_id = globals_->paths.on_lookup(state, id, name->text == "<init>");
  for (const PathConstraint& constraint : state.get_constraints()) {
    if (symbols.is(constraint.left, Origin::Kind::entry) && constraint.right.is_number()) {
      record.constraints.push_back(constraint);
    }
  }
  return id;
}

std::optional<Value> JniModel::evaluate_registration(const Call& call, RecordedCall& record) {
  constexpr std::uint64_t entry_size = 24;
  // In total, since a loop may pass a large table any number of times.
  constexpr std::uint64_t max_entry_count = 1'000'000;
  const Value type = record.arguments[1];
  const Value table = record.arguments[2];
  jni_value::NativeMethodArray array;
  RegisterNativesCall& registration = array.registration;
  const auto read_entry_string = [&](Value address) {
    const auto string = read_name(call, call.evaluator.load(address, 8));
    if (string && string->is_computed) {
      array.computed_strings.push_back(string->text);
    }
    return string.transform([](const jni_value::String& value) { return value.text; });
  };
  registration.table = table.is_in_library() ? std::optional{table.offset} : std::nullopt;
  if (const Value count = record.arguments[3];
      count.is_number() && low_bytes(count.offset, 4) <=
                               std::min<std::uint64_t>(65535, max_entry_count - entry_count_)) {
    registration.count = low_bytes(count.offset, 4);
    entry_count_ += *registration.count;
  }
  for (std::uint64_t index = 0; index < registration.count.value_or(0); ++index) {
    const Value entry = table.plus(index * entry_size);
    if (index > 0 && index == registration.entries.size() && is_past_table(entry, call.evaluator)) {
      registration.overruns_table = true;
      break;
    }
    const auto name = read_entry_string(entry);
    const auto descriptor = read_entry_string(entry.plus(8));
    // An entry with a null function binds nothing.
    if (const Value function = call.evaluator.load(entry.plus(16), 8);
        name && descriptor && !function.is_null()) {
      const bool has_fast_jni_prefix = descriptor->starts_with('!');
      registration.entries.push_back(
          {*name, descriptor->substr(has_fast_jni_prefix ? 1 : 0), has_fast_jni_prefix,
           registration.table.transform([&](auto) { return entry.offset; }),
           function.is_in_library() ? function.offset : 0});
    }
  }
  record.is_proven = std::ranges::any_of(registration.entries, looks_like_method_descriptor,
                                         &RegisteredNative::descriptor);
  if (record.is_proven) {
    globals_->mark_proven({call.get_argument(0), type});
  }
  const bool has_class = globals_->find_definition(type) != nullptr;
  summary_.needs_callers |= has_class ? !registration.has_all_entries() : record.is_proven;
  summary_.passes_parameter |= std::ranges::any_of(
      std::span{record.arguments}.subspan(1),
      [&](Value value) { return comes_from_caller(value, call.evaluator.get_symbols()); });
  summary_.may_affect_callers = true;
  set_class_operand(record, type,
                    registration.entries.empty() ? "" : registration.entries.front().name);
  record.pointees.emplace_back(2, std::move(array));
  return record.is_proven ? std::optional{make_result(call)} : std::nullopt;
}

void JniModel::set_class_operand(RecordedCall& record, Value type, const std::string& key) {
  // An event loop repeats its calls for ever, and should not be unrolled for them.
  constexpr unsigned max_repeat_count = 64;
  progress_count_ += ++repeat_counts_[{record.address, key}] <= max_repeat_count ? 1U : 0U;
  record.class_operand = type;
  last_env_ = record.arguments[0];
}

Value JniModel::find_failed_result(const State& state) const {
  for (const auto& [condition, left, right] : state.get_constraints()) {
    if (condition == Condition::equal && right.is_null() &&
        globals_->find_definition(left) != nullptr) {
      return left;
    }
  }
  return {};
}

std::optional<jni_value::String> JniModel::read_name(const Call& call, Value address) {
  auto text = call.evaluator.read_string(address).and_then(
      [](const std::string& bytes) { return from_modified_utf8(bytes); });
  const Base env = call.get_argument(0).base;
  const bool is_unresolved =
      !text && !address.is_number() && !comes_from_caller(address, call.evaluator.get_symbols());
  summary_.may_affect_callers |= !address.is_in_library();
  summary_.has_unresolved_lookup |= is_unresolved && globals_->proven_symbols.contains(env);
  if (is_unresolved || call.evaluator.is_static(address)) {
    globals_->static_string_readers[env].insert_range(call.call_stack);
  }
  return text ? std::optional{jni_value::String{std::move(*text), !address.is_in_library()}}
              : std::nullopt;
}

Value JniModel::define_result(const Call& call, const Invocation& invocation) {
  const Value result = make_result(call);
  globals_->definitions.insert({result.base, {invocation, true}});
  return result;
}

void JniModel::on_inline(std::uint64_t function) {
  summary_.inlined_functions.insert(function);
}

void JniModel::on_store(Value address, Value value) {
  if (!address.is_exact_address()) {
    return;
  }
  summary_.may_affect_callers |=
      !address.is_in_library() &&
      (value.is_in_library() || globals_->find_definition(value) != nullptr);
  std::vector<GlobalState::Store>& stores = globals_->stores[{address.base, address.offset}];
  if (stores.empty() || stores.back().value != value || stores.back().root != summary_.root) {
    stores.push_back({value, summary_.root});
  }
}

}  // namespace jnisym::machine
