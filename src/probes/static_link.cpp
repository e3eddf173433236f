// Exits 0 if threads, condition variables, exceptions and libdeflate work with the link flags.

#include <condition_variable>
#include <mutex>
#include <stdexcept>
#include <thread>

#include <libdeflate.h>

int main() {
  std::mutex mutex;
  std::condition_variable changed;
  bool has_run = false;
  std::unique_lock lock{mutex};
  std::thread worker{[&] {
    const std::scoped_lock worker_lock{mutex};
    try {
      throw std::runtime_error{"probe"};
    } catch (const std::runtime_error&) {
      has_run = true;
    }
    changed.notify_all();
  }};
  changed.wait(lock, [&] { return has_run; });
  worker.join();
  return libdeflate_alloc_decompressor() == nullptr ? 1 : 0;
}
