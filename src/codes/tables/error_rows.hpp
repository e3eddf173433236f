#pragma once

#include <array>

#include "codes/tables/rows.hpp"

namespace jnisym::rows {

// clang-format off
inline constexpr auto error = std::to_array<Constant>({
    {0, "NONE", "The call succeeded.", "Nothing went wrong."},
    {10, "INVALID_THREAD", "The argument is not a thread.", "The reference is to another kind of object, or was deleted, or is null where that does not mean the current thread."},
    {11, "INVALID_THREAD_GROUP", "The argument is not a thread group.", "A null or stale reference."},
    {12, "INVALID_PRIORITY", "The priority is outside 1 to 10.", "An operating-system priority was given to RunAgentThread."},
    {13, "THREAD_NOT_SUSPENDED", "The function needs a suspended thread, and this one is running.", "SuspendThread was not called first, or the thread was resumed twice."},
    {14, "THREAD_SUSPENDED", "The thread is suspended already.", "A second SuspendThread; suspensions are not counted."},
    {15, "THREAD_NOT_ALIVE", "The thread has not started, or has ended.", "It exited between being listed and being inspected."},
    {20, "INVALID_OBJECT", "The argument is not an object.", "A null, deleted or collected reference."},
    {21, "INVALID_CLASS", "The argument is not a class.", "A jclass was cached without NewGlobalRef, or its class was unloaded."},
    {22, "CLASS_NOT_PREPARED", "The class is loaded but not linked yet.", "Its members were asked for in ClassLoad; wait for ClassPrepare."},
    {23, "INVALID_METHODID", "The jmethodID names no method.", "Its class was unloaded after the id was stored."},
    {24, "INVALID_LOCATION", "The method has no such location.", "A line number was used as a bytecode index."},
    {25, "INVALID_FIELDID", "The jfieldID names no field.", "The id belongs to another class."},
    since(9, {26, "INVALID_MODULE", "The argument is not a module.", "A class loader or a name was given in place of a java.lang.Module."}),
    {31, "NO_MORE_FRAMES", "The stack has no frame at that depth.", "The depth is past the bottom, or the thread is running no Java code."},
    {32, "OPAQUE_FRAME", "That frame cannot be inspected or changed.", "It belongs to a native method, or to a virtual thread that is not stopped at an event."},
    {34, "TYPE_MISMATCH", "The variable or result has another type.", "The wrong variant was called, such as GetLocalInt for an object."},
    {35, "INVALID_SLOT", "The frame has no local variable in that slot.", "The variable is out of scope there, or the second slot of a long or double was used."},
    {40, "DUPLICATE", "It is set already.", "The same breakpoint or watch was set twice."},
    {41, "NOT_FOUND", "There is no such item.", "A breakpoint or watch was cleared that had not been set."},
    {50, "INVALID_MONITOR", "The argument is not a raw monitor.", "It was destroyed, or never created."},
    {51, "NOT_MONITOR_OWNER", "This thread does not hold the raw monitor.", "An exit, wait or notify with no RawMonitorEnter before it."},
    {52, "INTERRUPT", "A wait ended early.", "Thread.interrupt reached a thread in RawMonitorWait."},
    {60, "INVALID_CLASS_FORMAT", "The new class bytes are malformed.", "A bytecode rewriter produced a bad file, or the length is wrong."},
    {61, "CIRCULAR_CLASS_DEFINITION", "The new class would be its own ancestor.", "A rewriter changed a superclass or an interface."},
    {62, "FAILS_VERIFICATION", "The verifier rejected the new class bytes.", "Code was inserted without updating the stack map frames or max_stack."},
    {63, "UNSUPPORTED_REDEFINITION_METHOD_ADDED", "A redefinition may not add a method.", "The edit added one, perhaps through a lambda or an accessor."},
    {64, "UNSUPPORTED_REDEFINITION_SCHEMA_CHANGED", "A redefinition may not change the fields.", "A field was added, removed, moved or retyped, often by a coverage tool."},
    {65, "INVALID_TYPESTATE", "The thread's state no longer fits its code.", "Frames or locals were changed in a way that the VM cannot continue from."},
    {66, "UNSUPPORTED_REDEFINITION_HIERARCHY_CHANGED", "A redefinition may not change the superclass or interfaces.", "A transformer added a marker interface to a loaded class."},
    {67, "UNSUPPORTED_REDEFINITION_METHOD_DELETED", "A redefinition may not remove a method.", "A method or lambda was removed or renamed, or its parameters changed."},
    {68, "UNSUPPORTED_VERSION", "This VM cannot read the class file version.", "The class was compiled for a newer JDK."},
    {69, "NAMES_DONT_MATCH", "The new bytes define a class of another name.", "Classes and their bytes were paired in the wrong order."},
    {70, "UNSUPPORTED_REDEFINITION_CLASS_MODIFIERS_CHANGED", "A redefinition may not change the class's modifiers.", "The edit added or removed public, final or abstract."},
    {71, "UNSUPPORTED_REDEFINITION_METHOD_MODIFIERS_CHANGED", "A redefinition may not change a method's modifiers.", "The edit changed its access, or made it static or synchronized."},
    since(11, {72, "UNSUPPORTED_REDEFINITION_CLASS_ATTRIBUTE_CHANGED", "A redefinition may not change the nest, record components or permitted subclasses.", "A nested class was added, or an old bytecode library dropped the attribute."}),
    since(19, {73, "UNSUPPORTED_OPERATION", "This VM does not do that to this kind of thread or object.", "A virtual thread went to a function such as GetThreadCpuTime."}),
    {79, "UNMODIFIABLE_CLASS", "This class cannot be redefined or retransformed.", "It is an array, primitive or hidden class; test with IsModifiableClass."},
    since(9, {80, "UNMODIFIABLE_MODULE", "This module cannot be changed.", "The VM protects it; test with IsModifiableModule."}),
    {98, "NOT_AVAILABLE", "This VM does not offer that now.", "A capability was asked for after Agent_OnLoad, or another agent holds it."},
    {99, "MUST_POSSESS_CAPABILITY", "The environment lacks a capability that the call needs.", "AddCapabilities was not called for it, or failed unnoticed."},
    {100, "NULL_POINTER", "A pointer that is required is null.", "No place was given for a result."},
    {101, "ABSENT_INFORMATION", "The class does not hold that information.", "It was compiled without -g, or generated at run time."},
    {102, "INVALID_EVENT_TYPE", "The number is not an event.", "The agent was built with a newer jvmti.h than the VM has."},
    {103, "ILLEGAL_ARGUMENT", "An argument has a value that is not allowed.", "A negative count, or a thread given for an event that is only global."},
    {104, "NATIVE_METHOD", "A native method has no such information.", "Bytecodes, lines or locals were asked of it; test with IsMethodNative."},
    {106, "CLASS_LOADER_UNSUPPORTED", "The system class loader cannot take more entries.", "A custom one lacks appendToClassPathForInstrumentation."},
    {110, "OUT_OF_MEMORY", "Native memory ran out.", "Results were never given back with Deallocate, or a size is absurd."},
    {111, "ACCESS_DENIED", "This VM has the function switched off.", "It was started in a mode that restricts agents."},
    {112, "WRONG_PHASE", "The function cannot be used in this phase of the VM's life.", "It was called before VMInit, or by a thread still running after VMDeath."},
    {113, "INTERNAL", "The VM failed in a way that it did not expect.", "A fault in the VM, or memory that native code has overwritten."},
    {115, "UNATTACHED_THREAD", "The calling thread is unknown to the VM.", "A native thread did not call AttachCurrentThread."},
    {116, "INVALID_ENVIRONMENT", "The jvmtiEnv cannot be used.", "It was disposed of, or the pointer is something else."},
    alias({116, "MAX", "The highest error number."}),
});

inline constexpr auto jni_result = std::to_array<Constant>({
    {0, "OK", "The call succeeded.", "Nothing went wrong."},
    {-1, "ERR", "The call failed, with no more detail.", "Look for a pending exception or a message on standard error."},
    {-2, "EDETACHED", "The calling thread is unknown to the VM.", "GetEnv ran on a native thread before AttachCurrentThread."},
    {-3, "EVERSION", "The VM does not have that interface version.", "The version is too new for it, or the version field was left unset."},
    {-4, "ENOMEM", "Memory ran out.", "The heap that was asked for could not be reserved."},
    {-5, "EEXIST", "This process has a VM already.", "JNI_CreateJavaVM was called twice."},
    {-6, "EINVAL", "An argument is wrong.", "A malformed VM option."},
});

inline constexpr auto agent_error = std::to_array<Constant>({
    {181, "INTERNAL", "The debug agent met a state that it did not expect.", "A fault in the agent; the lines before it in the log say where."},
    {182, "VM_DEAD", "The VM has shut down.", "A debugger command arrived while the program was exiting."},
    {183, "NO_JNI_ENV", "The agent could not get a JNIEnv.", "The VM exited while the agent was still at work."},
    {184, "JNI_EXCEPTION", "A JNI call by the agent threw.", "The debugged program ran out of heap or stack."},
    {185, "JVMTI_INTERNAL", "A JVMTI call by the agent gave an impossible result.", "The agent and the VM come from different JDKs."},
    {186, "JDWP_INTERNAL", "The agent's protocol handling failed.", "A fault in the agent."},
    {187, "NOT_CURRENT_FRAME", "The frame is not the top one.", "The debugger acted on a caller's frame."},
    {188, "OUT_OF_MEMORY", "The agent could not allocate.", "Native memory or JNI references ran out."},
    {189, "INVALID_TAG", "A value has an unknown type tag.", "The debugger sent a malformed value."},
    {190, "ALREADY_INVOKING", "The thread is already running a method for the debugger.", "Two expressions were evaluated on one thread at once."},
    {191, "INVALID_INDEX", "An index is out of range.", "The debugger read past the end of an array."},
    {192, "INVALID_LENGTH", "A length is out of range.", "The debugger asked for more elements than there are."},
    {193, "INVALID_STRING", "The object is not a string.", "The debugger used the wrong object id."},
    {194, "INVALID_CLASS_LOADER", "The object is not a class loader.", "The debugger used the wrong object id."},
    {195, "INVALID_ARRAY", "The object is not an array.", "The debugger used the wrong object id."},
    {196, "TRANSPORT_LOAD", "The transport library could not be loaded.", "transport= is misspelled, or the runtime lacks dt_socket."},
    {197, "TRANSPORT_INIT", "The transport could not start.", "The debug port is in use, or with server=n no debugger is listening."},
    {198, "NATIVE_METHOD", "A native method has no such information.", "The debugger asked for its lines or variables."},
    {199, "INVALID_COUNT", "A count is out of range.", "An event request has a count filter below 1."},
    {200, "INVALID_FRAMEID", "The frame id is no longer valid.", "The thread ran after the debugger got the id."},
    {201, "NULL_POINTER", "The agent met a null pointer.", "An object or thread went away while it was in use."},
    {202, "ILLEGAL_ARGUMENT", "An argument has a value that is not allowed.", "A malformed command from the debugger."},
    {203, "INVALID_THREAD", "The agent does not know the thread.", "It ended while an event or command was in flight."},
    {204, "INVALID_EVENT_TYPE", "The agent does not know the event kind.", "The debugger and the agent have different protocol versions."},
    {205, "INVALID_OBJECT", "The object id is not valid.", "The object was collected."},
    {206, "NO_MORE_FRAMES", "The stack has no more frames.", "The debugger tried to pop the bottom frame."},
    since(9, {207, "INVALID_MODULE", "The object is not a module.", "The debugger used the wrong object id."}),
});

inline constexpr auto transport_error = std::to_array<Constant>({
    {0, "NONE", "The call succeeded.", "Nothing went wrong."},
    {103, "ILLEGAL_ARGUMENT", "The transport was given a bad argument.", "address= has a malformed host or port."},
    {110, "OUT_OF_MEMORY", "The transport could not allocate.", "Native memory ran out, or a packet claims an absurd length."},
    {113, "INTERNAL", "The transport failed in a way that it did not expect.", "A fault in the transport library."},
    {201, "ILLEGAL_STATE", "The transport is in the wrong state for that.", "It is connected already, or is not listening."},
    {202, "IO_ERROR", "A socket or shared-memory call failed.", "The port is in use, the connection was refused, or the peer is no debugger."},
    {203, "TIMEOUT", "No connection came in time.", "No debugger attached within timeout=."},
    {204, "MSG_NOT_AVAILABLE", "There is no text for the last error.", "It was asked for when nothing had failed on this thread."},
});
// clang-format on

}  // namespace jnisym::rows
