#pragma once

#include <array>

#include "codes/tables/rows.hpp"

// Versions of the two interfaces, and the ways in which their functions describe or take options.

namespace jnisym::rows {

// clang-format off
inline constexpr auto version = std::to_array<Constant>({
    {0x30010000, "1_0", "JVMTI 1.0, of JDK 5."},
    {0x30010100, "1_1", "JVMTI 1.1, of JDK 6."},
    {0x30010200, "1_2", "JVMTI 1.2, which JDK 8 has."},
    since(9, {0x30090000, "9", "JVMTI 9, which adds modules."}),
    since(11, {0x300b0000, "11", "JVMTI 11, which adds heap sampling."}),
    since(19, {0x30130000, "19", "JVMTI 19, which previews virtual threads."}),
    since(21, {0x30150000, "21", "JVMTI 21, which has virtual threads."}),
    alias({0x30010000, "1", "Another name for JVMTI 1.0."}),
    alias(whole_name({0x30190000, "JVMTI_VERSION", "The version of the header itself; this value is JDK 25's."})),
});

inline constexpr auto version_interface = std::to_array<Constant>({
    {0, "JNI", "The version word is JNI's."},
    {0x30000000, "JVMTI", "The version word is JVMTI's."},
});

inline constexpr auto version_mask = std::to_array<Constant>({
    {0xff, "MICRO", "Selects the third number of a version word."},
    {0xff00, "MINOR", "Selects the second number of a version word."},
    {0x0fff0000, "MAJOR", "Selects the first number of a version word."},
    {0x70000000, "INTERFACE_TYPE", "Selects the bits that tell JNI from JVMTI."},
});

inline constexpr auto version_shift = std::to_array<Constant>({
    {0, "MICRO", "The lowest bit of a version word's third number."},
    {8, "MINOR", "The lowest bit of a version word's second number."},
    {16, "MAJOR", "The lowest bit of a version word's first number."},
});

inline constexpr auto jni_version = std::to_array<Constant>({
    {0x10001, "1_1", "JNI 1.1, the first."},
    {0x10002, "1_2", "JNI 1.2, which adds weak references and local frames."},
    {0x10004, "1_4", "JNI 1.4, which adds direct buffers."},
    {0x10006, "1_6", "JNI 1.6, the newest that Android accepts."},
    {0x10008, "1_8", "JNI 1.8, which adds statically linked libraries."},
    since(9, {0x90000, "9", "JNI 9, which adds GetModule."}),
    since(10, {0xa0000, "10", "JNI 10, which JDK 10 to 18 report."}),
    since(19, {0x130000, "19", "JNI 19, which previews IsVirtualThread."}),
    since(20, {0x140000, "20", "JNI 20, which has the functions of 19."}),
    since(21, {0x150000, "21", "JNI 21, which has IsVirtualThread."}),
    since(24, {0x180000, "24", "JNI 24, which adds GetStringUTFLengthAsLong."}),
});

inline constexpr auto jni_release_mode = std::to_array<Constant>({
    {1, "COMMIT", "Copy the elements back and keep the buffer."},
    {2, "ABORT", "Free the buffer without copying it back."},
});

inline constexpr auto type = std::to_array<Constant>({
    {101, "JBYTE", "The parameter's base type is jbyte."},
    {102, "JCHAR", "The parameter's base type is jchar."},
    {103, "JSHORT", "The parameter's base type is jshort."},
    {104, "JINT", "The parameter's base type is jint."},
    {105, "JLONG", "The parameter's base type is jlong."},
    {106, "JFLOAT", "The parameter's base type is jfloat."},
    {107, "JDOUBLE", "The parameter's base type is jdouble."},
    {108, "JBOOLEAN", "The parameter's base type is jboolean."},
    {109, "JOBJECT", "The parameter's base type is jobject."},
    {110, "JTHREAD", "The parameter's base type is jthread."},
    {111, "JCLASS", "The parameter's base type is jclass."},
    {112, "JVALUE", "The parameter's base type is jvalue."},
    {113, "JFIELDID", "The parameter's base type is jfieldID."},
    {114, "JMETHODID", "The parameter's base type is jmethodID."},
    {115, "CCHAR", "The parameter's base type is C's char."},
    {116, "CVOID", "The parameter's base type is C's void."},
    {117, "JNIENV", "The parameter's base type is JNIEnv."},
});

inline constexpr auto kind = std::to_array<Constant>({
    {91, "IN", "The agent passes a value."},
    {92, "IN_PTR", "The agent passes a pointer to one value."},
    {93, "IN_BUF", "The agent passes an array."},
    {94, "ALLOC_BUF", "The VM returns an array, which the agent must Deallocate."},
    {95, "ALLOC_ALLOC_BUF", "The VM returns an array of arrays, all of which the agent must Deallocate."},
    {96, "OUT", "The VM writes one value through a pointer."},
    {97, "OUT_BUF", "The VM fills the agent's array."},
});

inline constexpr auto timer = std::to_array<Constant>({
    {30, "USER_CPU", "It counts processor time outside the kernel."},
    {31, "TOTAL_CPU", "It counts all processor time."},
    {32, "ELAPSED", "It counts time on the clock."},
});

inline constexpr auto verbose = std::to_array<Constant>({
    {0, "OTHER", "Logging that is none of the other three."},
    {1, "GC", "The logging of -verbose:gc."},
    {2, "CLASS", "The logging of -verbose:class."},
    {4, "JNI", "The logging of -verbose:jni."},
});

inline constexpr auto jlocation = std::to_array<Constant>({
    {0, "OTHER", "A jlocation means something that the VM's maker defines."},
    {1, "JVMBCI", "A jlocation is an index into a method's bytecode."},
    {2, "MACHINEPC", "A jlocation is an address in machine code."},
});
// clang-format on

}  // namespace jnisym::rows
