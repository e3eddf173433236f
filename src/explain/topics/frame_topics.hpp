#pragma once

#include <array>

#include "explain/topics/topic.hpp"

// The frames of stack traces and crash reports.

namespace jnisym::topics {

// clang-format off
inline constexpr auto frame = std::to_array<Topic>({
    {.role = LineRole::crash_start,
     .patterns = "A fatal error has been detected by the Java Runtime Environment\n"
                 "*** *** *** *** *** *** *** ***\n"
                 "Fatal signal {} (SIG\n"
                 "received signal SIG"},
    {.role = LineRole::crash_site,
     .patterns = "# C  [{library}+{}]  Java_{function}+\n"
                 "# C [{library}+{}] Java_{function}+",
     .message = "native code crashed in {member}, in {library}",
     .cause = "a bad pointer: often a native object that was freed or never made, or a JNI result that was not tested for NULL",
     .fix = "run with -Xcheck:jni, and build the library with -g -fsanitize=address; addr2line -e {library} with the frame's offset gives the line"},
    {.role = LineRole::crash_site,
     .patterns = "# C  [{library}+{}]  {symbol}+\n"
                 "# C  [{library}+{number}]\n"
                 "# C [{library}+{number}]",
     .message = "native code crashed in {library} at {symbol}{number}",
     .cause = "a bad pointer; in a system library, one that its caller passed",
     .fix = "run with -Xcheck:jni, and build the calling library with -g -fsanitize=address"},
    {.role = LineRole::crash_site,
     .patterns = "# V  [{library}+{}]  jni_{symbol}+\n"
                 "# V  [{library}+{}]  jni_{symbol}(",
     .message = "the JVM crashed inside the JNI function {symbol}",
     .cause = "native code passed it a null or stale reference or id, or the JNIEnv of another thread",
     .fix = "run with -Xcheck:jni, which names the wrong argument"},
    {.role = LineRole::jni_frame,
     .patterns = "C  [{library}+{}]  Java_{function}+\n"
                 "C [{library}+{}] Java_{function}+\n"
                 "{library} (Java_{function}+\n"
                 "{library} (offset {}) (Java_{function}+\n"
                 "#{} Java_{function} (",
     .message = "native code crashed in {member}, in {library}",
     .cause = "a bad pointer in this function or one that it called: often a native object that was freed or never made, or a JNI result that was not tested for NULL",
     .fix = "run with -Xcheck:jni, and build the library with -g -fsanitize=address; addr2line -e {library} with the frame's offset gives the line"},
    {.role = LineRole::app_frame,
     .patterns = " pc {number} /data/{library}",
     .message = "native code crashed in {library} at {number}",
     .cause = "a bad pointer or an abort, in this library or in what it called",
     .fix = "run ndk-stack -sym FOLDER on the log, with the folder of the unstripped libraries; build with -fsanitize=hwaddress to find a bad write"},
    // A native method has no bytecode, so it is at +0, but so is any method that has just been entered.
    {.role = LineRole::jni_frame,
     .patterns = "^j {java_frame}+0\n"
                 "^j {java_frame} (0 bytes)",
     .message = "a crash report has {member} on its stack",
     .cause = "if the method is native and this is the first Java frame, its function crashed or called what did",
     .fix = "run with -Xcheck:jni, and build the library with -g -fsanitize=address"},
    {.role = LineRole::native_frame,
     .patterns = "{frame}(Native Method\n"
                 "{frame} (Native Method\n"
                 "{frame}(NativeMethod\n"
                 "    from {method}\n"
                 "^from {method}\n"
                 "^j {java_frame}\n"
                 "^# j {java_frame}\n"
                 "[Dynamic-linking native method {frame} \n"
                 "[Registering JNI native method {frame}]"},
});
// clang-format on

}  // namespace jnisym::topics
