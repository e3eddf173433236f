#include "jnisym/codes/group.hpp"

#include <ranges>

#include "codes/tables/error_rows.hpp"
#include "codes/tables/event_rows.hpp"
#include "codes/tables/heap_rows.hpp"
#include "codes/tables/interface_rows.hpp"
#include "codes/tables/jdwp_rows.hpp"
#include "codes/tables/jni_function_rows.hpp"
#include "codes/tables/jvmti_function_rows.hpp"
#include "codes/tables/state_rows.hpp"
#include "jnisym/support/text.hpp"
#include "support/text/word_lists.hpp"

namespace jnisym {
namespace {

using enum Encoding;

/// Whether the values grow in size without repeats, which is the order in which flags print.
consteval bool is_ordered(std::span<const Constant> constants) {
  std::int64_t previous = -1;
  for (const Constant& constant : constants) {
    const std::int64_t size = std::max(constant.value, -constant.value);
    if (!constant.is_alias && size <= previous) {
      return false;
    }
    previous = size;
  }
  return true;
}

template <const auto& constants>
std::span<const Constant> table() {
  static_assert(is_ordered(constants));
  return constants;
}

Constant to_constant(const rows::FunctionRow& function) {
  return {.value = function.number,
          .stem = function.name(),
          .meaning = function.prototype,
          .since = function.since,
          .requirements = function.requirements};
}

/// These are made at their first use, so that they add nothing to the start of other commands.
template <const auto& function_rows>
std::span<const Constant> functions() {
  static const auto constants = std::ranges::to<std::vector>(
      std::views::transform(std::span<const rows::FunctionRow>{function_rows}, to_constant));
  return constants;
}

// clang-format off
constexpr auto group_table = std::to_array<Group>({
    {"agent-error", "AGENT_ERROR_", enumeration, table<rows::agent_error>, "errors of the JDWP debug agent"},
    {"capability", "can_", bit_set, table<rows::capability>, "the bits of jvmtiCapabilities", "capabilities"},
    {"class-status", "JVMTI_CLASS_STATUS_", bit_set, table<rows::class_status>, "the result of GetClassStatus"},
    {"error", "JVMTI_ERROR_", enumeration, table<rows::error>, "results of JVMTI functions"},
    {"event", "JVMTI_EVENT_", enumeration, table<rows::event>, "JVMTI events"},
    {"event-mode", "JVMTI_", enumeration, table<rows::event_mode>, "modes for SetEventNotificationMode"},
    {"heap-filter", "JVMTI_HEAP_FILTER_", bit_set, table<rows::heap_filter>, "objects that a heap walk skips"},
    {"heap-object", "JVMTI_HEAP_OBJECT_", enumeration, table<rows::heap_object>, "objects that a JVMTI 1.0 heap walk visits", "heap-object-filter"},
    {"heap-reference", "JVMTI_HEAP_REFERENCE_", enumeration, table<rows::heap_reference>, "kinds of reference in a heap walk"},
    {"heap-root", "JVMTI_HEAP_ROOT_", enumeration, table<rows::heap_root>, "kinds of root in a JVMTI 1.0 heap walk", "root-kind"},
    {"iteration", "JVMTI_ITERATION_", enumeration, table<rows::iteration>, "results of JVMTI 1.0 heap callbacks", "iteration-control"},
    {"java-lang-thread-state", "JVMTI_JAVA_LANG_THREAD_STATE_", hex_enumeration, table<rows::java_lang_thread_state>, "thread states masked to a Thread.State"},
    {"jdwp-error", "JDWP_ERROR_", enumeration, table<rows::jdwp_error>, "errors in JDWP replies"},
    {"jdwp-event", "JDWP_EVENT_", enumeration, table<rows::jdwp_event>, "JDWP event kinds", "jdwp-event-kind"},
    {"jlocation", "JVMTI_JLOCATION_", enumeration, table<rows::jlocation>, "the result of GetJLocationFormat", "location-format"},
    {"jni-function", "", function_table, functions<rows::jni_function>, "the functions of a JNIEnv"},
    {"jni-release-mode", "JNI_", enumeration, table<rows::jni_release_mode>, "modes for releasing array elements"},
    {"jni-result", "JNI_", enumeration, table<rows::jni_result>, "results of JNI functions"},
    {"jni-version", "JNI_VERSION_", jni_version, table<rows::jni_version>, "JNI version words"},
    {"jvmti-function", "", function_table, functions<rows::jvmti_function>, "the functions of a jvmtiEnv"},
    {"kind", "JVMTI_KIND_", enumeration, table<rows::kind>, "how an extension's parameter is passed", "param-kind"},
    {"phase", "JVMTI_PHASE_", enumeration, table<rows::phase>, "phases of the VM's life"},
    {"primitive-type", "JVMTI_PRIMITIVE_TYPE_", enumeration, table<rows::primitive_type>, "primitive types in a heap walk"},
    {"reference", "JVMTI_REFERENCE_", enumeration, table<rows::reference>, "kinds of reference in a JVMTI 1.0 heap walk", "object-reference"},
    {"resource-exhausted", "JVMTI_RESOURCE_EXHAUSTED_", bit_set, table<rows::resource_exhausted>, "flags of the ResourceExhausted event", "resource-exhaustion"},
    {"thread-priority", "JVMTI_THREAD_", enumeration, table<rows::thread_priority>, "thread priorities", "priority"},
    {"thread-state", "JVMTI_THREAD_STATE_", bit_set, table<rows::thread_state>, "the result of GetThreadState"},
    {"timer", "JVMTI_TIMER_", enumeration, table<rows::timer>, "kinds of timer"},
    {"transport-error", "JDWPTRANSPORT_ERROR_", enumeration, table<rows::transport_error>, "errors of a JDWP transport"},
    {"type", "JVMTI_TYPE_", enumeration, table<rows::type>, "base types of an extension's parameters", "param-type"},
    {"verbose", "JVMTI_VERBOSE_", enumeration, table<rows::verbose>, "categories for SetVerboseFlag", "verbose-flag"},
    {"version", "JVMTI_VERSION_", jvmti_version, table<rows::version>, "JVMTI version words"},
    {"version-interface", "JVMTI_VERSION_INTERFACE_", hex_enumeration, table<rows::version_interface>, "interface types in a version word"},
    {"version-mask", "JVMTI_VERSION_MASK_", hex_enumeration, table<rows::version_mask>, "masks for the fields of a version word"},
    {"version-shift", "JVMTI_VERSION_SHIFT_", enumeration, table<rows::version_shift>, "shifts for the fields of a version word"},
    {"visit", "JVMTI_VISIT_", bit_set, table<rows::visit>, "results of heap callbacks", "visit-control"},
    {"vm-function", "", function_table, functions<rows::vm_function>, "the functions of a JavaVM", "javavm-function"},
});
// clang-format on

}  // namespace

std::span<const Group> all_groups() {
  return group_table;
}

const Group* find_group(std::string_view name) {
  const std::string spelled = replaced(lower_case(name), '_', '-');
  std::string_view wanted = spelled;
  consume(wanted, "jvmti-");
  for (const Group& group : group_table) {
    if (group.name == wanted || group.name == spelled ||
        (group.other_name == wanted && !wanted.empty())) {
      return &group;
    }
  }
  return nullptr;
}

const Group* find_group_of(std::string_view full_name) {
  for (const Group& group : group_table) {
    for (const Constant& constant : group.constants()) {
      const std::string_view prefix = constant.is_whole_name ? "" : group.prefix;
      if (starts_with_ignoring_case(full_name, prefix) &&
          equals_ignoring_case(full_name.substr(prefix.size()), constant.stem)) {
        return &group;
      }
    }
  }
  return nullptr;
}

std::vector<std::string_view> phase_names(const Requirements& requirements) {
  std::vector<std::string_view> names;
  for (unsigned bit = rows::onload;
       const std::string_view name : split("onload primordial start live dead", ' ')) {
    if ((requirements.phases & bit) != 0) {
      names.push_back(name);
    }
    bit <<= 1U;
  }
  return names;
}

std::vector<std::string> capability_names(const Requirements& requirements) {
  std::vector<std::string> names;
  for (const Constant& capability : rows::capability) {
    if ((requirements.capabilities & capability.value) != 0) {
      names.push_back(concatenated({"can_", capability.stem}));
    }
  }
  return names;
}

}  // namespace jnisym
