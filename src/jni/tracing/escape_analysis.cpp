#include "jni/tracing/escape_analysis.hpp"

#include <algorithm>

#include "analysis/engine/interpreter.hpp"
#include "analysis/models/runtime_model.hpp"
#include "jni/tracing/inlining_policy.hpp"

namespace jnisym::machine {
namespace {

/// A string with more users than this is assumed to be modified.
constexpr std::size_t max_user_count = 256;

/// The functions that refer to `targets`, up to one more than `max_user_count`.
FunctionSet find_users(const XrefIndex& xrefs, AddressRange targets) {
  FunctionSet users;
  for (const Xref& xref : xrefs.find(targets)) {
    if (users.insert(xref.function).second && users.size() > max_user_count) {
      break;
    }
  }
  return users;
}

bool intersects(const FunctionSet& small_set, const FunctionSet& large_set) {
  return std::ranges::any_of(small_set,
                             [&](std::uint64_t function) { return large_set.contains(function); });
}

struct StringCandidate {
  StaticString string;
  FunctionSet users;
  bool is_mutable = false;
};

/// Sets `is_mutable`, and adds the functions that get a string from a call to its `users`.
class EscapeAnalysis final : public JniModel {
public:
  EscapeAnalysis(std::span<StringCandidate> candidates, const Program& program,
                 const XrefIndex& xrefs, GlobalState& globals, SymbolTable& symbols)
      : JniModel{globals},
        candidates_{candidates},
        program_{program},
        xrefs_{xrefs},
        scratch_{globals},
        symbols_{symbols} {}

  void run() {
    State initial;
    const Evaluator evaluator{program_, symbols_, initial};
    FunctionSet worklist;
    for (StringCandidate& candidate : candidates_) {
      candidate.string.initialize(evaluator);
      by_address_.emplace(candidate.string.address, &candidate);
      if (const Value data = candidate.string.get_object(evaluator).get_data();
          data.is_symbolic()) {
        by_allocation_.emplace(data.base, &candidate);
      }
      replace_initializer_by_caller(candidate);
      worklist.insert_range(candidate.users);
    }
    check_pointers_in_data();
    const RuntimeModel runtime;
    InliningPolicy policy{scratch_, *this};
    Interpreter interpreter{program_, symbols_, runtime, policy, *this};
    while (!worklist.empty()) {
      const std::uint64_t user = worklist.extract(worklist.begin()).value();
      begin_root(user);
      Interpreter::Result result = interpreter.run(user, initial.memory);
      for (StringCandidate& candidate : candidates_) {
        if (candidate.users.contains(user) && !candidate.is_mutable) {
          worklist.merge(check_return_states(candidate, user, result));
        }
      }
    }
  }

  /// The JNI functions without a model only read their string arguments.
  std::optional<Value> evaluate_call(const Call& call) override {
    const auto result = JniModel::evaluate_call(call);
    const bool is_jni = call.import.empty() && call.get_argument(0).is_symbol() &&
                        get_last_env() == call.get_argument(0);
    return result || !is_jni ? result : symbols_.make({Origin::Kind::result});
  }

  /// The callee may dereference any pointer in memory, as a thread or a std::function does.
  void on_opaque_call(const Call& call, Value /*result*/) override {
    for (unsigned position = 0; position < program_.get_convention().argument_register_count;
         ++position) {
      record_write(call.get_argument(position));
    }
    call.evaluator.get_state().memory.for_each_value([&](Value value) { record_escape(value); });
  }

  void on_store(Value address, Value value) override {
    record_escape(value);
    if (address.is_inexact) {
      record_write(address);
    }
  }

private:
  /// The initializer may modify a string too. GCC's unoptimized one depends on its arguments.
  void replace_initializer_by_caller(StringCandidate& candidate) {
    const std::uint64_t initializer = candidate.string.initializer;
    if (const FunctionSet callers = find_users(xrefs_, {initializer, 1});
        !candidate.string.guard && callers.size() == 1) {
      scratch_.inline_candidates.insert(initializer);
      candidate.users.erase(initializer);
      candidate.users.insert(*callers.begin());
    }
  }

  /// The users of a read-only pointer that is loaded directly, as from the GOT, are known. Those of
  /// any other pointer, such as one in a table, are not.
  void check_pointers_in_data() {
    for (const Pointer& pointer : program_.get_image().pointers) {
      if (!pointer.is_import && by_address_.contains(pointer.target)) {
        const std::span<const Xref> uses = xrefs_.find(pointer.address);
        if (uses.empty() ||
            std::ranges::count(uses, Xref::Kind::load, &Xref::kind) < std::ssize(uses) ||
            program_.get_image().writable.contains(pointer.address)) {
          record_escape(Value::in_library(pointer.target));
        }
      }
    }
  }

  void record_escape(Value value) {
    if (const auto entry = by_address_.find(value.offset);
        value.is_in_library() && entry != by_address_.end()) {
      entry->second->is_mutable = true;
    }
  }

  /// For a write that may not be visible in the return states.
  void record_write(Value pointer) {
    if (const auto entry = by_allocation_.find(pointer.base); entry != by_allocation_.end()) {
      entry->second->is_mutable = true;
    }
    if (pointer.base == Base::library && pointer.is_inexact &&
        program_.get_image().writable.contains(pointer.offset)) {
      for (StringCandidate& candidate : candidates_) {
        candidate.is_mutable |= candidate.users.contains(get_summary().root);
      }
    }
  }

  /// Returns the callers that become users because `user` returns the string.
  FunctionSet check_return_states(StringCandidate& candidate, std::uint64_t user,
                                  Interpreter::Result& result) {
    FunctionSet new_users;
    candidate.is_mutable = result.status != Interpreter::Status::finished;
    for (State& state : result.return_states) {
      candidate.is_mutable |=
          candidate.string.get_object({program_, symbols_, state}).read_text() !=
          candidate.string.text;
      if (state.get(CallingConvention::result) == Value::in_library(candidate.string.address)) {
        new_users = find_users(xrefs_, {user, 1});
      }
    }
    std::erase_if(new_users,
                  [&](std::uint64_t caller) { return !candidate.users.insert(caller).second; });
    candidate.is_mutable |= candidate.users.size() > max_user_count;
    if (!new_users.empty()) {
      scratch_.inline_candidates.insert(user);
    }
    return new_users;
  }

  std::span<StringCandidate> candidates_;
  const Program& program_;
  const XrefIndex& xrefs_;
  GlobalState& scratch_;
  SymbolTable& symbols_;
  std::map<std::uint64_t, StringCandidate*> by_address_;
  std::map<Base, StringCandidate*> by_allocation_;
};

}  // namespace

FunctionSet find_string_initializers(const Program& program, const XrefIndex& xrefs,
                                     const FunctionSet& readers) {
  // One that a reader calls may return a local static.
  FunctionSet initializers;
  FunctionSet other_atexit_callers;
  for (const Xref& call : xrefs.find(XrefIndex::import_target)) {
    (intersects(find_users(xrefs, {call.function, 1}), readers) ? initializers
                                                                : other_atexit_callers)
        .insert(call.function);
  }
  // Any other takes an address in the string's first three words, and a reader refers to one.
  constexpr std::uint64_t max_distance = 16;
  std::map<std::uint64_t, FunctionSet> by_address;
  for (const AddressRange& data : program.get_image().writable.ranges()) {
    for (const Xref& xref : xrefs.find(data)) {
      if (xref.kind == Xref::Kind::address && other_atexit_callers.contains(xref.function)) {
        by_address[xref.target].insert(xref.function);
      }
    }
  }
  for (auto& [address, functions] : by_address) {
    // Every call of __cxa_atexit gets __dso_handle, which points to itself.
    const Pointer* const pointer = program.get_image().pointer_at(address);
    const bool is_dso_handle =
        pointer != nullptr && !pointer->is_import && pointer->target == address;
    if (!is_dso_handle &&
        intersects(find_users(xrefs, {address - max_distance, 2 * max_distance + 1}), readers)) {
      initializers.merge(functions);
    }
  }
  return initializers;
}

ImmutableStrings find_immutable_strings(const Program& program, const XrefIndex& xrefs,
                                        const GlobalState& globals, const FunctionSet& readers,
                                        SymbolTable& symbols) {
  constexpr std::size_t max_string_count = 256;  // Each adds to the cost of every state.
  ImmutableStrings result;
  std::vector<StringCandidate> candidates;
  for (const auto& [address, string] : globals.static_strings.get_strings()) {
    FunctionSet users = string ? find_users(xrefs, string->get_range()) : FunctionSet{};
    if (string && intersects(users, readers) && candidates.size() < max_string_count) {
      candidates.push_back({*string, std::move(users)});
    } else if (intersects(users, readers)) {
      result.skipped_users.merge(users);
    }
  }
  if (!candidates.empty()) {
    GlobalState scratch{.inline_candidates = globals.inline_candidates};
    EscapeAnalysis{candidates, program, xrefs, scratch, symbols}.run();
  }
  State state;
  for (StringCandidate& candidate : candidates) {
    if (!candidate.is_mutable) {
      candidate.string.initialize({program, symbols, state});
      result.users.merge(find_users(xrefs, candidate.string.get_range()));
      result.users.merge(candidate.users);
      ++result.count;
    }
  }
  result.memory = std::move(state.memory);
  return result;
}

}  // namespace jnisym::machine
