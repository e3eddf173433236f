#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/engine/call.hpp"
#include "jni/model/jni_function.hpp"

namespace jnisym::machine {

/// Tracks the order of the JNI calls on each path, in `State::checker_state`. It finds overloads,
/// and optional lookups:
///
///   id = GetMethodID(type, "newer", "()V");  if (!id) ExceptionClear();
///
/// The exception must be cleared by the next call. The path must then neither throw nor call
/// another library, and must reach another lookup, or the end of a native or of a successful hook.
class PathChecker {
public:
  /// Identifies one evaluation of one lookup.
  enum class LookupId : std::uint32_t {};

  /// `may_be_for_exception` is for a lookup that may only serve to throw one.
  [[nodiscard]] LookupId on_lookup(State& state, Value result, bool may_be_for_exception);
  /// For each external call, before `on_lookup`. `function` is empty unless it may be one of JNI.
  void on_call(const Call& call, std::optional<JniFunction> function);
  /// For a state that reaches another lookup, or returns from a native or a successful hook.
  void on_continuation(const State& state);
  /// Returns whether every path to `state` has already looked up this method.
  [[nodiscard]] bool add_method(State& state, Value type, const std::string& name);

  [[nodiscard]] bool is_optional(LookupId id) const {
    const Outcome& outcome = outcomes_.at(std::to_underlying(id));
    return outcome.continues && !outcome.is_required;
  }

private:
  struct Outcome {
    Value result;
    bool continues = false;    ///< On some path, after its exception was cleared.
    bool is_required = false;  ///< Some path reports its failure, or uses its result untested.
  };

  [[nodiscard]] Outcome& get_outcome(LookupId id) { return outcomes_.at(std::to_underlying(id)); }

  std::vector<Outcome> outcomes_;
  std::map<std::pair<Base, std::string>, std::size_t> method_indexes_;
};

}  // namespace jnisym::machine
