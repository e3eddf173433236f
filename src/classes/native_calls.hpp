#pragma once

#include <span>

#include "classes/class_declaration.hpp"
#include "classes/constant_pool.hpp"

namespace jnisym {

/// For one class.
inline constexpr std::size_t most_native_calls = 256;

[[nodiscard]] bool is_native_that_takes_class(const ClassMember& method);

/// The calls in all of a class's methods. None if there are too many or some code is malformed:
/// part of them would mislead, and such a class still has members to list.
[[nodiscard]] std::vector<NativeCall> find_native_calls(std::span<const ByteReader> code_attributes,
                                                        const ConstantPool& pool,
                                                        const ClassDeclaration& type);

}  // namespace jnisym
