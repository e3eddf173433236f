#pragma once

#include <map>
#include <string>

#include "jni/tracing/global_state.hpp"

namespace jnisym::machine {

[[nodiscard]] constexpr bool is_jni_version(Value value) {
  return value.is_number() && value.offset >= 0x00010001 && value.offset < 0x01000000;
}

/// Models the JNI functions for the interpreter, and records their calls in a FunctionSummary.
class JniModel : public Checker {
public:
  /// Borrows `globals`.
  explicit JniModel(GlobalState& globals) : globals_{&globals} {}

  /// Starts a new summary.
  void begin_root(std::uint64_t root);
  [[nodiscard]] FunctionSummary& get_summary() { return summary_; }
  [[nodiscard]] std::size_t get_progress_count() const { return progress_count_; }

  std::optional<Value> evaluate_call(const Call& call) override;
  void on_opaque_call(const Call& call, Value result) override;
  void on_inline(std::uint64_t function) override;
  void on_store(Value address, Value value) override;

protected:
  /// The JNIEnv of the last call that had a `RecordedCall::class_operand`.
  [[nodiscard]] Value get_last_env() const { return last_env_; }

private:
  /// Records and evaluates a call of `function`. `call` gives the state and the address.
  std::optional<Value> invoke(const Call& call, JniFunction function, std::vector<Value> arguments);
  std::optional<Value> evaluate_known_helper(const Call& call);

  // Each returns the result, or nothing if the call is to be opaque.
  std::optional<Value> evaluate_find_class(const Call& call, RecordedCall& record);
  std::optional<Value> evaluate_member_lookup(const Call& call, RecordedCall& record);
  std::optional<Value> evaluate_registration(const Call& call, RecordedCall& record);
  std::optional<Value> evaluate_object_call(const Call& call, RecordedCall& record);

  /// `key` distinguishes the iterations of a loop that make progress from those that repeat.
  void set_class_operand(RecordedCall& record, Value type, const std::string& key);
  [[nodiscard]] std::optional<jni_value::String> read_name(const Call& call, Value address);
  [[nodiscard]] Value find_failed_result(const State& state) const;
  [[nodiscard]] Value define_result(const Call& call, const Invocation& invocation);

  GlobalState* globals_;
  FunctionSummary summary_;
  std::map<std::string, Value> classes_;  ///< By name, so that a join preserves a class.
  std::map<std::pair<std::uint64_t, std::string>, unsigned> repeat_counts_;  ///< For this root.
  std::size_t progress_count_ = 0;
  std::uint64_t entry_count_ = 0;  ///< Of all RegisterNatives calls.
  Value last_env_;
};

}  // namespace jnisym::machine
