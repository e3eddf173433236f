#include "codes/thread_state.hpp"

#include <algorithm>
#include <bit>

#include "codes/tables/state_rows.hpp"

namespace jnisym {
namespace {

using Bits = std::uint64_t;

consteval Bits value_of(std::span<const Constant> constants, std::string_view stem) {
  return static_cast<Bits>(std::ranges::find(constants, stem, &Constant::stem)->value);
}

consteval Bits flag(std::string_view stem) {
  return value_of(rows::thread_state, stem);
}

constexpr Bits alive = flag("ALIVE");
constexpr Bits waiting = flag("WAITING");
constexpr Bits activities = flag("RUNNABLE") | flag("BLOCKED_ON_MONITOR_ENTER") | waiting;
constexpr Bits durations = flag("WAITING_INDEFINITELY") | flag("WAITING_WITH_TIMEOUT");
constexpr Bits reasons = flag("IN_OBJECT_WAIT") | flag("PARKED") | flag("SLEEPING");
constexpr Bits conditions = flag("SUSPENDED") | flag("INTERRUPTED") | flag("IN_NATIVE");
constexpr Bits defined = alive | flag("TERMINATED") | activities | durations | reasons |
                         conditions | flag("VENDOR_1") | flag("VENDOR_2") | flag("VENDOR_3");

/// If any bit of `when` is set, between `least` and `most` bits of `among` must be.
struct Rule {
  Bits when;
  Bits among;
  int least;
  int most;
  std::string_view text;
};

constexpr auto rules = std::to_array<Rule>({
    {alive, flag("TERMINATED"), 0, 0, "ALIVE and TERMINATED exclude each other"},
    {activities, alive, 1, 1, "RUNNABLE, BLOCKED_ON_MONITOR_ENTER and WAITING each need ALIVE"},
    {durations, waiting, 1, 1, "WAITING_INDEFINITELY and WAITING_WITH_TIMEOUT each need WAITING"},
    {reasons, waiting, 1, 1, "IN_OBJECT_WAIT, PARKED and SLEEPING each need WAITING"},
    {conditions, alive, 1, 1, "SUSPENDED, INTERRUPTED and IN_NATIVE each need ALIVE"},
    {alive, activities, 1, 1,
     "ALIVE needs exactly one of RUNNABLE, BLOCKED_ON_MONITOR_ENTER and WAITING"},
    {waiting, durations, 1, 1,
     "WAITING needs exactly one of WAITING_INDEFINITELY and WAITING_WITH_TIMEOUT"},
    {reasons, reasons, 1, 1, "IN_OBJECT_WAIT, PARKED and SLEEPING exclude each other"},
    {flag("SLEEPING"), flag("WAITING_WITH_TIMEOUT"), 1, 1, "SLEEPING needs WAITING_WITH_TIMEOUT"},
    {~defined, ~defined, 0, 0, "reserved bits must be clear"},
});

}  // namespace

std::optional<std::string_view> java_thread_state(std::int64_t state) {
  const Bits masked = static_cast<Bits>(state) & value_of(rows::java_lang_thread_state, "MASK");
  for (const Constant& constant : rows::java_lang_thread_state) {
    if (static_cast<Bits>(constant.value) == masked && !constant.is_alias) {
      return constant.stem;
    }
  }
  return std::nullopt;
}

std::optional<std::string_view> broken_thread_state_rule(std::int64_t state) {
  const auto bits = static_cast<Bits>(state);
  for (const Rule& rule : rules) {
    if ((bits & rule.when) != 0) {
      const int count = std::popcount(bits & rule.among);
      if (count < rule.least || count > rule.most) {
        return rule.text;
      }
    }
  }
  return std::nullopt;
}

}  // namespace jnisym
