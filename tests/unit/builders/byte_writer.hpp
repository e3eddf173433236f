#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace jnisym::testing {

/// The counterpart of ByteReader.
class ByteWriter {
public:
  explicit ByteWriter(std::endian order) : order_{order} {}

  ByteWriter& number(std::uint64_t value, unsigned size) {
    for (unsigned byte = 0; byte < size; ++byte) {
      bytes_ +=
          static_cast<char>(value >> (8 * (order_ == std::endian::big ? size - 1 - byte : byte)));
    }
    return *this;
  }
  ByteWriter& u8(std::uint64_t value) { return number(value, 1); }
  ByteWriter& u16(std::uint64_t value) { return number(value, 2); }
  ByteWriter& u32(std::uint64_t value) { return number(value, 4); }
  ByteWriter& u64(std::uint64_t value) { return number(value, 8); }
  ByteWriter& uleb128(std::uint64_t value) {
    for (; value > 0x7F; value >>= 7U) {
      u8(value | 0x80U);
    }
    return u8(value);
  }
  ByteWriter& text(std::string_view text) {
    bytes_ += text;
    return *this;
  }

  [[nodiscard]] const std::string& bytes() const { return bytes_; }
  [[nodiscard]] std::size_t size() const { return bytes_.size(); }

private:
  std::endian order_;
  std::string bytes_;
};

}  // namespace jnisym::testing
