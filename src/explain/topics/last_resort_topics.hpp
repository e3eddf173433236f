#pragma once

#include <array>

#include "explain/topics/topic.hpp"

// Messages whose kind is known though their words are not.

namespace jnisym::topics {

// clang-format off
inline constexpr auto last_resort = std::to_array<Topic>({
    {.role = LineRole::last_resort,
     .patterns = "JNI DETECTED ERROR IN APPLICATION: {detail}\n"
                 "JNI ERROR (app bug): {detail}\n"
                 "FATAL ERROR in native method: {detail}\n"
                 "WARNING in native method: {detail}\n"
                 "JVMJNCK{} JNI error in {detail}\n"
                 "JVMJNCK{} JNI warning in {detail}",
     .message = "the VM objects to what native code did: {detail}",
     .cause = "a JNI function was called against its rules, or the code called FatalError",
     .fix = "correct the call in the native method at the top of the stack trace; -Xcheck:jni finds such faults sooner"},
    {.kind = RuleId::loader_refuses,
     .role = LineRole::last_resort,
     .patterns = "UnsatisfiedLinkError: {detail}\n"
                 "dlopen failed: {detail}",
     .message = "a library could not be loaded: {detail}",
     .cause = "jnisym does not know this wording; it may be the library's own, or in another language, and a \"Caused by:\" may follow",
     .fix = "run jnisym check on the library or its package, which tests what loaders test"},
});
// clang-format on

}  // namespace jnisym::topics
