#pragma once

#include <array>

#include "codes/tables/rows.hpp"

// The heap-walking functions: first the current ones, then those of JVMTI 1.0.

namespace jnisym::rows {

// clang-format off
inline constexpr auto heap_filter = std::to_array<Constant>({
    {0x4, "TAGGED", "Skip objects that have a tag."},
    {0x8, "UNTAGGED", "Skip objects that have no tag."},
    {0x10, "CLASS_TAGGED", "Skip objects whose class has a tag."},
    {0x20, "CLASS_UNTAGGED", "Skip objects whose class has no tag."},
});

inline constexpr auto visit = std::to_array<Constant>({
    {0x100, "OBJECTS", "Go on to what this object refers to."},
    {0x8000, "ABORT", "End the walk."},
});

inline constexpr auto heap_reference = std::to_array<Constant>({
    {1, "CLASS", "The referrer is an instance of this class."},
    {2, "FIELD", "An instance field holds it."},
    {3, "ARRAY_ELEMENT", "An array holds it."},
    {4, "CLASS_LOADER", "It loaded the referring class."},
    {5, "SIGNERS", "It lists who signed the referring class."},
    {6, "PROTECTION_DOMAIN", "It is the referring class's protection domain."},
    {7, "INTERFACE", "The referring class implements it."},
    {8, "STATIC_FIELD", "A static field holds it."},
    {9, "CONSTANT_POOL", "A resolved constant of the referring class holds it."},
    {10, "SUPERCLASS", "The referring class extends it."},
    {21, "JNI_GLOBAL", "A root: native code holds it through NewGlobalRef."},
    {22, "SYSTEM_CLASS", "A root: the VM keeps this class loaded."},
    {23, "MONITOR", "A root: its monitor is in use."},
    {24, "STACK_LOCAL", "A root: a Java frame holds it."},
    {25, "JNI_LOCAL", "A root: a native frame holds it."},
    {26, "THREAD", "A root: it is a live thread."},
    {27, "OTHER", "A root that the VM holds for a reason of its own."},
});

inline constexpr auto primitive_type = std::to_array<Constant>({
    {'B', "BYTE", "A byte; the value is its descriptor, 'B'."},
    {'C', "CHAR", "A char; the value is its descriptor, 'C'."},
    {'D', "DOUBLE", "A double; the value is its descriptor, 'D'."},
    {'F', "FLOAT", "A float; the value is its descriptor, 'F'."},
    {'I', "INT", "An int; the value is its descriptor, 'I'."},
    {'J', "LONG", "A long; the value is its descriptor, 'J'."},
    {'S', "SHORT", "A short; the value is its descriptor, 'S'."},
    {'Z', "BOOLEAN", "A boolean; the value is its descriptor, 'Z'."},
});

inline constexpr auto heap_object = std::to_array<Constant>({
    {1, "TAGGED", "Visit only objects that have a tag."},
    {2, "UNTAGGED", "Visit only objects that have no tag."},
    {3, "EITHER", "Visit every object."},
});

inline constexpr auto heap_root = std::to_array<Constant>({
    {1, "JNI_GLOBAL", "Native code holds it through NewGlobalRef."},
    {2, "SYSTEM_CLASS", "The VM keeps this class loaded."},
    {3, "MONITOR", "Its monitor is in use."},
    {4, "STACK_LOCAL", "A Java frame holds it."},
    {5, "JNI_LOCAL", "A native frame holds it."},
    {6, "THREAD", "It is a live thread."},
    {7, "OTHER", "The VM holds it for a reason of its own."},
});

/// The older kinds of reference are the first nine of the current ones.
inline constexpr auto reference = std::span{heap_reference}.first<9>();

inline constexpr auto iteration = std::to_array<Constant>({
    {0, "ABORT", "End the walk."},
    {1, "CONTINUE", "Go on, and follow this object's references."},
    {2, "IGNORE", "Go on, but do not follow this object's references."},
});
// clang-format on

}  // namespace jnisym::rows
