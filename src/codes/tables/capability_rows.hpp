#pragma once

#include <algorithm>
#include <array>

#include "codes/tables/rows.hpp"

namespace jnisym::rows {

// clang-format off
// The first 64 bits of jvmtiCapabilities, as a little-endian machine holds them.
inline constexpr auto capability = std::to_array<Constant>({
    {bit(0), "tag_objects", "Allows tags on objects, and heap walks."},
    {bit(1), "generate_field_modification_events", "Allows watches on field writes."},
    {bit(2), "generate_field_access_events", "Allows watches on field reads."},
    {bit(3), "get_bytecodes", "Allows GetBytecodes."},
    {bit(4), "get_synthetic_attribute", "Allows IsFieldSynthetic and IsMethodSynthetic."},
    {bit(5), "get_owned_monitor_info", "Allows GetOwnedMonitorInfo."},
    {bit(6), "get_current_contended_monitor", "Allows GetCurrentContendedMonitor."},
    {bit(7), "get_monitor_info", "Allows GetObjectMonitorUsage."},
    {bit(8), "pop_frame", "Allows PopFrame."},
    {bit(9), "redefine_classes", "Allows RedefineClasses."},
    {bit(10), "signal_thread", "Allows StopThread and InterruptThread."},
    {bit(11), "get_source_file_name", "Allows GetSourceFileName."},
    {bit(12), "get_line_numbers", "Allows GetLineNumberTable."},
    {bit(13), "get_source_debug_extension", "Allows GetSourceDebugExtension."},
    {bit(14), "access_local_variables", "Allows reading and writing local variables."},
    {bit(15), "maintain_original_method_order", "Makes GetClassMethods keep the class file's order."},
    {bit(16), "generate_single_step_events", "Allows the SingleStep event."},
    {bit(17), "generate_exception_events", "Allows the Exception and ExceptionCatch events."},
    {bit(18), "generate_frame_pop_events", "Allows NotifyFramePop and the FramePop event."},
    {bit(19), "generate_breakpoint_events", "Allows SetBreakpoint and the Breakpoint event."},
    {bit(20), "suspend", "Allows suspending and resuming threads."},
    {bit(21), "redefine_any_class", "Extends RedefineClasses to every modifiable class."},
    {bit(22), "get_current_thread_cpu_time", "Allows GetCurrentThreadCpuTime."},
    {bit(23), "get_thread_cpu_time", "Allows GetThreadCpuTime."},
    {bit(24), "generate_method_entry_events", "Allows the MethodEntry event."},
    {bit(25), "generate_method_exit_events", "Allows the MethodExit event."},
    {bit(26), "generate_all_class_hook_events", "Extends ClassFileLoadHook to every class."},
    {bit(27), "generate_compiled_method_load_events", "Allows the CompiledMethodLoad and CompiledMethodUnload events."},
    {bit(28), "generate_monitor_events", "Allows the four monitor events."},
    {bit(29), "generate_vm_object_alloc_events", "Allows the VMObjectAlloc event."},
    {bit(30), "generate_native_method_bind_events", "Allows the NativeMethodBind event."},
    {bit(31), "generate_garbage_collection_events", "Allows the two garbage-collection events."},
    {bit(32), "generate_object_free_events", "Allows the ObjectFree event."},
    {bit(33), "force_early_return", "Allows the ForceEarlyReturn functions."},
    {bit(34), "get_owned_monitor_stack_depth_info", "Allows GetOwnedMonitorStackDepthInfo."},
    {bit(35), "get_constant_pool", "Allows GetConstantPool."},
    {bit(36), "set_native_method_prefix", "Allows SetNativeMethodPrefix."},
    {bit(37), "retransform_classes", "Allows RetransformClasses."},
    {bit(38), "retransform_any_class", "Extends RetransformClasses to every modifiable class."},
    {bit(39), "generate_resource_exhaustion_heap_events", "Allows the ResourceExhausted event for the heap."},
    {bit(40), "generate_resource_exhaustion_threads_events", "Allows the ResourceExhausted event for threads."},
    since(9, {bit(41), "generate_early_vmstart", "Sends VMStart before the module system is up."}),
    since(9, {bit(42), "generate_early_class_hook_events", "Extends ClassFileLoadHook to the primordial phase."}),
    since(11, {bit(43), "generate_sampled_object_alloc_events", "Allows the SampledObjectAlloc event."}),
    since(19, {bit(44), "support_virtual_threads", "Allows the virtual-thread functions and events."}),
});
// clang-format on

/// The bit of a capability. A name that is none does not compile.
consteval std::int64_t can(std::string_view stem) {
  return std::ranges::find(capability, stem, &Constant::stem)->value;
}

}  // namespace jnisym::rows
