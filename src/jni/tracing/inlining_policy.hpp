#pragma once

#include <map>

#include "jni/tracing/jni_model.hpp"

namespace jnisym::machine {

/// Inlines the callees that are known to use JNI, or that get an argument which is relevant to it.
/// Inlining all would take as long as running the library.
class InliningPolicy final : public ExplorationPolicy {
public:
  /// Borrows both.
  InliningPolicy(const GlobalState& globals, const JniModel& model)
      : globals_{&globals}, model_{&model} {}

  bool should_inline(const Call& call) override;
  [[nodiscard]] bool requires_context(std::uint64_t function) const override {
    return globals_->context_dependent_functions.contains(function);
  }
  [[nodiscard]] std::size_t get_progress_count() const override {
    return model_->get_progress_count();
  }

private:
  [[nodiscard]] bool is_jni_relevant(const Evaluator& evaluator, Value value,
                                     bool may_dereference) const;

  const GlobalState* globals_;
  const JniModel* model_;
  std::map<std::uint64_t, std::uint64_t> inlined_sizes_;  ///< The total for each large callee.
};

}  // namespace jnisym::machine
