#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "jnisym/support/error.hpp"

namespace jnisym {

/// A cursor over untrusted bytes. Borrows `bytes` and `source`; both must outlive it.
/// Every read names its field, which is what an error reports.
class ByteReader {
public:
  /// `origin` is the offset of `bytes` in the file named `source`.
  ByteReader(std::string_view bytes, std::endian order, std::string_view source,
             std::uint64_t origin = 0)
      : bytes_{bytes}, order_{order}, source_{source}, origin_{origin} {}

  [[nodiscard]] std::size_t position() const { return position_; }
  [[nodiscard]] std::size_t left() const { return bytes_.size() - position_; }
  [[nodiscard]] bool at_end() const { return left() == 0; }
  [[nodiscard]] std::string_view rest() const { return bytes_.substr(position_); }
  [[nodiscard]] Location here() const { return in_file(source_, origin_ + position_); }

  // These two are the inner loop of every parser, and -O2 would not always inline them.
  [[gnu::always_inline]] std::string_view take(std::uint64_t count, std::string_view field) {
    if (count > left()) [[unlikely]] {
      fail_short(count, field);
    }
    const std::string_view taken{bytes_.data() + position_, static_cast<std::size_t>(count)};
    position_ += taken.size();
    return taken;
  }

  template <std::unsigned_integral T>
  [[gnu::always_inline]] T read(std::string_view field) {
    T value{};
    std::memcpy(&value, take(sizeof(T), field).data(), sizeof(T));
    return order_ == std::endian::native ? value : std::byteswap(value);
  }

  std::uint8_t u8(std::string_view field) { return read<std::uint8_t>(field); }
  std::uint16_t u16(std::string_view field) { return read<std::uint16_t>(field); }
  std::uint32_t u32(std::string_view field) { return read<std::uint32_t>(field); }
  std::uint64_t u64(std::string_view field) { return read<std::uint64_t>(field); }
  /// An integer of `size` 4 or 8.
  std::uint64_t word(std::uint64_t size, std::string_view field) {
    return size == 8 ? u64(field) : u32(field);
  }
  std::uint64_t uleb128(std::string_view field) { return leb128(false, field); }
  /// Sign-extended, for arithmetic that wraps.
  std::uint64_t sleb128(std::string_view field) { return leb128(true, field); }
  /// The text up to a NUL, which is consumed too.
  std::string_view c_string(std::string_view field);

  /// Consumes `count` bytes and returns a reader over just those.
  ByteReader part(std::uint64_t count, std::string_view field) {
    const std::uint64_t origin = origin_ + position_;
    return {take(count, field), order_, source_, origin};
  }

  /// A reader over the same bytes, at `position`.
  [[nodiscard]] ByteReader at(std::uint64_t position, std::string_view field) const {
    if (position > bytes_.size()) [[unlikely]] {
      fail_outside(position, field);
    }
    ByteReader moved = *this;
    moved.position_ = static_cast<std::size_t>(position);
    return moved;
  }

private:
  std::uint64_t leb128(bool is_signed, std::string_view field);
  [[noreturn]] void fail_short(std::uint64_t count, std::string_view field) const;
  [[noreturn]] void fail_outside(std::uint64_t position, std::string_view field) const;

  std::string_view bytes_;
  std::endian order_;
  std::string_view source_;
  std::uint64_t origin_;
  std::size_t position_ = 0;
};

/// The low `bits` of `value`, read as a two's-complement number.
constexpr std::int64_t sign_extend(std::uint64_t value, unsigned bits) {
  return static_cast<std::int64_t>(value << (64 - bits)) >> (64 - bits);
}

}  // namespace jnisym
