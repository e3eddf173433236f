#include "codes/parsing/line_codes.hpp"
#include "explain/advice.hpp"
#include "jnisym/support/format.hpp"
#include "support/text/word_lists.hpp"

namespace jnisym {
namespace {

struct CodeFix {
  char stems[180];  ///< Separated by spaces. They stand for the errors of any group.
  char fix[200];
};

// clang-format off
constexpr auto code_fixes = std::to_array<CodeFix>({
    {"EDETACHED UNATTACHED_THREAD", "call AttachCurrentThread on this thread first, and DetachCurrentThread before it ends"},
    {"EVERSION", "ask for a version that this VM has, such as JNI_VERSION_1_6, and set the version field of the arguments"},
    {"EEXIST", "use the VM that JNI_GetCreatedJavaVMs gives; a process can create only one"},
    {"ENOMEM", "lower -Xmx, or raise the limits of the process or container"},
    {"EINVAL", "correct the VM option that the line before this one names"},
    {"ERR JNI_EXCEPTION", "call ExceptionDescribe right after the failure, and run with -Xcheck:jni"},
    {"TRANSPORT_INIT IO_ERROR", "choose a free port, as in -agentlib:jdwp=transport=dt_socket,server=y,address=localhost:0; with server=n, start the debugger first"},
    {"TRANSPORT_LOAD", "write transport=dt_socket, and use a runtime that has the module jdk.jdwp.agent"},
    {"TIMEOUT", "attach the debugger sooner, or raise timeout="},
    {"NO_JNI_ENV VM_DEAD", "if the program was exiting, nothing is wrong with it; detach the debugger first, or end main with System.exit"},
    {"NOT_AVAILABLE", "call AddCapabilities in Agent_OnLoad, with only what GetPotentialCapabilities offers, and start the agent with -agentpath; only one agent can have breakpoints or can_suspend"},
    {"ABSENT_INFORMATION", "compile the class with javac -g, or treat this result as \"none\""},
    {"NATIVE_METHOD", "skip the methods for which IsMethodNative is true"},
    {"UNMODIFIABLE_CLASS", "skip the classes for which IsModifiableClass is false"},
    {"CLASS_NOT_PREPARED", "do the work in the ClassPrepare event, or test GetClassStatus first"},
    {"THREAD_NOT_SUSPENDED", "suspend the thread first"},
    {"THREAD_NOT_ALIVE INVALID_METHODID NO_MORE_FRAMES OPAQUE_FRAME DUPLICATE NOT_FOUND THREAD_SUSPENDED", "expect this result and pass over the item; it can happen in a sound program"},
    {"INVALID_THREAD INVALID_THREAD_GROUP INVALID_OBJECT INVALID_CLASS INVALID_MODULE", "pass a live reference of the right type, and keep any that outlives a call with NewGlobalRef"},
    {"UNSUPPORTED_OPERATION", "skip the threads for which IsVirtualThread is true"},
    {"NULL_POINTER", "pass a place for each result that the function does not call optional"},
    {"OUT_OF_MEMORY", "give each result back with Deallocate, and look at the memory limit of the process"},
    {"INVALID_CLASS_FORMAT FAILS_VERIFICATION", "write the new bytes to a file and load them with java -Xverify:all, which names the fault; have the rewriter compute the frames"},
    {"UNSUPPORTED_VERSION", "compile with --release set to the version of the running JDK"},
    {"INVALID_SLOT TYPE_MISMATCH", "take the slot and the type from GetLocalVariableTable, for the frame's present location"},
    {"INVALID_LOCATION", "take the location from GetLineNumberTable"},
    {"NOT_MONITOR_OWNER", "call RawMonitorEnter on the same thread first"},
    {"INVALID_ENVIRONMENT", "use the jvmtiEnv that GetEnv gave, and stop its threads before DisposeEnvironment"},
    {"INTERNAL JVMTI_INTERNAL JDWP_INTERNAL", "run with -Xcheck:jni and with no other agent; if it still happens, try the newest update of the JDK"},
});
// clang-format on

/// "The call failed." becomes "the call failed", but "JNI failed." keeps its capitals.
std::string as_clause(std::string_view sentence) {
  std::string clause{sentence.substr(0, sentence.size() - (sentence.ends_with('.') ? 1 : 0))};
  const std::string_view word = sentence.substr(0, sentence.find(' '));
  if (!clause.empty() && std::ranges::count_if(word, is_upper) == 1 && !word.contains('.')) {
    clause[0] = to_lower(clause[0]);
  }
  return clause;
}

/// The function that the line names, or the event that it failed to enable.
const Constant* find_operation(std::string_view line) {
  const Constant* const function = find_jvmti_function(line);
  const bool is_about_event = function == nullptr || function->stem == "SetEventNotificationMode";
  const LineCodes events =
      is_about_event && lower_case(line).contains("event") ? find_events(line) : LineCodes{};
  const bool has_event = events.codes.size() == 1 && events.codes[0].group->name == "event";
  return has_event ? events.codes[0].constants.front() : function;
}

std::string fix_for_capability(const Constant* operation) {
  if (operation == nullptr || operation->requirements.capabilities == 0) {
    return "call AddCapabilities in Agent_OnLoad, and test its result; jnisym decode --explain "
           "FUNCTION-OR-EVENT names the capability";
  }
  const std::vector<std::string> names = capability_names(operation->requirements);
  return formatted(
      "add {} in Agent_OnLoad:\njvmtiCapabilities wanted = {{.{} = 1}}; "
      "(*jvmti)->AddCapabilities(jvmti, &wanted);",
      joined(names, " and "), joined(names, " = 1, ."));
}

std::string fix_for_phase(const Constant* function, std::string_view line) {
  if (line.contains("JDWP")) {
    return "the debug agent was still at work when the VM exited, which does the program no harm; "
           "detach the debugger first";
  }
  constexpr std::string_view general = "wait for the VMInit event, and stop calling at VMDeath";
  if (function == nullptr) {
    return std::string{general};
  }
  const std::vector<std::string_view> phases = phase_names(function->requirements);
  return formatted("call {} only in the {} phase: {}", function->stem, joined(phases, " or "),
                   phases.front() == "onload" ? "do it in Agent_OnLoad" : general);
}

std::string fix_for_code(const Code& code, const Constant* operation, std::string_view line) {
  const std::string_view stem = code.constants.front()->stem;
  if (stem == "MUST_POSSESS_CAPABILITY") {
    return fix_for_capability(operation);
  }
  if (stem == "WRONG_PHASE") {
    return fix_for_phase(find_jvmti_function(line), line);
  }
  if (stem.starts_with("UNSUPPORTED_REDEFINITION") || stem.ends_with("_NOT_IMPLEMENTED")) {
    return "change only the bodies of methods, or transform the class when it is first loaded; "
           "otherwise restart the program";
  }
  if (code.group->name != "error" && code.group->name != "jni-result" &&
      (stem.starts_with("INVALID_") || stem == "NULL_POINTER" || stem == "THREAD_NOT_SUSPENDED")) {
    return "the debugger and the program lost step: suspend all threads at breakpoints, turn off "
           "the automatic evaluation of values, or update the JDK";
  }
  for (const CodeFix& row : code_fixes) {
    if (is_one_of(stem, row.stems)) {
      return std::string{row.fix};
    }
  }
  return code.group->name == "error"
             ? formatted(
                   "correct the call's arguments; jnisym decode --explain {} shows its prototype",
                   find_jvmti_function(line) != nullptr ? find_jvmti_function(line)->stem
                                                        : "FUNCTION")
             : "repeat the step in the debugger; if it fails again, update the debugger and the "
               "JDK";
}

}  // namespace

Problem problem_for(const Code& code, std::string_view line) {
  const Constant& constant = *code.constants.front();
  const Constant* const operation = code.group->name == "error" ? find_operation(line) : nullptr;
  Problem problem{RunTimeKind::code, {}, code};
  problem.facts.name = operation != nullptr ? operation->stem : "";
  problem.message =
      formatted("{} ({}){}{}: {}", names_of(code), code.value, operation != nullptr ? " for " : "",
                problem.facts.name, as_clause(constant.meaning));
  problem.cause = as_clause(constant.cause);
  problem.fix = fix_for_code(code, operation, line);
  return problem;
}

}  // namespace jnisym
