#pragma once

#include <array>

#include "explain/topics/topic.hpp"

// The start of an agent, the debug agent, and java.lang.instrument.

namespace jnisym::topics {

// clang-format off
inline constexpr auto agent = std::to_array<Topic>({
    {.kind = RunTimeKind::code,
     .patterns = "transport error 202: bind failed: Address already in use\n"
                 "transport error 202: bind failed: Only one usage",
     .message = "JDWPTRANSPORT_ERROR_IO_ERROR (202): the debug port is in use",
     .cause = "another JVM listens there: an earlier run, or a child process that inherited the option",
     .fix = "stop that JVM, or have a free port chosen with address=localhost:0",
     .code = "JDWPTRANSPORT_ERROR_IO_ERROR"},
    {.kind = RunTimeKind::code,
     .patterns = "transport error 202: connect failed",
     .message = "JDWPTRANSPORT_ERROR_IO_ERROR (202): no debugger is listening",
     .cause = "with server=n, which is the default, the JVM connects to the debugger",
     .fix = "add server=y to the jdwp options, or start the debugger first",
     .code = "JDWPTRANSPORT_ERROR_IO_ERROR"},
    {.kind = RunTimeKind::code,
     .patterns = "transport error 202: gethostbyname\n"
                 "transport error 202: getaddrinfo\n"
                 "transport error 103: getaddrinfo\n"
                 "transport error 103: invalid port number",
     .message = "the debug agent cannot use its address",
     .cause = "the host is unknown or the port is malformed; JDK 8 does not take *:PORT",
     .fix = "write address=HOST:PORT, or on JDK 8 address=PORT"},
    {.kind = RunTimeKind::code,
     .patterns = "Debugger failed to attach: {detail}",
     .message = "something connected to the debug port that is no debugger",
     .cause = "a browser, a health check or a port scanner did, or a proxy closed the connection; the program goes on",
     .fix = "point that client at another port, and attach with jdb -attach HOST:PORT or an IDE"},
    {.kind = RunTimeKind::code,
     .patterns = "JDWP exit error JVMTI_ERROR_NONE(0): {}\n"
                 "FATAL ERROR in native method: JDWP {}jvmtiError=JVMTI_ERROR_NONE(0)",
     .message = "the debug agent gave up, with JVMTI_ERROR_NONE (0)",
     .cause = "one of its own checks failed, and no JVMTI call did",
     .fix = "run with no other agent; if it still happens, try the newest update of the JDK",
     .code = "JVMTI_ERROR_NONE"},
    {.kind = RunTimeKind::already_loaded,
     .patterns = "Cannot load this JVM TI agent twice",
     .message = "the debug agent is given twice",
     .cause = "the IDE or build tool adds -agentlib:jdwp, and so does JAVA_TOOL_OPTIONS, JAVA_OPTS or a script",
     .fix = "remove one -agentlib:jdwp or -Xrunjdwp"},
    {.kind = RunTimeKind::load_hook,
     .patterns = "JDWP option syntax error\n"
                 "JDWP Non-server transport {} must have a connection address\n"
                 "JDWP Must specify a transport",
     .message = "the options of the debug agent are wrong",
     .cause = "one is misspelled or absent, or there is a space among them",
     .fix = "write -agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=localhost:5005"},
    {.kind = RunTimeKind::load_hook,
     .patterns = "Could not find Agent_OnLoad function in the agent library: {library}\n"
                 "Could not find Agent_OnLoad function in the agent library\n"
                 "Could not find JVM_OnLoad or Agent_OnLoad function in the library\n"
                 "Agent_OnAttach is not available in {library}\n"
                 "Failed to find Agent_OnAttach function",
     .message = "{library} does not export an agent's entry point",
     .cause = "Agent_OnLoad, or for attaching Agent_OnAttach, is absent, hidden or compiled as C++",
     .fix = "declare it as extern \"C\" JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved)"},
    {.kind = RunTimeKind::load_hook,
     .role = LineRole::crash_site,
     .patterns = "# V  [{}]  JvmtiAgent::load(",
     .message = "the JVM crashed while it called an agent's entry point",
     .cause = "JDK 25 crashes so if the library does not export Agent_OnLoad",
     .fix = "declare it as extern \"C\" JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved)"},
    {.kind = RuleId::library_missing,
     .patterns = "Error opening zip file or JAR manifest missing : {library}\n"
                 "Error opening zip file or JAR manifest missing: {library}\n"
                 "Agent JAR not found or no Agent-Class attribute",
     .message = "the agent's jar cannot be read: {library}",
     .cause = "the path after -javaagent: is wrong, is relative to another folder or has a ~ that no shell expanded; or the jar is damaged or has no manifest",
     .fix = "give the jar's absolute path, and test it with jar tf"},
    {.kind = RunTimeKind::load_hook,
     .patterns = "Failed to find Premain-Class manifest attribute in {library}\n"
                 "Failed to find Agent-Class manifest attribute from {library}",
     .message = "the manifest of {library} names no agent class",
     .cause = "the jar is no agent, or the build replaced its manifest",
     .fix = R"x(add "Premain-Class: CLASS" to its manifest, and for attaching "Agent-Class: CLASS")x"},
    {.role = LineRole::harmless,
     .patterns = "agent library failed to init: instrument\n"
                 "agent library failed Agent_OnLoad: instrument\n"
                 "agent library failed to init: jdwp\n"
                 "agent library failed Agent_OnLoad: jdwp"},
    {.kind = RunTimeKind::load_hook,
     .patterns = "agent library failed to init: {library}\n"
                 "agent library failed Agent_OnLoad: {library}\n"
                 "JVMJ9TI064E Agent initialization function {} failed for library {library}\n"
                 "AgentInitializationException: Agent_OnAttach failed",
     .message = "{library} refused to start as an agent",
     .cause = "its Agent_OnLoad or Agent_OnAttach returned an error: its options are wrong, or GetEnv or AddCapabilities failed",
     .fix = "read what the agent printed before this line, and have it print the result of each JVMTI call"},
    {.kind = RunTimeKind::load_hook,
     .patterns = "processing of -javaagent failed\n"
                 "ASSERTION FAILED ***: {}agent load/premain call failed\n"
                 "ASSERTION FAILED ***: {}invokeJavaAgentMainMethod\n"
                 "Agent JAR loaded but agent failed to initialize",
     .message = "a Java agent failed to start",
     .cause = "its premain or agentmain threw, or its class is absent or is for another JDK; old versions of JaCoCo and Byte Buddy fail so on a new JDK",
     .fix = "read the last \"Caused by:\" above this line, and update the agent"},
    {.kind = RunTimeKind::load_hook,
     .patterns = "WARNING: A Java agent has been loaded dynamically ({library})\n"
                 "WARNING: A JVM TI agent has been loaded dynamically ({library})\n"
                 "Dynamic agent loading is not enabled",
     .message = "an agent was attached to a running JVM: {library}",
     .cause = "JDK 21 and later warn of that, and refuse it under -XX:-EnableDynamicAgentLoading",
     .fix = "start the agent with -javaagent or -agentpath, or run java with -XX:+EnableDynamicAgentLoading"},
    {.kind = RunTimeKind::code,
     .patterns = "adding retransformable transformers is not supported in this environment\n"
                 "retransformClasses is not supported in this environment\n"
                 "redefineClasses is not supported in this environment\n"
                 "setNativeMethodPrefix is not supported in this environment",
     .message = "a Java agent lacks a capability",
     .cause = "its manifest does not ask for it",
     .fix = R"x(add "Can-Retransform-Classes: true", "Can-Redefine-Classes: true" or "Can-Set-Native-Method-Prefix: true" to the agent's manifest)x",
     .code = "JVMTI_ERROR_MUST_POSSESS_CAPABILITY"},
    {.kind = RunTimeKind::code,
     .patterns = "class redefinition failed: attempted to {detail}",
     .message = "a class cannot be redefined: the new bytes would {detail}",
     .cause = "a loaded class may change only in the bodies of its methods; a coverage tool or another agent often adds members",
     .fix = "change only the bodies of methods (with Byte Buddy, disableClassFormatChanges), or transform the class when it is first loaded"},
    {.kind = RunTimeKind::code,
     .patterns = "instrument.UnmodifiableClassException\n"
                 "class redefinition failed: invalid class",
     .message = "JVMTI_ERROR_UNMODIFIABLE_CLASS (79): this class cannot be redefined or retransformed",
     .cause = "it is an array, a primitive or a hidden class such as a lambda's, or its initialiser failed",
     .fix = "skip the classes for which Instrumentation.isModifiableClass is false",
     .code = "JVMTI_ERROR_UNMODIFIABLE_CLASS"},
    {.kind = RunTimeKind::code,
     .patterns = "ASSERTION FAILED ***: {}transform method call failed\n"
                 "ASSERTION FAILED ***: {}can't create name string\n"
                 "ASSERTION FAILED ***: {}can't create byte ar",
     .message = "a Java agent could not transform a class, which was loaded unchanged",
     .cause = "the stack overflowed or the heap was full while the class was being loaded",
     .fix = "look for a StackOverflowError or an OutOfMemoryError in the program; the agent is seldom at fault"},
    {.kind = RunTimeKind::code,
     .patterns = "ASSERTION FAILED ***: \"{}JVMTI_ERROR_NONE\"\n"
                 "java.lang.instrument ASSERTION FAILED",
     .message = "a call inside java.lang.instrument failed",
     .cause = "the VM was exiting or out of memory while an agent was at work",
     .fix = "stop the agent's threads in a shutdown hook, and look for an earlier error"},
});
// clang-format on

}  // namespace jnisym::topics
