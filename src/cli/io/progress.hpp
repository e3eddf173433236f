#pragma once

#include <chrono>
#include <cstdint>
#include <string_view>

#include "support/system/task_pool.hpp"

namespace jnisym::cli {

/// A line on a terminal that counts what is read once work has taken a second, and is wiped at the
/// end.
class Progress {
public:
  /// `things` is what is counted: "files".
  explicit Progress(std::string_view things) : things_{things} {}
  Progress(const Progress&) = delete;
  Progress(Progress&&) = delete;
  Progress& operator=(const Progress&) = delete;
  Progress& operator=(Progress&&) = delete;
  ~Progress();

  /// Borrows this object.
  [[nodiscard]] ProgressReport report() {
    return [this](std::uint64_t done) { update(done); };
  }

private:
  void update(std::uint64_t done);

  std::string_view things_;
  std::chrono::steady_clock::time_point next_ =
      std::chrono::steady_clock::now() + std::chrono::seconds{1};
  bool is_shown_ = false;
};

}  // namespace jnisym::cli
