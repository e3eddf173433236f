#pragma once

#include <cstdint>
#include <string>

#include "support/bytes/byte_source.hpp"

namespace jnisym {

/// What is around deflate data: nothing in a zip file, and zlib's header in a module image.
enum class Wrapper : std::uint8_t { none, zlib };

/// Throws InputError, for the file `name`, unless `packed` inflates to exactly `size` bytes.
[[nodiscard]] Bytes inflate(std::string_view packed, Wrapper wrapper, std::uint64_t size,
                            const std::string& name);

}  // namespace jnisym
