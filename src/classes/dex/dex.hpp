#pragma once

#include <cstdint>
#include <vector>

#include "classes/class_declaration.hpp"
#include "classes/java_class.hpp"
#include "support/bytes/byte_source.hpp"

namespace jnisym {

inline constexpr std::string_view dex_magic = "dex\n";

struct DexClass {
  JavaClass type;
  std::uint64_t position;  ///< By which `read_dex_declaration` finds it again.
};

/// Reads the classes of a dex file, or of each one in a version 041 container. Throws InputError.
[[nodiscard]] std::vector<DexClass> read_dex(const ByteSource& source);

/// Reads one class in full. It costs only what that class holds if `source` is in memory.
[[nodiscard]] ClassDeclaration read_dex_declaration(const ByteSource& source,
                                                    std::uint64_t position);

}  // namespace jnisym
