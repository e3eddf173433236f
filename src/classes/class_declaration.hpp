#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "jnisym/java/names.hpp"

namespace jnisym {

// Access flags (JVMS 4.1, 4.5 and 4.6). Dex files use the same values.
inline constexpr std::uint32_t acc_public = 0x1;
inline constexpr std::uint32_t acc_private = 0x2;
inline constexpr std::uint32_t acc_static = 0x8;
inline constexpr std::uint32_t acc_final = 0x10;
inline constexpr std::uint32_t acc_native = 0x100;
inline constexpr std::uint32_t acc_interface = 0x200;
inline constexpr std::uint32_t acc_abstract = 0x400;
inline constexpr std::uint32_t acc_synthetic = 0x1000;

/// A field or a method, "<init>" and "<clinit>" included. The texts are not validated.
struct ClassMember {
  std::string name;
  std::string descriptor;
  std::uint32_t access_flags = 0;

  [[nodiscard]] bool is_static() const { return (access_flags & acc_static) != 0; }
  [[nodiscard]] bool is_native() const { return (access_flags & acc_native) != 0; }
};

/// A static final field of a primitive type that has a constant value.
struct ConstantField {
  std::string name;
  char tag;
  std::uint64_t bits;  ///< An integer, sign-extended, or the bits of a float or double.
};

/// A row of the InnerClasses attribute (JVMS 4.7.6). Only this tells nesting from a '$' in a name.
struct InnerClass {
  std::string name;
  std::string outer;  ///< Empty for a local or anonymous class.
  std::string simple_name;
};

/// A call that a class makes of a native of its own that takes a Class.
struct NativeCall {
  std::string name;
  std::string descriptor;
  /// For each parameter, the class that the call names there, as in init(Point.class), or "".
  std::vector<std::string> class_literals{};
};

/// All that a class declares. Class names are in internal form, and members in the file's order.
struct ClassDeclaration {
  ClassName name;
  std::uint32_t access_flags = 0;
  std::string superclass{};  ///< Empty for java/lang/Object and module-info.
  std::vector<std::string> interfaces{};
  std::vector<ClassMember> fields{};
  std::vector<ClassMember> methods{};
  std::vector<ConstantField> constants{};
  std::vector<InnerClass> inner_classes{};  ///< Empty for a class from a dex file.
  std::vector<NativeCall> native_calls{};
  std::string source_file{};  ///< "Lib.java"; empty if the compiler left it out.

  [[nodiscard]] bool is_interface() const { return (access_flags & acc_interface) != 0; }
};

}  // namespace jnisym
