#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <thread>

#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include "support/system/os.hpp"

namespace jnisym::os {
namespace {

constexpr std::array ending_signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT};

}  // namespace

long process_id() {
  return ::getpid();
}

unsigned usable_cores() {
#ifdef CPU_COUNT
  cpu_set_t allowed;
  if (::sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
    return static_cast<unsigned>(CPU_COUNT(&allowed));
  }
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

std::optional<std::uint64_t> address_space_limit() {
  rlimit limit{};
  const bool is_set = ::getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
  return is_set ? std::optional<std::uint64_t>{limit.rlim_cur} : std::nullopt;
}

std::string_view environment(const char* name) {
  const char* const value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets any.
  return value == nullptr ? "" : value;
}

struct HeldSignals::Mask {
  sigset_t signals;
};

HeldSignals::HeldSignals() : previous_{std::make_unique<Mask>()} {
  sigset_t held;
  sigemptyset(&held);
  for (const int signal : ending_signals) {
    sigaddset(&held, signal);
  }
  ::pthread_sigmask(SIG_BLOCK, &held, &previous_->signals);
}

HeldSignals::~HeldSignals() {
  ::pthread_sigmask(SIG_SETMASK, &previous_->signals, nullptr);
}

bool HeldSignals::interrupted() const {
  sigset_t pending;
  sigpending(&pending);
  return std::ranges::any_of(ending_signals, [&](int signal) {
    struct sigaction action{};
    ::sigaction(signal, nullptr, &action);
    return sigismember(&pending, signal) == 1 && sigismember(&previous_->signals, signal) == 0 &&
           action.sa_handler != SIG_IGN;
  });
}

void report_size_limit_as_error() {
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
}

}  // namespace jnisym::os
