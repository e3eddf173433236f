#pragma once

#include <array>

#include "codes/tables/rows.hpp"

// The constants of the protocol between a debugger and the debug agent. Many have the names or the
// numbers of JVMTI constants, with other meanings.

namespace jnisym::rows {

// clang-format off
inline constexpr auto jdwp_error = std::to_array<Constant>({
    {0, "NONE", "The command succeeded.", "Nothing went wrong."},
    {10, "INVALID_THREAD", "The id is not that of a live thread.", "The thread ended before the command arrived."},
    {11, "INVALID_THREAD_GROUP", "The id is not that of a thread group.", "The debugger used the wrong object id."},
    {12, "INVALID_PRIORITY", "The priority is outside 1 to 10.", "A fault in the debugger."},
    {13, "THREAD_NOT_SUSPENDED", "The command needs a suspended thread, and this one is running.", "The program was resumed while the debugger was still reading frames or evaluating."},
    {14, "THREAD_SUSPENDED", "The thread is suspended already.", "Another agent suspended it."},
    {15, "THREAD_NOT_ALIVE", "The thread has not started, or has ended.", "It exited between being listed and being inspected."},
    {20, "INVALID_OBJECT", "The object id is not valid.", "The object was collected, or its class unloaded."},
    {21, "INVALID_CLASS", "The id is not that of a class.", "The class was unloaded."},
    {22, "CLASS_NOT_PREPARED", "The class is loaded but not linked yet.", "The debugger asked for its members too early."},
    {23, "INVALID_METHODID", "The id names no method.", "Its class was redefined or unloaded."},
    {24, "INVALID_LOCATION", "The method has no such location.", "A breakpoint was computed from other bytecode than is running."},
    {25, "INVALID_FIELDID", "The id names no field.", "It belongs to another class."},
    {30, "INVALID_FRAMEID", "The frame id is no longer valid.", "The thread ran after the debugger got the id."},
    {31, "NO_MORE_FRAMES", "The stack has no more frames.", "The debugger tried to pop the bottom frame."},
    {32, "OPAQUE_FRAME", "That frame cannot be inspected or changed.", "It, or a frame that would be popped with it, belongs to a native method."},
    {33, "NOT_CURRENT_FRAME", "The frame is not the top one.", "The debugger acted on a caller's frame."},
    {34, "TYPE_MISMATCH", "The variable has another type.", "The class's table of local variables does not fit its bytecode."},
    {35, "INVALID_SLOT", "The frame has no local variable in that slot.", "A compiler or rewriter left a wrong table of local variables."},
    {40, "DUPLICATE", "It is set already.", "The same request was made twice."},
    {41, "NOT_FOUND", "There is no such item.", "A request was cleared that had not been set."},
    since(9, {42, "INVALID_MODULE", "The id is not that of a module.", "The debugger used the wrong object id."}),
    {50, "INVALID_MONITOR", "The monitor is not valid.", "A fault in the debug agent."},
    {51, "NOT_MONITOR_OWNER", "The thread does not hold the monitor.", "A fault in the debug agent."},
    {52, "INTERRUPT", "A wait ended early.", "The thread was interrupted."},
    {60, "INVALID_CLASS_FORMAT", "The new class bytes are malformed.", "The class file was still being written when it was hot-swapped."},
    {61, "CIRCULAR_CLASS_DEFINITION", "The new class would be its own ancestor.", "The edit changed a superclass or an interface."},
    {62, "FAILS_VERIFICATION", "The verifier rejected the new class bytes.", "Only some of the classes that changed were hot-swapped."},
    {63, "ADD_METHOD_NOT_IMPLEMENTED", "This VM cannot hot-swap an added method.", "The edit added a method or a lambda; restart the program."},
    {64, "SCHEMA_CHANGE_NOT_IMPLEMENTED", "This VM cannot hot-swap a change to the fields.", "The edit added, removed or retyped a field; restart the program."},
    {65, "INVALID_TYPESTATE", "The thread's state no longer fits its code.", "Frames or locals were changed in a way that the VM cannot continue from."},
    {66, "HIERARCHY_CHANGE_NOT_IMPLEMENTED", "This VM cannot hot-swap a new superclass or interface.", "The edit changed one; restart the program."},
    {67, "DELETE_METHOD_NOT_IMPLEMENTED", "This VM cannot hot-swap the removal of a method.", "The edit removed or renamed a method or a lambda; restart the program."},
    {68, "UNSUPPORTED_VERSION", "This VM cannot read the class file version.", "The IDE compiles for a newer JDK than is running."},
    {69, "NAMES_DONT_MATCH", "The new bytes define a class of another name.", "The class was renamed or moved."},
    {70, "CLASS_MODIFIERS_CHANGE_NOT_IMPLEMENTED", "This VM cannot hot-swap a change to a class's modifiers.", "The edit added or removed public, final or abstract; restart the program."},
    {71, "METHOD_MODIFIERS_CHANGE_NOT_IMPLEMENTED", "This VM cannot hot-swap a change to a method's modifiers.", "The edit changed its access, or made it static; restart the program."},
    since(11, {72, "CLASS_ATTRIBUTE_CHANGE_NOT_IMPLEMENTED", "This VM cannot hot-swap a change to the nest, record components or permitted subclasses.", "The edit added a nested class; restart the program."}),
    {99, "NOT_IMPLEMENTED", "This VM does not have that command.", "The debugger is newer than the VM, or the VM lacks the capability."},
    {100, "NULL_POINTER", "A pointer that is required is null.", "A fault in the debug agent."},
    {101, "ABSENT_INFORMATION", "The class does not hold that information.", "It was compiled without -g, or generated at run time."},
    {102, "INVALID_EVENT_TYPE", "The VM does not know the event kind.", "The debugger is newer than the VM."},
    {103, "ILLEGAL_ARGUMENT", "An argument has a value that is not allowed.", "A malformed command from the debugger."},
    {110, "OUT_OF_MEMORY", "The debug agent could not allocate.", "Native memory ran out."},
    {111, "ACCESS_DENIED", "This VM has debugging switched off.", "It was started in a mode that restricts agents."},
    {112, "VM_DEAD", "The VM is not running.", "The command arrived while the program was exiting."},
    {113, "INTERNAL", "The debug agent failed in a way that it did not expect.", "A fault in the agent or the VM; the program's own output may say where."},
    {115, "UNATTACHED_THREAD", "The calling thread is unknown to the VM.", "A fault in the debug agent."},
    {500, "INVALID_TAG", "A value has an unknown type tag.", "The debugger sent a malformed value."},
    {502, "ALREADY_INVOKING", "The thread is already running a method for the debugger.", "Two expressions were evaluated on one thread at once."},
    {503, "INVALID_INDEX", "An index is out of range.", "The debugger read past the end of an array."},
    {504, "INVALID_LENGTH", "A length is out of range.", "The debugger asked for more elements than there are."},
    {506, "INVALID_STRING", "The object is not a string.", "The debugger used the wrong object id."},
    {507, "INVALID_CLASS_LOADER", "The object is not a class loader.", "The debugger used the wrong object id."},
    {508, "INVALID_ARRAY", "The object is not an array.", "The debugger used the wrong object id."},
    {509, "TRANSPORT_LOAD", "The transport library could not be loaded.", "transport= is misspelled, or the runtime lacks dt_socket."},
    {510, "TRANSPORT_INIT", "The transport could not start.", "The debug port is in use, or with server=n no debugger is listening."},
    {511, "NATIVE_METHOD", "A native method has no such information.", "The debugger asked for its lines or variables."},
    {512, "INVALID_COUNT", "A count is out of range.", "An event request has a count filter below 1."},
});

inline constexpr auto jdwp_event = std::to_array<Constant>({
    {1, "SINGLE_STEP", "A step is complete."},
    {2, "BREAKPOINT", "A thread came to a breakpoint."},
    {3, "FRAME_POP", "A frame is being left; the agent keeps this one to itself."},
    {4, "EXCEPTION", "An exception was thrown."},
    {5, "USER_DEFINED", "Reserved; no VM sends it."},
    {6, "THREAD_START", "A thread has started."},
    {7, "THREAD_DEATH", "A thread is ending."},
    alias({7, "THREAD_END", "The older name of THREAD_DEATH."}),
    {8, "CLASS_PREPARE", "A class was linked, so breakpoints can be set in it."},
    {9, "CLASS_UNLOAD", "A class was unloaded."},
    {10, "CLASS_LOAD", "A class was loaded; debuggers use CLASS_PREPARE instead."},
    {20, "FIELD_ACCESS", "A watched field is being read."},
    {21, "FIELD_MODIFICATION", "A watched field is being written."},
    {30, "EXCEPTION_CATCH", "A handler took an exception; the agent keeps this one to itself."},
    {40, "METHOD_ENTRY", "A method was entered."},
    {41, "METHOD_EXIT", "A method is returning."},
    {42, "METHOD_EXIT_WITH_RETURN_VALUE", "A method is returning, and the event has its result."},
    {43, "MONITOR_CONTENDED_ENTER", "A thread must wait for a monitor that another holds."},
    {44, "MONITOR_CONTENDED_ENTERED", "A thread got the monitor that it was waiting for."},
    {45, "MONITOR_WAIT", "A thread is going into Object.wait."},
    {46, "MONITOR_WAITED", "A thread came out of Object.wait."},
    {90, "VM_START", "The VM is up, and main has not begun."},
    alias({90, "VM_INIT", "The older name of VM_START."}),
    {99, "VM_DEATH", "The VM is exiting."},
    {100, "VM_DISCONNECTED", "The connection is gone; the debugger's own library makes this one."},
});
// clang-format on

}  // namespace jnisym::rows
