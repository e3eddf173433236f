#include "support/bytes/byte_reader.hpp"

#include "jnisym/support/text.hpp"

namespace jnisym {

std::string_view ByteReader::c_string(std::string_view field) {
  const std::size_t length = rest().find('\0');
  if (length == npos) {
    throw InputError{here(), "{} has no end", field};
  }
  return take(length + 1, field).substr(0, length);
}

std::uint64_t ByteReader::leb128(bool is_signed, std::string_view field) {
  std::uint64_t value = 0;
  for (unsigned bits = 7; bits <= 70; bits += 7) {
    const std::uint8_t byte = u8(field);
    value |= std::uint64_t{byte & 0x7FU} << (bits - 7);
    if (byte < 0x80) {
      return is_signed && bits < 64 ? static_cast<std::uint64_t>(sign_extend(value, bits)) : value;
    }
  }
  throw InputError{here(), "{} is longer than 64 bits", field};
}

void ByteReader::fail_short(std::uint64_t count, std::string_view field) const {
  throw InputError{here(), "{} needs {}, found {}", field, counted(count, "byte"), left()};
}

void ByteReader::fail_outside(std::uint64_t position, std::string_view field) const {
  throw InputError{here(), "{} points to {}, past the {} bytes that it may use", field, position,
                   bytes_.size()};
}

}  // namespace jnisym
