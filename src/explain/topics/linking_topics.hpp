#pragma once

#include <array>

#include "explain/topics/topic.hpp"

// A native method without a function, and what native code fails to find among the classes.

namespace jnisym::topics {

// clang-format off
inline constexpr auto linking = std::to_array<Topic>({
    {.kind = RuleId::missing,
     .patterns = "No implementation found for {method}\n"
                 "Native method not found: {method}\n"
                 "UnsatisfiedLinkError: {method}\n"
                 "UnsatisfiedLinkError {method}\n"
                 "UnsatisfiedLink {method}\n"
                 "{method} [symbol: Java_\n"
                 "^'{method}'$",
     .message = "no function was found for the native method {member}",
     .cause = "the library is not loaded yet, or by another class loader; or the function is absent, hidden, compiled as C++ or named for another package",
     .shared_fix = SharedFix::native_function},
    {.kind = RuleId::missing,
     .patterns = "UnsatisfiedLinkError: {name}$",
     .message = "no function was found for the native method {member}",
     .cause = "the library is not loaded yet, or the function is absent, hidden, compiled as C++ or named for another package",
     .shared_fix = SharedFix::native_function},
    {.kind = RuleId::stale_entry,
     .patterns = "Failed to register non-native method {member}\n"
                 "NoSuchMethodError: Method {member} is not declared as native\n"
                 "NoSuchMethodError: no native method {member}\n"
                 "Unable to register: not native: {member}",
     .message = "a RegisterNatives table has {member}, which is not native",
     .cause = "the method was given a body, and the table was not changed",
     .fix = "remove the entry from the table, or declare the method native"},
    // HotSpot spells a descriptor in Java even if it is malformed, and then has no return type for it.
    {.kind = RuleId::stale_entry,
     .patterns = "NoSuchMethodError: Method ' {detail}'",
     .message = "a RegisterNatives table has a malformed descriptor for {detail}",
     .cause = "a class in it lacks its ';', so that the JVM read on past the ')'",
     .fix = "correct the descriptor; jnisym header --register writes the whole table"},
    {.kind = RuleId::stale_entry,
     .patterns = "Failed to register native method {member}\n"
                 "no static or non-static method {member}\n"
                 "NoSuchMethodError: Method {member}\n"
                 "ERROR: couldn't find native method {member}",
     .message = "a RegisterNatives table has {member}, which the class lacks",
     .cause = "the name or descriptor in the table is out of date, or a shrinker removed the method because no Java code calls it",
     .blames_shrinker = true,
     .fix = "correct the entry (jnisym header --register writes the table), or keep the method with the rules that jnisym keep-rules writes"},
    {.kind = RuleId::member_not_found,
     .patterns = "no non-static method {member}\n"
                 "NoSuchMethodError: no static method \"{member}\n"
                 "NoSuchMethodError: no method with name='{name}' signature='{descriptor}' in class {class}\n"
                 "NoSuchMethodError: no static method with name='{name}' signature='{descriptor}' in class {class}\n"
                 "no \"{descriptor}\" field \"{name}\" in class \"{class}\"\n"
                 "no type \"{descriptor}\" found and so no field \"{name}\" could be found in class \"{class}\"\n"
                 "no field with name='{name}' signature='{descriptor}' in class {class}\n"
                 "no static field with name='{name}' signature='{descriptor}' in class {class}",
     .message = "native code did not find {member}",
     .cause = "a shrinker removed or renamed it, since no Java code uses it; or its descriptor, or whether it is static, is not what the code asks for",
     .blames_shrinker = true,
     .shared_fix = SharedFix::absent_member},
    {.kind = RuleId::member_not_found,
     .patterns = "MissingJNIRegistrationError: Cannot access {detail}. To allow\n"
                 "without it being registered for runtime JNI access. Add {detail} to the",
     .message = "the native image does not have {detail} registered for JNI",
     .cause = "native-image keeps only what its metadata names",
     .fix = "build the image with the metadata that jnisym keep-rules --format graalvm writes"},
    {.kind = RuleId::member_not_found,
     .patterns = "NoSuchMethodError: No {} method {name}({} in class {class} or its super\n"
                 "NoSuchFieldError: No {}field {name} of type {descriptor} in class {class} or its super",
     .message = "{member} was not found",
     .cause = "this need not come from native code, and ART words it so for Java code: the app has another version of the class than its caller was compiled with, or this Android is too old",
     .fix = "use the version of the dependency that the caller was compiled with, or test Build.VERSION.SDK_INT"},
    // The echo of an earlier error.
    {.role = LineRole::harmless,
     .patterns = "NoClassDefFoundError: Could not initialize class"},
    {.kind = RuleId::member_not_found,
     .patterns = "NoSuchMethodError: {class}: method 'void {name}(java.lang.String)' not found",
     .message = "{class} has no constructor that takes a String",
     .cause = "ThrowNew calls that constructor; if Java code is the caller, it was compiled with another version of the class",
     .fix = "make the object with NewObject and call Throw; or, if the class is yours, give it such a constructor and keep that when shrinking"},
    {.kind = RuleId::member_not_found,
     .patterns = "NoSuchMethodError: static {member}\n"
                 "NoSuchMethodError: static {name}$",
     .message = "GetStaticMethodID did not find {member}",
     .cause = "the method is not static, so it takes GetMethodID; or its name or descriptor is wrong, or a shrinker removed it",
     .blames_shrinker = true,
     .shared_fix = SharedFix::absent_member},
    {.kind = RuleId::member_not_found,
     .role = LineRole::java_or_native,
     .patterns = "NoSuchMethodError: {class}: method '{} {name}({}' not found\n"
                 "NoSuchMethodError: {member}\n"
                 "NoSuchMethodError: {name}$\n"
                 "NoSuchFieldError: {frame} {descriptor}$\n"
                 "NoSuchFieldError: Class {class} does not have member field '{} {name}'\n"
                 "NoSuchFieldError: {frame}$\n"
                 "NoSuchFieldError: {name}$",
     .message = "{member} was not found",
     .cause = "this need not come from native code: Java code gets it too, from a jar of another version. From GetMethodID or GetFieldID, it means that a shrinker removed the member, or that its name, descriptor or staticness is wrong",
     .blames_shrinker = true,
     .shared_fix = SharedFix::absent_member},
    {.kind = RuleId::class_not_found,
     .patterns = R"x(Didn't find class "{class}" on path: DexPathList[[directory "."])x",
     .message = "FindClass did not find {class} on a thread that native code started",
     .cause = "with no Java frame on its stack, a thread searches the system's class loader, which has none of the app's classes",
     .fix = "call FindClass in JNI_OnLoad, and keep the result with NewGlobalRef"},
    {.kind = RuleId::class_not_found,
     .patterns = "illegal class name '{detail}'\n"
                 "JNI FindClass received a bad class descriptor \"{detail}\"\n"
                 "JNI class name is not a valid UTF8 string {detail}",
     .message = "FindClass was given the malformed name {detail}",
     .cause = "it takes slashes, and no L and ; except in the name of an array",
     .fix = R"x(write the name as in "java/util/Map$Entry" or "[Ljava/lang/String;")x"},
    {.kind = RuleId::class_not_found,
     .patterns = "Didn't find class \"{class}\" on path",
     .message = "the class {class} was not found",
     .cause = "this need not come from native code. If it comes from FindClass, a shrinker removed or renamed the class, since no Java code uses it",
     .blames_shrinker = true,
     .shared_fix = SharedFix::absent_class},
    {.kind = RuleId::class_not_found,
     .role = LineRole::java_or_native,
     .patterns = "NoClassDefFoundError: {class}$\n"
                 "NoClassDefFoundError: Failed resolution of: {class}\n"
                 "NoClassDefFoundError: {class} (wrong name",
     .message = "the class {class} was not found",
     .cause = "this need not come from native code: Java code gets it too, when a jar is absent. From FindClass, it means that the class was shaded or shrunk away, that its name has dots for slashes, or that a thread which native code started searched the system's class loader",
     .shared_fix = SharedFix::absent_or_dotted_class},
});
// clang-format on

}  // namespace jnisym::topics
