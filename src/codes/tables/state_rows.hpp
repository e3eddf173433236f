#pragma once

#include <array>

#include "codes/tables/rows.hpp"

// The states of threads, classes and the VM.

namespace jnisym::rows {

// clang-format off
inline constexpr auto thread_state = std::to_array<Constant>({
    {0x1, "ALIVE", "It has started and not ended."},
    {0x2, "TERMINATED", "It has ended."},
    {0x4, "RUNNABLE", "It is running, or could be."},
    {0x10, "WAITING_INDEFINITELY", "Its wait has no time limit."},
    {0x20, "WAITING_WITH_TIMEOUT", "Its wait has a time limit."},
    {0x40, "SLEEPING", "It is in Thread.sleep."},
    {0x80, "WAITING", "It is in a wait, park or sleep."},
    {0x100, "IN_OBJECT_WAIT", "It is in Object.wait."},
    {0x200, "PARKED", "It is in LockSupport.park, as under most java.util.concurrent locks."},
    {0x400, "BLOCKED_ON_MONITOR_ENTER", "It needs a synchronized lock that another thread holds."},
    {0x100000, "SUSPENDED", "An agent or debugger has stopped it."},
    {0x200000, "INTERRUPTED", "Its interrupt flag is set."},
    {0x400000, "IN_NATIVE", "It is in native code, which includes blocking I/O."},
    {0x10000000, "VENDOR_1", "The VM's maker defines this bit."},
    {0x20000000, "VENDOR_2", "The VM's maker defines this bit."},
    {0x40000000, "VENDOR_3", "The VM's maker defines this bit."},
});

inline constexpr auto java_lang_thread_state = std::to_array<Constant>({
    {0, "NEW", "Thread.State.NEW: not started."},
    {0x2, "TERMINATED", "Thread.State.TERMINATED: ended."},
    {0x5, "RUNNABLE", "Thread.State.RUNNABLE: running, or in native code."},
    {0x91, "WAITING", "Thread.State.WAITING: waiting with no time limit."},
    {0xa1, "TIMED_WAITING", "Thread.State.TIMED_WAITING: waiting with a time limit."},
    {0x401, "BLOCKED", "Thread.State.BLOCKED: kept out of a synchronized block."},
    alias({0x4b7, "MASK", "The bits of a thread state that decide its Thread.State."}),
});

inline constexpr auto thread_priority = std::to_array<Constant>({
    {1, "MIN_PRIORITY", "The lowest priority."},
    {5, "NORM_PRIORITY", "The default priority."},
    {10, "MAX_PRIORITY", "The highest priority."},
});

inline constexpr auto class_status = std::to_array<Constant>({
    {0x1, "VERIFIED", "Its bytecode passed the verifier."},
    {0x2, "PREPARED", "It is linked, and its static fields exist."},
    {0x4, "INITIALIZED", "Its static initialiser has finished."},
    {0x8, "ERROR", "Its static initialiser threw, so it cannot be used."},
    {0x10, "ARRAY", "It is an array class, which has no other status."},
    {0x20, "PRIMITIVE", "It is a primitive class, which has no other status."},
});

// Phases are not bits: START is 6, but is not PRIMORDIAL and LIVE together.
inline constexpr auto phase = std::to_array<Constant>({
    {1, "ONLOAD", "Inside Agent_OnLoad."},
    {2, "PRIMORDIAL", "After Agent_OnLoad and before VMStart."},
    {4, "LIVE", "From VMInit until VMDeath returns."},
    {6, "START", "From VMStart until VMInit."},
    {8, "DEAD", "After VMDeath, or after a failed start."},
});
// clang-format on

}  // namespace jnisym::rows
