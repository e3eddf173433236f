#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace jnisym {

/// Runs tasks, which may add more, on all cores. The newest task runs first, so an open archive
/// is finished before the next is opened. Threads start only when there is work to share, and if
/// none can start the caller does everything.
///
/// Without it, `natives` on Spark's jars takes 1.9 times as long on two cores. TBB would do the
/// same, but takes longer to start than a whole call of jnisym.
class TaskPool {
public:
  using Task = std::function<void()>;

  /// Starting a thread costs as much as reading about this many bytes.
  static constexpr std::uint64_t worth_sharing = std::uint64_t{1} << 17U;

  /// Queues `tasks` ahead of those that wait, in the order given. `bytes` is roughly what they
  /// read.
  void add(std::vector<Task> tasks, std::uint64_t bytes = worth_sharing);

  /// Works until no task is left, calling `between_tasks` on this thread after each one that it
  /// runs. Rethrows the first exception that left a task. Call it once.
  void run(const std::function<void()>& between_tasks = {});

private:
  void work(const std::function<void()>& between_tasks);
  void start_helpers();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Task> waiting_;
  std::size_t running_ = 0;
  std::uint64_t bytes_ = 0;
  bool out_of_threads_ = false;
  std::exception_ptr failure_;
  std::vector<std::thread> helpers_;  ///< Apple's C++ library may lack std::jthread.
};

/// Why some pool could not start a thread, unless that was a resource limit. Zero if none failed.
[[nodiscard]] std::error_code get_thread_start_error();

/// Told now and then how many items are done, on the thread that started the work. May be empty.
using ProgressReport = std::function<void(std::uint64_t done)>;

/// The results of `make(0)` to `make(count - 1)`, in that order, made on all cores. If some
/// throw, the exception is that of the first in that order.
template <typename Make>
auto make_in_parallel(std::size_t count, const Make& make, const ProgressReport& progress) {
  std::vector<decltype(make(count))> results(count);
  std::vector<std::exception_ptr> failures(count);
  std::atomic<std::uint64_t> done = 0;
  std::vector<TaskPool::Task> tasks;
  tasks.reserve(count);
  for (std::size_t at = 0; at < count; ++at) {
    tasks.emplace_back([&, at] {
      try {
        results[at] = make(at);
      } catch (...) {
        failures[at] = std::current_exception();
      }
      ++done;
    });
  }
  TaskPool pool;
  pool.add(std::move(tasks));
  pool.run([&] {
    if (progress) {
      progress(done);
    }
  });
  for (const std::exception_ptr& failure : failures) {
    if (failure) {
      std::rethrow_exception(failure);
    }
  }
  return results;
}

}  // namespace jnisym
