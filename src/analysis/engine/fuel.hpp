#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace jnisym::machine {

/// Limits the interpreter's work, in steps of about one operation.
///
/// Most inlined code is irrelevant, as when a name is passed to a logger. So besides the limits for
/// a root and for the library, each frame has a limit on idle steps, which are steps without
/// progress. A callee gets only part of its caller's remainder, so it is the callee that is
/// abandoned, and the caller continues.
class Fuel {
public:
  explicit Fuel(std::uint64_t library_size) : library_steps_{40'000'000 + 4 * library_size} {}

  void begin_root() {
    root_steps_ = 4'000'000;
    idle_steps_ = {root_idle_limit};
  }

  /// Returns whether the callee has enough steps for a failure to be attributed to it.
  bool push_frame(bool is_required) {
    const std::uint64_t available = idle_steps_.back();
    idle_steps_.push_back(
        std::min(callee_idle_limit, available - available / (is_required ? 32 : 2)));
    return idle_steps_.back() >= 3'000;
  }
  void pop_frame() { idle_steps_.pop_back(); }

  /// For work such as lifting, which does not count as idle steps.
  void consume_overhead(std::uint64_t steps) {
    library_steps_ -= std::min(library_steps_, steps);
    root_steps_ -= std::min(root_steps_, steps);
  }

  /// A new `progress_count` resets the idle limits. False if the innermost frame must stop.
  bool consume(std::uint64_t steps, std::size_t progress_count) {
    consume_overhead(steps);
    if (progress_count != progress_count_) {
      progress_count_ = progress_count;
      std::ranges::fill(idle_steps_, callee_idle_limit);
      idle_steps_.front() = root_idle_limit;
    }
    for (std::uint64_t& remaining : idle_steps_) {
      remaining -= std::min(remaining, steps);
    }
    return !is_exhausted() && !is_at_idle_limit();
  }

  [[nodiscard]] bool is_exhausted() const { return root_steps_ == 0 || library_steps_ == 0; }
  [[nodiscard]] bool is_at_idle_limit() const { return idle_steps_.back() == 0; }

private:
  static constexpr std::uint64_t root_idle_limit = 200'000;
  static constexpr std::uint64_t callee_idle_limit = 24'000;

  // The remaining steps.
  std::uint64_t library_steps_;
  std::uint64_t root_steps_ = 0;
  std::vector<std::uint64_t> idle_steps_;  ///< By frame, the root's first.
  std::size_t progress_count_ = 0;
};

}  // namespace jnisym::machine
