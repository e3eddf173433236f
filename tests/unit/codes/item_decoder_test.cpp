#include "codes/item_decoder.hpp"

#include "codes/function_offset.hpp"
#include "testing.hpp"

namespace jnisym::testing {
namespace {

using Examples = std::initializer_list<std::pair<std::string_view, std::string_view>>;

/// The number for a name, the names for anything else, or "unknown".
std::string answer(ItemDecoder& decoder, std::string_view item) {
  const auto code = value_or_throw(decoder.read(item));
  if (!code || !code->given_by_name) {
    return code ? names_of(*code) : "unknown";
  }
  std::string value;
  append_value(value, *code->group, code->value);
  return value;
}

void check_answers(ItemDecoder decoder, Examples examples) {
  for (const auto& [item, expected] : examples) {
    CAPTURE(item);
    CHECK(answer(decoder, item) == expected);
  }
}

ItemDecoder decoder_of(std::string_view group) {
  return ItemDecoder::for_group(*find_group(group));
}

TEST_CASE("an error by itself is JVMTI's before it is another's") {
  check_answers(ItemDecoder::for_errors(), {{"112", "JVMTI_ERROR_WRONG_PHASE"},
                                            {"0x70", "JVMTI_ERROR_WRONG_PHASE"},
                                            {"010", "JVMTI_ERROR_INVALID_THREAD"},
                                            {"Wrong_Phase", "112"},
                                            {"wrong phase", "112"},
                                            {"-2", "JNI_EDETACHED"},
                                            {"197", "AGENT_ERROR_TRANSPORT_INIT"},
                                            {"207", "AGENT_ERROR_INVALID_MODULE"},
                                            {"510", "JDWP_ERROR_TRANSPORT_INIT"},
                                            {"internal", "113"},
                                            {"transport_init", "197"},
                                            {"agent_error_internal", "181"},
                                            {"JDWP_ERROR_VM_DEAD", "112"},
                                            {"AGENT_ERROR_ILLEGAL_ARGUMENT(202)", "202"},
                                            {"TRANSPORT_INIT(510)", "JDWP_ERROR_TRANSPORT_INIT"},
                                            {"999", "unknown"}});
}

TEST_CASE("an error is found behind any log prefix") {
  const std::string prefix =
      GENERATE("", "2026-03-01 12:10:15.112 ERROR 20 --- [pool-10-thread-21] c.e.Agent : ",
               "03-01 12:10:15.100   112   113 E agent   : ", "E/jvmti   (  112): ",
               "Mar 10 12:10:15 host java[112]: ", "[2026-03-01T12:10:15.001Z] [ERROR] ",
               "agent.c:112: ", "[12.113s][info][jvmti] ", "#12 10.21 ", "\x1b[31mERROR\x1b[0m ");
  const std::string message = GENERATE(
      "GetLineNumberTable failed, error: 99", "jvmtiError=JVMTI_ERROR_MUST_POSSESS_CAPABILITY(99)",
      "ERROR: JVMTI: 99(JVMTI_ERROR_MUST_POSSESS_CAPABILITY): Cannot get table", "rc=0x63",
      "thread 20 got err = 99 after 15 ms", "failed (errorCode 99).", "SetBreakpoint returned 99",
      "it gave JVMTI_ERROR_MUST_POSSESS_CAPABILITY, expected JVMTI_ERROR_NONE");
  check_answers(ItemDecoder::for_errors(),
                {{prefix + message, "JVMTI_ERROR_MUST_POSSESS_CAPABILITY"}});
}

TEST_CASE("what a line is about decides whose number it holds") {
  check_answers(
      ItemDecoder::for_errors(),
      {{"Unexpected JDWP Error: 112", "JDWP_ERROR_VM_DEAD"},
       {"JDWP on getting class status, jvmtiError=112", "JVMTI_ERROR_WRONG_PHASE"},
       {"JDWP exit error AGENT_ERROR_NO_JNI_ENV(183):  [util.c:840]", "AGENT_ERROR_NO_JNI_ENV"},
       {"JDWP exit error JVMTI_ERROR_NONE(0): getting frame location", "JVMTI_ERROR_NONE"},
       {"ERROR: transport error 202: bind failed", "JDWPTRANSPORT_ERROR_IO_ERROR"},
       {"JDWP Transport dt_socket failed to initialize, TRANSPORT_INIT(510)",
        "JDWP_ERROR_TRANSPORT_INIT"},
       {"JDWP Unable to get JNI 1.2 environment, jvm->GetEnv() return code = -2", "JNI_EDETACHED"},
       {"GetThreadState -> 15", "JVMTI_ERROR_THREAD_NOT_ALIVE"},
       {"the call gave WRONG_PHASE", "JVMTI_ERROR_WRONG_PHASE"},
       {"failed, error: 999", "unknown"},
       {"V  [libjvm.so+0xa2f1cf]  JvmtiExport::post_vm_initialized()+0xcf", "unknown"},
       {"libex.so (Agent_OnLoad +112)", "unknown"},
       {"libex.dylib Agent_OnLoad + 112", "unknown"},
       {"start()+0x70 gave 99", "JVMTI_ERROR_MUST_POSSESS_CAPABILITY"},
       {"12:10:15 started version 1.10.21 at a.c:112", "unknown"}});
}

TEST_CASE("a value is read as debuggers print it") {
  check_answers(ItemDecoder::for_errors(),
                {{"$1 = 112", "JVMTI_ERROR_WRONG_PHASE"},
                 {"$10 = 112 'p'", "JVMTI_ERROR_WRONG_PHASE"},
                 {"Value returned is $11 = JVMTI_ERROR_WRONG_PHASE", "JVMTI_ERROR_WRONG_PHASE"},
                 {"(jvmtiError) $0 = 112", "JVMTI_ERROR_WRONG_PHASE"},
                 {"$12 = (jvmtiError) 112", "JVMTI_ERROR_WRONG_PHASE"},
                 {"rax            0x70                112", "JVMTI_ERROR_WRONG_PHASE"},
                 {"rax            0xfffffffffffffffe  -2", "JNI_EDETACHED"},
                 {"$2 = 4294967294", "JNI_EDETACHED"}});
}

TEST_CASE("a line with two codes is refused with both") {
  ItemDecoder decoder = ItemDecoder::for_errors();
  const std::string line = GENERATE("error 112, then error 99", "error 112 or 99", "got 112 and 99",
                                    "JVMTI_ERROR_WRONG_PHASE(99)", "JVMTI_ERROR_WRONG_PHASE rc=99");
  CAPTURE(line);
  CHECK(contains(fault_of([&] { return decoder.read(line); }),
                 "JVMTI_ERROR_WRONG_PHASE (112) and JVMTI_ERROR_MUST_POSSESS_CAPABILITY (99)"));
}

TEST_CASE("a number that the debug agent and its transport share is refused") {
  ItemDecoder decoder = ItemDecoder::for_errors();
  const std::string item = GENERATE("201", "202", "203", "204", "failed, error: 202");
  CHECK(contains(fault_of([&] { return decoder.read(item); }), " or JDWPTRANSPORT_ERROR_"));
}

TEST_CASE("events are read alone and in lines") {
  check_answers(decoder_of("event"),
                {{"54", "JVMTI_EVENT_CLASS_FILE_LOAD_HOOK"},
                 {"72", "unknown"},
                 {"2", "unknown"},
                 {"breakpoint", "62"},
                 {"JDWP_EVENT_BREAKPOINT", "2"},
                 {"cannot enable event 62, error 99", "JVMTI_EVENT_BREAKPOINT"},
                 {"$1 = JVMTI_EVENT_VM_INIT", "JVMTI_EVENT_VM_INIT"},
                 {"JDWP eventKind=2", "JDWP_EVENT_BREAKPOINT"}});
}

TEST_CASE("thread states are read from their own output, from Thread.State and from dumps") {
  check_answers(
      decoder_of("thread-state"),
      {{"alive | runnable", "0x5"},
       {"WAITING", "0x80"},
       {"BLOCKED", "0x401"},
       {"timed_waiting", "0xa1"},
       {"NEW", "0x0"},
       {"MASK", "unknown"},
       {"vendor 1", "0x10000000"},
       {"ALIVE(1)", "0x1"},
       {"thread 7: ALIVE, RUNNABLE", "JVMTI_THREAD_STATE_ALIVE|JVMTI_THREAD_STATE_RUNNABLE"},
       {"0\tNEW", "0x0"},
       {"JVMTI_THREAD_STATE_TERMINATED TERMINATED", "0x2"},
       {"JVMTI_THREAD_STATE_ALIVE|JVMTI_THREAD_STATE_RUNNABLE\tRUNNABLE", "0x5"},
       {"JVMTI_THREAD_STATE_ALIVE|0x8\t-", "0x9"},
       {"$3 = 5", "JVMTI_THREAD_STATE_ALIVE|JVMTI_THREAD_STATE_RUNNABLE"},
       {"12:00:01 thread 7: state=0x5", "JVMTI_THREAD_STATE_ALIVE|JVMTI_THREAD_STATE_RUNNABLE"},
       {"java.lang.Thread.State: WAITING (parking)",
        "JVMTI_THREAD_STATE_ALIVE|JVMTI_THREAD_STATE_WAITING_INDEFINITELY|"
        "JVMTI_THREAD_STATE_WAITING|JVMTI_THREAD_STATE_PARKED"}});
}

TEST_CASE("another interface's reading of a word or number is known") {
  const auto other = [](ItemDecoder decoder, std::string_view item) {
    const auto code = value_or_throw(decoder.read(item));
    const auto reading = code ? decoder.other_reading(item, *code) : std::nullopt;
    return reading ? formatted("{} {}", names_of(*reading), reading->value) : "";
  };
  CHECK(other(ItemDecoder::for_errors(), "112") == "JDWP_ERROR_VM_DEAD 112");
  CHECK(other(ItemDecoder::for_errors(), "transport_init") == "JDWP_ERROR_TRANSPORT_INIT 510");
  CHECK(other(ItemDecoder::for_errors(), "10").empty());
  CHECK(other(decoder_of("event"), "BREAKPOINT") == "JDWP_EVENT_BREAKPOINT 2");
  CHECK(other(decoder_of("thread-state"), "WAITING") == "JVMTI_JAVA_LANG_THREAD_STATE_WAITING 145");
}

TEST_CASE("versions are read as words and with dots") {
  check_answers(
      decoder_of("version"),
      {{"0x30010200", "JVMTI_VERSION_1_2"}, {"0x30110000", "17.0.0"}, {"1.2.3", "0x30010203"}});
  check_answers(decoder_of("jni-version"), {{"0x10008", "JNI_VERSION_1_8"}, {"24", "0x180000"}});
}

TEST_CASE("a full name tells its group") {
  for (const Group& group : all_groups()) {
    for (const Constant& constant : group.constants()) {
      CAPTURE(full_name(group, constant));
      CHECK(find_group_of(lower_case(full_name(group, constant))) == &group);
    }
  }
  CHECK(find_group_of("BREAKPOINT") == nullptr);
}

TEST_CASE("the displacement of a call is read in each syntax") {
  const std::string instruction = GENERATE(
      "call *0x548(%rax)", "    1139:\tff 90 48 05 00 00    \tcall   *0x548(%rax)",
      "=> 0x7ffff42ce173 <Java_a_B_f+12>:\tcallq  *1352(%rax)", "call qword ptr [rax+548h]",
      "mov r8, qword ptr [rax + 0x548]", "ldr x8, [x8, #1352]", "ldr x8, [x8,#0x548]",
      "(**(code **)(*param_1 + 0x548))(param_1,param_3,0);", "(*(_QWORD *)a1 + 1352LL)");
  CAPTURE(instruction);
  CHECK(find_displacement(instruction) == 0x548);
  CHECK_FALSE(find_displacement("0x548").has_value());
}

}  // namespace
}  // namespace jnisym::testing
