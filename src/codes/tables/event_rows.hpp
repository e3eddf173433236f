#pragma once

#include <array>

#include "codes/tables/capability_rows.hpp"

// Events, with the phases in which each is sent and the capability that an agent needs for it.

namespace jnisym::rows {

// clang-format off
inline constexpr auto event = std::to_array<Constant>({
    needing({live}, {50, "VM_INIT", "The VM is fully up, and the live phase begins."}),
    needing({live}, {51, "VM_DEATH", "The VM is exiting; no event follows this one."}),
    needing({start_or_live}, {52, "THREAD_START", "A new platform thread is about to run its first method."}),
    needing({start_or_live}, {53, "THREAD_END", "A platform thread has left its last method."}),
    needing({primordial_to_live}, {54, "CLASS_FILE_LOAD_HOOK", "The VM has a class's bytes, and the agent may replace them before they are parsed."}),
    needing({start_or_live}, {55, "CLASS_LOAD", "A class was loaded; its members cannot be listed yet."}),
    needing({start_or_live}, {56, "CLASS_PREPARE", "A class was linked; its members can be listed, and none of its code has run."}),
    needing({start_or_live}, {57, "VM_START", "JNI can be used, and the start phase begins."}),
    needing({live, can("generate_exception_events")}, {58, "EXCEPTION", "Java code met a thrown exception."}),
    needing({live, can("generate_exception_events")}, {59, "EXCEPTION_CATCH", "A handler took an exception."}),
    needing({live, can("generate_single_step_events")}, {60, "SINGLE_STEP", "A stepping thread came to its next location."}),
    needing({live, can("generate_frame_pop_events")}, {61, "FRAME_POP", "A frame marked by NotifyFramePop is being left."}),
    needing({live, can("generate_breakpoint_events")}, {62, "BREAKPOINT", "A thread came to a location given to SetBreakpoint."}),
    needing({live, can("generate_field_access_events")}, {63, "FIELD_ACCESS", "A watched field is being read."}),
    needing({live, can("generate_field_modification_events")}, {64, "FIELD_MODIFICATION", "A watched field is being written."}),
    needing({live, can("generate_method_entry_events")}, {65, "METHOD_ENTRY", "A method was entered."}),
    needing({live, can("generate_method_exit_events")}, {66, "METHOD_EXIT", "A method is returning or throwing."}),
    needing({primordial_to_live, can("generate_native_method_bind_events")}, {67, "NATIVE_METHOD_BIND", "A native method is being tied to a function, which the agent may replace."}),
    needing({start_or_live, can("generate_compiled_method_load_events")}, {68, "COMPILED_METHOD_LOAD", "The JIT compiler installed code for a method."}),
    needing({start_or_live, can("generate_compiled_method_load_events")}, {69, "COMPILED_METHOD_UNLOAD", "A method's compiled code was discarded."}),
    needing({primordial_to_live}, {70, "DYNAMIC_CODE_GENERATED", "The VM made code of its own, such as a stub or the interpreter."}),
    needing({live}, {71, "DATA_DUMP_REQUEST", "The user asked agents for their data, usually with SIGQUIT."}),
    needing({live, can("generate_monitor_events")}, {73, "MONITOR_WAIT", "A thread is going into Object.wait."}),
    needing({live, can("generate_monitor_events")}, {74, "MONITOR_WAITED", "A thread came out of Object.wait."}),
    needing({live, can("generate_monitor_events")}, {75, "MONITOR_CONTENDED_ENTER", "A thread must wait for a monitor that another holds."}),
    needing({live, can("generate_monitor_events")}, {76, "MONITOR_CONTENDED_ENTERED", "A thread got the monitor that it was waiting for."}),
    needing({live}, {80, "RESOURCE_EXHAUSTED", "The VM ran out of heap, threads or another resource. A VM may leave out the first two unless can_generate_resource_exhaustion_heap_events or _threads_events is held."}),
    needing({live, can("generate_garbage_collection_events")}, {81, "GARBAGE_COLLECTION_START", "A collection pause begins; JNI may not be used."}),
    needing({live, can("generate_garbage_collection_events")}, {82, "GARBAGE_COLLECTION_FINISH", "A collection pause ends; JNI may not be used."}),
    needing({live, can("generate_object_free_events")}, {83, "OBJECT_FREE", "An object with a tag was collected."}),
    needing({live, can("generate_vm_object_alloc_events")}, {84, "VM_OBJECT_ALLOC", "The VM made an object that no bytecode asked for, as in reflection."}),
    since(11, needing({live, can("generate_sampled_object_alloc_events")}, {86, "SAMPLED_OBJECT_ALLOC", "The heap sampler picked an allocation."})),
    since(19, needing({start_or_live, can("support_virtual_threads")}, {87, "VIRTUAL_THREAD_START", "A new virtual thread is about to run its first method."})),
    since(19, needing({start_or_live, can("support_virtual_threads")}, {88, "VIRTUAL_THREAD_END", "A virtual thread has left its last method."})),
    alias(whole_name({50, "JVMTI_MIN_EVENT_TYPE_VAL", "The lowest event number."})),
    alias(whole_name({88, "JVMTI_MAX_EVENT_TYPE_VAL", "The highest event number in JDK 25."})),
});

inline constexpr auto event_mode = std::to_array<Constant>({
    {0, "DISABLE", "Stop sending the event."},
    {1, "ENABLE", "Send the event."},
});

inline constexpr auto resource_exhausted = std::to_array<Constant>({
    {0x1, "OOM_ERROR", "An OutOfMemoryError follows the event."},
    {0x2, "JAVA_HEAP", "The Java heap is full."},
    {0x4, "THREADS", "No more threads can be made."},
});
// clang-format on

}  // namespace jnisym::rows
