#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "classes/class_declaration.hpp"
#include "classes/dex/dex_ids.hpp"

namespace jnisym {

/// As `find_native_calls`, in the instructions of a class's methods. `natives` are those that take
/// a Class, by their index among the file's methods.
[[nodiscard]] std::vector<NativeCall> find_dex_native_calls(
    std::span<const std::uint64_t> code_offs,
    const std::map<std::uint64_t, const ClassMember*>& natives, const DexIds& ids);

}  // namespace jnisym
