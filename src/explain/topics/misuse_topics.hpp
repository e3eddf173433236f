#pragma once

#include <array>

#include "explain/topics/topic.hpp"

// What -Xcheck:jni, ART's CheckJNI and the VMs themselves say of wrong calls to JNI.

namespace jnisym::topics {

// clang-format off
inline constexpr auto misuse = std::to_array<Topic>({
    {.patterns = "JNI call made without checking exceptions when required to from {symbol}",
     .message = "native code did not look for an exception after {symbol}",
     .cause = "any call into Java can throw, and most JNI functions must not be called until the exception is dealt with",
     .fix = "follow the call with \"if ((*env)->ExceptionCheck(env))\" and a return"},
    {.patterns = "JNI call made with exception pending\n"
                 "JNI {} called with pending exception\n"
                 "JNI method called with exception pending\n"
                 "This function cannot be called when an exception is pending\n"
                 "No pending exception expected",
     .message = "native code called JNI while an exception was pending",
     .cause = "an earlier JNI call failed or a Java method threw, and the code went on; that exception is the real fault",
     .fix = "after each call that can throw, test ExceptionCheck, and then return or call ExceptionClear"},
    {.patterns = "failed: wrong no. of arguments pushed",
     .message = "native code called a Java method with the wrong kind of call",
     .cause = "the method's id is that of an instance method and the call was CallStatic...Method, or the reverse",
     .fix = "use GetMethodID with Call...Method, and GetStaticMethodID with CallStatic...Method"},
    {.patterns = "Using JNIEnv in the wrong thread\n"
                 "Using JNIEnv in non-Java thread\n"
                 "using JNIEnv* from thread\n"
                 "is making JNI calls without being attached\n"
                 "JNIEnv is not the JNIEnv for the active thread\n"
                 "JNIEnv does not appear to be a valid thread",
     .message = "a JNIEnv was used on a thread that it does not belong to",
     .cause = "it was kept in a variable, and used from a callback or a thread of native code",
     .fix = "keep the JavaVM instead, and on each thread get its own JNIEnv from GetEnv or AttachCurrentThread"},
    {.patterns = "Native thread exit{} without {}DetachCurrentThread\n"
                 "Attached JNI thread exited without being detached\n"
                 "native thread exited without detaching",
     .message = "a thread ended while it was attached to the VM",
     .cause = "AttachCurrentThread has no DetachCurrentThread on some path",
     .fix = "call DetachCurrentThread before the thread ends, such as in the destructor of a pthread key"},
    {.patterns = "attempting to detach while still running code",
     .message = "DetachCurrentThread was called on a thread with Java frames",
     .cause = "the code detaches a thread that it did not attach",
     .fix = "detach only if GetEnv returned JNI_EDETACHED before the attach"},
    {.patterns = "local reference table overflow\n"
                 "JNI local refs: {}, exceeds capacity\n"
                 "Failed adding to JNI local ref table\n"
                 "Automatically grew local reference frame capacity",
     .message = "native code holds too many local references",
     .cause = "a loop, or a thread that never returns to Java, makes them and deletes none",
     .fix = "call DeleteLocalRef in the loop, or put its body between PushLocalFrame and PopLocalFrame"},
    {.patterns = "global reference table overflow",
     .message = "native code holds too many global references",
     .cause = "NewGlobalRef or NewWeakGlobalRef is called again and again; the summary after this line shows for which class",
     .fix = "pair each with DeleteGlobalRef or DeleteWeakGlobalRef, and look classes up only once"},
    {.patterns = "Invalid global JNI handle passed to Delete\n"
                 "Invalid local JNI handle passed to Delete\n"
                 "Invalid weak global JNI handle passed to Delete\n"
                 "expected reference of kind {} but found\n"
                 "JNI WARNING: Delete{}failed to find entry\n"
                 "Attempt to remove non-JNI local reference\n"
                 "JNI error in Delete{}is not a {}reference",
     .message = "a reference was deleted with the wrong function, or twice",
     .cause = "local, global and weak references each have their own function",
     .fix = "use DeleteLocalRef, DeleteGlobalRef or DeleteWeakGlobalRef to match the call that made it, and only once"},
    {.patterns = "Bad global or local ref passed to JNI\n"
                 "use of deleted {}reference\n"
                 "use of invalid jobject\n"
                 "accessed stale {}reference\n"
                 "accessed stale Local\n"
                 "accessed deleted {}0x\n"
                 "attempt to use stale {}0x\n"
                 "is an invalid local reference\n"
                 "is an invalid global reference\n"
                 "is an invalid JNI transition frame reference\n"
                 "JNI error in {}is not a valid object reference",
     .message = "native code used a reference that is no longer valid",
     .cause = "a local reference, such as the result of FindClass, was kept after its native method returned, was passed to another thread, or was deleted; or it is null, because a call failed unnoticed",
     .fix = "keep the result of NewGlobalRef instead, and delete that only after its last use"},
    {.patterns = "JNI received a null class\n"
                 "Null object passed to JNI\n"
                 "JNI Throw called with null throwable\n"
                 "JNI DETECTED ERROR IN APPLICATION: {} == null\n"
                 "JNI DETECTED ERROR IN APPLICATION: {} was NULL\n"
                 "JNI DETECTED ERROR IN APPLICATION: {} received NULL\n"
                 "JNI DETECTED ERROR IN APPLICATION: {} on null object\n"
                 "JNI error in {}is NULL",
     .message = "native code passed null to JNI",
     .cause = "an earlier FindClass, GetMethodID or GetFieldID failed unnoticed, often because a shrinker removed what it looks for; or Java passed null",
     .blames_shrinker = true,
     .fix = "test each result for NULL; jnisym check finds the lookups that fail, and jnisym keep-rules writes the rules for them"},
    {.patterns = "Calling other JNI functions in the scope of Get/Release\n"
                 "using JNI after critical get\n"
                 "called too many critical releases\n"
                 "Critical lock held when returning to Java\n"
                 "This function cannot be called inside of a critical section",
     .message = "native code broke the rules of a critical section",
     .cause = "between GetPrimitiveArrayCritical or GetStringCritical and its release, no other JNI function may be called",
     .fix = "make the other calls, GetArrayLength too, before the section, or use Get<Type>ArrayRegion"},
    {.patterns = "input is not valid Modified UTF-8\n"
                 "NewStringUTF input is not valid\n"
                 "JNI error in {}Malformed UTF",
     .message = "NewStringUTF was given bytes that are not modified UTF-8",
     .cause = "the text is in another encoding or has no NUL at its end, or is real UTF-8 with characters beyond U+FFFF",
     .fix = "pass the bytes as a byte[] and decode them in Java, or convert them to UTF-16 for NewString"},
    {.patterns = "Wrong object class or methodID passed to JNI call\n"
                 "non-weak methodID passed to JNI call\n"
                 "JNI DETECTED ERROR IN APPLICATION: the return type of\n"
                 "JNI DETECTED ERROR IN APPLICATION: calling {}static method\n"
                 "JNI DETECTED ERROR IN APPLICATION: can't call\n"
                 "JNI DETECTED ERROR IN APPLICATION: invalid jmethodID\n"
                 "JNI DETECTED ERROR IN APPLICATION: bad arguments passed to\n"
                 "JNI error in {}Method is {}static\n"
                 "JNI error in {}Method has wrong return type",
     .message = "a Call...Method does not fit its method or its object",
     .cause = "the variant is for another return type or for the other of static and instance, or the object or an argument is of another class",
     .fix = "choose the variant by the descriptor, such as CallVoidMethod for V and CallStaticIntMethod for a static I; a static native's second parameter is its class"},
    {.patterns = "mismatch in JNI get/set field operations\n"
                 "field not found in JNI get/set field operations\n"
                 "field ID passed to JNI\n"
                 "JNI DETECTED ERROR IN APPLICATION: attempt to access {}field\n"
                 "JNI DETECTED ERROR IN APPLICATION: {}jfieldID",
     .message = "a Get...Field or Set...Field does not fit its field or its object",
     .cause = "the variant is for another type or for the other of static and instance, or the id is from another class",
     .fix = "choose the variant by the descriptor, such as GetLongField for J, and take the id from the object's own class"},
    {.patterns = "JNI received a class argument that is not a class\n"
                 "JNI string operation received a non-string\n"
                 "received a class argument that is not a Throwable\n"
                 "Non-array passed to JNI array operations\n"
                 "array expected but not received for JNI array operation\n"
                 "Array element type mismatch in JNI\n"
                 "JNI DETECTED ERROR IN APPLICATION: {} has wrong type\n"
                 "JNI DETECTED ERROR IN APPLICATION: {}array type\n"
                 "JNI DETECTED ERROR IN APPLICATION: attempt to return an instance of\n"
                 "JNI error in {}is not a j",
     .message = "native code gave JNI an object of the wrong type",
     .cause = "the function's parameters no longer match its Java declaration, or a jobject was used as a jclass",
     .fix = "include the header that jnisym header writes, so that the compiler compares them; GetObjectClass gives an object's class"},
    {.patterns = "Release{}: release array failed bounds check\n"
                 "ReleaseStringChars called on something not allocated by\n"
                 "ReleaseStringUTFChars called on something not allocated by\n"
                 "release chars failed bounds check\n"
                 ": unrecognized elements\n"
                 ": failed bounds check\n"
                 "guard pattern {} buffer disturbed\n"
                 "guard magic does not match",
     .message = "native code wrote outside an array or string, or released the wrong pointer",
     .cause = "an index is past the length, or the pointer was moved or already released",
     .fix = "release exactly the pointer that Get gave, once; -fsanitize=address finds the write"},
    {.patterns = "Still holding a locked object on JNI end\n"
                 "Objects still locked by JNI MonitorEnter",
     .message = "native code did not release a monitor",
     .cause = "a MonitorEnter has no MonitorExit on some path",
     .fix = "call MonitorExit before each return, or synchronize in Java"},
    {.patterns = "Warning: SIG{} handler modified\n"
                 "Warning: SIG{} handler expected:",
     .message = "a library replaced one of the JVM's signal handlers",
     .cause = "the JVM needs SIGSEGV and others for its normal work, and crashes without them",
     .fix = "run java with LD_PRELOAD=$JAVA_HOME/lib/libjsig.so, which chains the handlers"},
});
// clang-format on

}  // namespace jnisym::topics
