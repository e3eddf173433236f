#pragma once

#include "classes/class_declaration.hpp"
#include "classes/java_class.hpp"
#include "classes/member_list.hpp"
#include "support/bytes/byte_source.hpp"

namespace jnisym {

inline constexpr std::string_view class_magic = "\xCA\xFE\xBA\xBE";

// These read a class file of any version (JVMS 4.1) to its end, and throw InputError.
[[nodiscard]] JavaClass read_class_file(const ByteSource& source);
[[nodiscard]] ClassDeclaration read_class_declaration(const ByteSource& source);
[[nodiscard]] MemberList read_class_members(const ByteSource& source);

}  // namespace jnisym
