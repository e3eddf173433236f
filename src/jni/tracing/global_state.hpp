#pragma once

#include <map>
#include <set>
#include <unordered_map>
#include <vector>

#include "ir/xrefs.hpp"
#include "jni/model/call_site.hpp"
#include "jni/tracing/path_checker.hpp"
#include "jni/tracing/static_strings.hpp"

namespace jnisym::machine {

/// A JNI function and its arguments, in the interpreter's terms. A class is still a symbol here,
/// because the function that defines it may be analysed later.
struct Invocation {
  JniFunction function;
  std::vector<Value> arguments;
  /// By position, the strings and tables that arguments pointed to at the time of the call.
  std::vector<std::pair<unsigned, JniValue>> pointees{};
};

/// The source of a JniCallSite.
struct RecordedCall : Invocation {
  std::uint64_t address = 0;
  std::vector<std::uint64_t> call_stack{};
  Value result{};
  /// Set for a registration, a lookup with known strings, and any other use of a class.
  std::optional<Value> class_operand{};
  bool is_proven = false;  ///< By its strings alone.

  Value failed_result{};
  bool is_overload = false;
  std::optional<PathChecker::LookupId> lookup_id{};
  std::vector<PathConstraint> constraints{};
};

/// The result of interpreting one root with unknown arguments.
struct FunctionSummary {
  std::uint64_t root = 0;
  std::vector<RecordedCall> calls{};
  FunctionSet inlined_functions{};
  std::optional<AnalysisLimit> limit{};  ///< If one may have hidden a lookup or registration.
  bool has_proven_call = false;
  bool needs_callers = false;     ///< A name or a registration is incomplete, and callers may help.
  bool passes_parameter = false;  ///< What is missing comes from a parameter of the root.
  bool has_unresolved_lookup = false;  ///< A name is unknown and does not come from a caller.
  /// It has an unknown or computed name or a table, or it stores a class or an address.
  bool may_affect_callers = false;
};

/// The flow-insensitive facts that all roots of a library share. They only grow, except for
/// `inline_candidates`.
struct GlobalState {
  struct Store {
    Value value;
    std::uint64_t root;
  };
  struct Definition : Invocation {
    bool is_modelled;  ///< The result is a class, an id or an object that the queries can resolve.
  };

  FunctionSet natives{};  ///< The exported ones.
  /// The functions that are inlined whatever their arguments.
  FunctionSet inline_candidates{};
  FunctionSet context_dependent_functions{};  ///< A name, table or class comes from a caller.
  FunctionSet inlined_functions{};
  /// The roots with an unresolved lookup, in which calls that may return a string are inlined.
  FunctionSet retried_roots{};

  std::unordered_map<Base, Definition> definitions{};  ///< By the symbol of the result.
  /// By the base and offset of a location outside the stack.
  std::map<std::pair<Base, std::uint64_t>, std::vector<Store>> stores{};
  std::set<Base> proven_symbols{};  ///< Those that are a JNIEnv or a class.
  /// By JNIEnv, the call stacks of calls with a name that is unknown or in writable data.
  std::map<Base, FunctionSet> static_string_readers{};
  PathChecker paths{};
  StaticStringRecorder static_strings{};

  void mark_proven(std::initializer_list<Value> values) {
    for (const Value value : values) {
      if (value.is_symbolic()) {
        proven_symbols.insert(value.base);
      }
    }
  }
  [[nodiscard]] bool is_proven(Value value) const {
    return value.is_symbol() && proven_symbols.contains(value.base);
  }
  /// The call that returned `value`, if its result is modelled.
  [[nodiscard]] const Invocation* find_definition(Value value) const {
    const auto entry = value.is_symbol() ? definitions.find(value.base) : definitions.end();
    return entry != definitions.end() && entry->second.is_modelled ? &entry->second : nullptr;
  }
  [[nodiscard]] bool is_found_class(Value value) const {
    return find_definition(value) != nullptr &&
           find_definition(value)->function == JniFunction::find_class;
  }

  /// The values that `value` may be, with loads replaced by the stored values. Appends the
  /// addresses of the globals that it reads to `globals`.
  [[nodiscard]] std::vector<Value> find_reaching_values(Value value, const SymbolTable& symbols,
                                                        std::vector<std::uint64_t>& globals,
                                                        unsigned depth = 0) const;
};

/// Whether `value` is an argument of the root, or was loaded through one.
[[nodiscard]] bool comes_from_caller(Value value, const SymbolTable& symbols);

/// Converts the calls of `summaries` to the values that the queries read. Fills `calls`, `values`
/// and `inlined_functions`.
[[nodiscard]] JniAnalysis export_calls(const std::map<std::uint64_t, FunctionSummary>& summaries,
                                       const GlobalState& globals, const SymbolTable& symbols,
                                       const CallingConvention& convention);

}  // namespace jnisym::machine
