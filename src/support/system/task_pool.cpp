#include "support/system/task_pool.hpp"

#include <iterator>
#include <system_error>
#include <utility>

#include "support/system/os.hpp"

namespace jnisym {
namespace {

/// A thread's stack and malloc arena take up to 136 MiB of address space, which the work may need.
std::size_t most_threads() {
  constexpr std::uint64_t space_per_thread = std::uint64_t{256} << 20U;
  const std::uint64_t cores = os::usable_cores();
  const auto limit = os::address_space_limit();
  return static_cast<std::size_t>(limit ? std::min(cores, *limit / space_per_thread) : cores);
}

std::atomic<int> thread_start_errno = 0;

}  // namespace

std::error_code get_thread_start_error() {
  return {thread_start_errno, std::generic_category()};
}

void TaskPool::add(std::vector<Task> tasks, std::uint64_t bytes) {
  const std::scoped_lock lock{mutex_};
  bytes_ += bytes;
  waiting_.insert(waiting_.end(), std::make_move_iterator(tasks.rbegin()),
                  std::make_move_iterator(tasks.rend()));
  if (running_ > 0) {
    start_helpers();
  }
  changed_.notify_all();
}

void TaskPool::run(const std::function<void()>& between_tasks) {
  work(between_tasks);
  for (std::thread& helper : helpers_) {
    helper.join();
  }
  if (failure_) {
    std::rethrow_exception(failure_);
  }
}

void TaskPool::work(const std::function<void()>& between_tasks) {
  std::unique_lock lock{mutex_};
  while (true) {
    changed_.wait(lock, [&] { return !waiting_.empty() || running_ == 0; });
    if (waiting_.empty()) {
      return;
    }
    Task task = std::move(waiting_.back());
    waiting_.pop_back();
    ++running_;
    start_helpers();
    lock.unlock();
    std::exception_ptr failure;
    try {
      std::exchange(task, nullptr)();
      if (between_tasks) {
        between_tasks();
      }
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    failure_ = failure_ ? failure_ : failure;
    if (--running_ == 0) {
      changed_.notify_all();
    }
  }
}

void TaskPool::start_helpers() {
  static const std::size_t most = most_threads();
  try {
    while (!out_of_threads_ && bytes_ >= worth_sharing &&
           helpers_.size() + 1 < std::min(most, running_ + waiting_.size())) {
      helpers_.emplace_back([this] { work({}); });
    }
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::resource_unavailable_try_again) {
      thread_start_errno = error.code().value();
    }
    out_of_threads_ = true;
  }
}

}  // namespace jnisym
