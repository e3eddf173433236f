#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace jnisym {

/// The java.lang.Thread.State, such as "BLOCKED", if JVMTI defines one for these bits.
[[nodiscard]] std::optional<std::string_view> java_thread_state(std::int64_t state);

/// The first rule of GetThreadState that these bits break. Real VMs do break them: JDK 21 reports
/// a suspended, sleeping virtual thread as both RUNNABLE and WAITING.
[[nodiscard]] std::optional<std::string_view> broken_thread_state_rule(std::int64_t state);

}  // namespace jnisym
