#include "jni/tracing/worklist.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "analysis/engine/interpreter.hpp"
#include "analysis/models/runtime_model.hpp"
#include "jni/queries/class_resolver.hpp"
#include "jni/tracing/call_graph.hpp"
#include "jni/tracing/escape_analysis.hpp"
#include "jni/tracing/hook_results.hpp"
#include "jni/tracing/inlining_policy.hpp"
#include "jni/tracing/root_selection.hpp"
#include "jnisym/support/text.hpp"

namespace jnisym::machine {
namespace {

/// Computes the summary of each root, and adds as roots the functions on which a summary depends:
/// the callers that pass a name or a class, and the writers of the globals that hold one.
class Worklist {
public:
  Worklist(const Program& program, const XrefIndex& xrefs, std::span<const EntryPoint> entry_points,
           std::string_view file_name)
      : program_{program}, xrefs_{xrefs}, entry_points_{entry_points}, runtime_{file_name} {
    for (const EntryPoint& function : entry_points) {
      (function.is_native() ? globals_.natives : pending_).insert(function.address);
    }
  }

  [[nodiscard]] const FunctionSet& get_natives() const { return globals_.natives; }

  /// Runs the three epochs: with the file's data, after static initializers, and after JNI_OnLoad.
  JniAnalysis run(const RootSelection& roots, std::optional<std::uint64_t> load_hook,
                  const CallGraph& graph) {
    constexpr std::uint64_t max_fragment_size = 48;
    globals_.inline_candidates = roots.with_names;
    pending_.insert_range(roots.functions);
    for (const std::uint64_t root : roots.with_names) {
      // It may only return a name, or be a fragment that was outlined from its callers.
      if (program_.find_function(root).size <= max_fragment_size ||
          roots.with_packages.contains(root)) {
        add_callers(root);
      }
    }
    run_to_fixpoint();
    run_with_static_strings();
    if (load_hook) {
      run_after_load(*load_hook);
    }

    JniAnalysis analysis = export_analysis();
    for (const JniCallSite& call : analysis.calls) {
      if (analysis.roots.empty() || analysis.roots.back().address != call.get_root()) {
        analysis.roots.push_back(graph.describe_function(call.get_root()));
        analysis.roots.back().is_unused &= !analysis.lacks_context(call);
      }
    }
    for (const auto& [root, summary] : summaries_) {
      if (summary.limit) {
        analysis.incomplete.push_back({graph.describe_function(root), *summary.limit});
      }
    }
    return analysis;
  }

  /// The names, and pointers to names, that were read from the file but may be modified.
  [[nodiscard]] std::vector<std::uint64_t> find_modified_names() const {
    std::vector<std::uint64_t> addresses;
    for (const auto& [address, read] : interpreter_.get_data_log().reads) {
      if (interpreter_.get_data_log().may_be_modified(address, read)) {
        addresses.push_back(address);
      }
    }
    return addresses;
  }

private:
  [[nodiscard]] JniAnalysis export_analysis() const {
    JniAnalysis analysis = export_calls(summaries_, globals_, symbols_, program_.get_convention());
    analysis.entry_points.assign_range(entry_points_);
    return analysis;
  }

  void run_to_fixpoint() {
    constexpr unsigned max_round_count = 64;
    for (unsigned round = 0; round < max_round_count && !pending_.empty(); ++round) {
      std::vector<std::uint64_t> roots{pending_.begin(), pending_.end()};
      pending_.clear();
      std::ranges::stable_partition(roots, [&](std::uint64_t root) {
        return globals_.inline_candidates.contains(root) && !globals_.natives.contains(root);
      });
      for (const std::uint64_t root : roots) {
        summarize(root, strings_.memory);
        if (summaries_[root].has_unresolved_lookup && globals_.retried_roots.insert(root).second) {
          summarize(root, strings_.memory);
        }
      }
      for (const std::uint64_t root : roots) {
        if (summaries_[root].needs_callers && summaries_[root].passes_parameter) {
          globals_.context_dependent_functions.insert(root);
        }
        if (summaries_[root].needs_callers) {
          add_callers(root);
        }
      }
      add_dependencies();
    }
    for (const std::uint64_t root : std::exchange(pending_, {})) {
      summaries_[root].limit = summaries_[root].limit.value_or(AnalysisLimit::call_depth);
    }
  }

  /// Replaces the summary of `root`, and returns its return states.
  States summarize(std::uint64_t root, Memory memory) {
    const bool is_native = globals_.natives.contains(root);
    if (is_native) {
      globals_.proven_symbols.insert(
          symbols_.get_entry_value(root, program_.get_convention().argument_registers.front())
              .base);
    }
    model_.begin_root(root);
    Interpreter::Result result = interpreter_.run(root, std::move(memory));
    FunctionSummary summary = std::move(model_.get_summary());
    summary.limit = find_relevant_limit(result, summary);
    globals_.inlined_functions.insert_range(summary.inlined_functions);
    if (is_self_contained(result, summary) && !expanded_functions_.contains(root)) {
      globals_.inline_candidates.erase(root);
    }
    for (const State& state : result.return_states) {
      if (is_native || is_jni_version(state.get(CallingConvention::result))) {
        globals_.paths.on_continuation(state);
      }
    }
    // A resolved lookup stays valid, even if the new run skips it, as behind an initialized flag.
    std::vector<RecordedCall> calls = std::move(summaries_[root].calls);
    std::erase_if(calls, [](const RecordedCall& call) {
      return !call.class_operand || call.function == JniFunction::register_natives;
    });
    std::ranges::move(summary.calls, std::back_inserter(calls));
    summary.calls = std::move(calls);
    summaries_[root] = std::move(summary);
    return std::move(result.return_states);
  }

  /// A root that reaches a limit without any sign of JNI is a false positive of `select_roots`.
  [[nodiscard]] std::optional<AnalysisLimit> find_relevant_limit(
      const Interpreter::Result& result, const FunctionSummary& summary) const {
    using enum AnalysisLimit;
    const bool is_jni_code = summary.has_proven_call || globals_.natives.contains(summary.root);
    if (result.status == Interpreter::Status::out_of_fuel ||
        (result.status == Interpreter::Status::abandoned && is_jni_code)) {
      return result.limit == function_size ? function_size : step_count;
    }
    // The first two are recorded only for a callee that is known to make lookups.
    const bool is_relevant = result.limit == step_count || result.limit == call_depth ||
                             summary.has_unresolved_lookup ||
                             (result.limit < partition_count && summary.has_proven_call);
    return is_relevant ? result.limit : std::nullopt;
  }

  /// Whether inlining the root would show nothing new: it makes JNI calls, takes no name from its
  /// caller, and returns neither a name nor a class.
  [[nodiscard]] bool is_self_contained(const Interpreter::Result& result,
                                       const FunctionSummary& summary) const {
    return result.status == Interpreter::Status::finished && summary.has_proven_call &&
           !summary.needs_callers && !summary.may_affect_callers &&
           std::ranges::none_of(result.return_states, [&](const State& state) {
             const Value value = state.get(CallingConvention::result);
             return symbols_.is_address(value) || globals_.find_definition(value) != nullptr ||
                    symbols_.is(value, Origin::Kind::loaded);
           });
  }

  void add_dependencies() {
    std::set<Base> classes;
    for (const auto& [root, summary] : summaries_) {
      for (const RecordedCall& call : summary.calls) {
        const Value type = call.class_operand.value_or(Value{});
        const bool throws_global = call.function == JniFunction::throw_new &&
                                   symbols_.is(type, Origin::Kind::loaded) &&
                                   symbols_.get_origin(type).source.is_in_library();
        if (call.is_proven || throws_global ||
            (call.function != JniFunction::register_natives &&
             globals_.proven_symbols.contains(call.arguments[0].base))) {
          classes.insert(type.base);
        }
      }
    }
    for (const Base type : classes) {
      std::vector<std::uint64_t> addresses;
      std::set<Base> visited;
      add_sources(Value::from_base(type), addresses, visited, 0);
      for (const std::uint64_t address : addresses) {
        add_writers({address, 1});
      }
    }
    // A writer may refer only to the start of the struct that contains a name.
    constexpr std::uint64_t max_member_offset = 32;
    for (const auto& [address, read] : interpreter_.get_data_log().reads) {
      add_writers({address - max_member_offset, read.size + max_member_offset});
    }
  }

  /// Adds the callers that pass `value` in, and appends the addresses of the globals that hold it.
  void add_sources(Value value, std::vector<std::uint64_t>& addresses, std::set<Base>& visited,
                   unsigned depth) {
    constexpr unsigned max_depth = 5;
    for (const Value source : globals_.find_reaching_values(value, symbols_, addresses, depth)) {
      const Invocation* const definition = globals_.find_definition(source);
      const auto operand =
          definition == nullptr ? std::nullopt : find_result_source(definition->function);
      if (operand && depth + 1 < max_depth && visited.insert(source.base).second) {
        add_sources(definition->arguments.at(operand->position), addresses, visited, depth + 1);
      } else if (const auto parameter =
                     find_root_parameter(source, symbols_, program_.get_convention())) {
        if (!globals_.natives.contains(parameter->root)) {
          globals_.context_dependent_functions.insert(parameter->root);
        }
        add_callers(parameter->root);
      }
    }
  }

  /// A caller that has a summary gets a new one if `function` was no inline candidate before.
  void add_callers(std::uint64_t function) {
    if (globals_.natives.contains(function) || !expanded_functions_.insert(function).second) {
      return;
    }
    const bool is_new_candidate = globals_.inline_candidates.insert(function).second;
    for (const Xref& xref : xrefs_.find(function)) {
      if (xref.kind != Xref::Kind::offset &&
          (is_new_candidate || !summaries_.contains(xref.function))) {
        pending_.insert(xref.function);
      }
    }
  }

  void add_writers(AddressRange data) {
    if (!expanded_data_.emplace(data.start, data.size).second) {
      return;
    }
    for (const Xref& xref : xrefs_.find(data)) {
      if ((xref.kind == Xref::Kind::store || xref.kind == Xref::Kind::address) &&
          !summaries_.contains(xref.function)) {
        pending_.insert(xref.function);
      }
    }
  }

  /// Summarizes the initializers of the static strings that `readers` refer to, and adds them to
  /// it.
  void add_string_initializers(FunctionSet& readers) {
    for (const std::uint64_t initializer : find_string_initializers(program_, xrefs_, readers)) {
      if (!summaries_.contains(initializer)) {
        summarize(initializer, strings_.memory);
      }
      readers.insert(initializer);
    }
    for (const auto& [address, string] : globals_.static_strings.get_strings()) {
      if (string && string->guard) {
        globals_.inline_candidates.insert(string->initializer);  // It may return the string.
      }
    }
  }

  /// One static string may be initialized from another, so this takes several passes.
  void run_with_static_strings() {
    constexpr unsigned max_pass_count = 3;
    FunctionSet lookup_callers;
    for (const auto& [env, functions] : globals_.static_string_readers) {
      if (globals_.is_proven(Value::from_base(env))) {
        lookup_callers.insert_range(functions);
      }
    }
    FunctionSet readers = lookup_callers;
    for (unsigned pass = 0; pass < max_pass_count && !readers.empty(); ++pass) {
      const std::size_t reader_count = readers.size();
      const std::size_t string_count = strings_.count;
      add_string_initializers(readers);
      strings_ = find_immutable_strings(program_, xrefs_, globals_, readers, symbols_);
      if (strings_.count > string_count) {
        pending_ = strings_.users;
        std::ranges::copy_if(lookup_callers, std::inserter(pending_, pending_.end()),
                             [&](std::uint64_t function) { return summaries_.contains(function); });
        run_to_fixpoint();
      } else if (readers.size() == reader_count) {
        break;
      }
    }
    for (const std::uint64_t function : strings_.skipped_users) {
      if (lookup_callers.contains(function)) {
        summaries_[function].limit =
            summaries_[function].limit.value_or(AnalysisLimit::static_string_count);
      }
    }
  }

  /// A native may register others with what JNI_OnLoad stored in a global, as netty does with its
  /// package. So a root with an incomplete registration is summarized as the first call after it.
  void run_after_load(std::uint64_t hook) {
    if (std::ranges::none_of(summaries_, [&](const auto& entry) {
          return entry.first != hook &&
                 std::ranges::contains(entry.second.calls, JniFunction::register_natives,
                                       &RecordedCall::function);
        })) {
      return;
    }
    const JniAnalysis analysis = export_analysis();
    const ClassResolver resolver{analysis};
    FunctionSet roots;
    for (const JniCallSite& call : analysis.calls) {
      const auto* const array =
          call.function == JniFunction::register_natives
              ? analysis.find_value<jni_value::NativeMethodArray>(call.arguments[2])
              : nullptr;
      if (array != nullptr && call.get_root() != hook && !analysis.lacks_context(call) &&
          (call.confidence == Confidence::proven ||
           globals_.inline_candidates.contains(call.get_root())) &&
          (!array->registration.has_all_entries() ||
           resolver.resolve_class(call.arguments[1]).name.empty())) {
        roots.insert(call.get_root());
      }
    }
    if (const auto memory = roots.empty() ? std::nullopt : compute_memory_after_load(hook)) {
      for (const std::uint64_t root : roots) {
        summarize(root, *memory);
      }
    }
  }

  /// A global that the hook's code can write has the last value that it stored, although the paths
  /// on which loading fails do not store it. If it stored none, the global is still zero.
  std::optional<Memory> compute_memory_after_load(std::uint64_t hook) {
    States states = summarize(hook, strings_.memory);
    std::erase_if(states, [](const State& state) {
      const Value result = state.get(CallingConvention::result);
      return result.is_number() && !is_jni_version(result);
    });
    if (states.size() != 1) {
      return std::nullopt;
    }
    Memory& memory = states.front().memory;
    const FunctionSet& callees = summaries_[hook].inlined_functions;
    for (const Xref& xref : xrefs_.get_all()) {
      const Value address = Value::in_library(xref.target);
      if (xref.kind != Xref::Kind::store ||
          (xref.function != hook && !callees.contains(xref.function)) || memory.load(address, 8)) {
        continue;
      }
      const auto stores = globals_.stores.find({address.base, address.offset});
      const auto last = std::ranges::find_last_if(
          stores == globals_.stores.end() ? std::span<GlobalState::Store>{} : stores->second,
          [&](const GlobalState::Store& store) {
            return store.root == hook && !store.value.is_unknown();
          });
      if (!last.empty()) {
        memory.store(address, 8, last.front().value);
      } else if (program_.read_bytes(xref.target).substr(0, 8).find_first_not_of('\0') == npos &&
                 program_.get_image().pointer_at(xref.target) == nullptr) {
        memory.store(address, 8, Value::number(0));
      }
    }
    return std::move(memory);
  }

  const Program& program_;
  const XrefIndex& xrefs_;
  std::span<const EntryPoint> entry_points_;

  FunctionSet pending_;
  std::map<std::uint64_t, FunctionSummary> summaries_;  ///< By root.
  FunctionSet expanded_functions_;                      ///< Those whose callers were added.
  std::set<std::pair<std::uint64_t, std::uint64_t>> expanded_data_;  ///< Likewise for writers.
  ImmutableStrings strings_;

  SymbolTable symbols_;
  GlobalState globals_;
  RuntimeModel runtime_;
  JniModel model_{globals_};
  InliningPolicy policy_{globals_, model_};
  Interpreter interpreter_{program_, symbols_, runtime_, policy_, model_};
};

}  // namespace

TracingResult analyze_jni_calls(Program program, std::span<const EntryPoint> entry_points,
                                std::vector<std::uint64_t> global_functions,
                                std::string_view file_name) {
  const XrefIndex xrefs{program, {lookup_table_offsets, StaticStringRecorder::atexit_import}};
  for (const Xref& xref : xrefs.get_all()) {
    if (xref.kind == Xref::Kind::store) {
      program.mark_variable(xref.target);
    }
  }
  const CallGraph graph{program.get_image(), xrefs, entry_points, std::move(global_functions)};
  const auto hook = std::ranges::find(entry_points, "JNI_OnLoad", &EntryPoint::name);
  const auto load_hook = hook == entry_points.end() ? std::nullopt : std::optional{hook->address};
  Worklist worklist{program, xrefs, entry_points, file_name};
  RootSelection roots = select_roots(program, xrefs, worklist.get_natives());
  JniAnalysis analysis = worklist.run(roots, load_hook, graph);
  // A name in writable data is assumed to be constant. If that was wrong, the analysis restarts.
  if (const std::vector<std::uint64_t> addresses = worklist.find_modified_names();
      !addresses.empty()) {
    for (const std::uint64_t address : addresses) {
      program.mark_variable(address);
    }
    analysis = Worklist{program, xrefs, entry_points, file_name}.run(roots, load_hook, graph);
  }
  return {std::move(analysis), std::move(roots.strings),
          load_hook ? find_hook_results(program, *load_hook) : std::vector<std::int32_t>{},
          !xrefs.find(get_table_offset(JniFunction::register_natives)).empty()};
}

}  // namespace jnisym::machine
