#pragma once

#include <cstdint>
#include <string_view>

#include "support/bytes/byte_reader.hpp"

namespace jnisym::machine {

/// The little-endian word at `offset`, or 0 past the end of `code`.
inline std::uint32_t read_word(std::string_view code, std::size_t offset) {
  return offset + 4 > code.size()
             ? 0
             : ByteReader{{code.data() + offset, 4}, std::endian::little, {}}.u32("code");
}

/// The low `bits` of `field` as a signed offset, for modular arithmetic.
constexpr std::uint64_t extend_offset(std::uint64_t field, unsigned bits) {
  return static_cast<std::uint64_t>(sign_extend(field, bits));
}

}  // namespace jnisym::machine
