#pragma once

#include <compare>
#include <cstdint>

namespace jnisym::machine {

/// The base of a value. Any number from `first_symbol` on is a symbol: an unknown quantity that is
/// equal wherever it appears. `SymbolTable` has the origin of each.
enum class Base : std::uint32_t { unknown, zero, library, first_symbol };

/// An abstract 64-bit value: a base and an offset. So 7 is {zero, 7}, the address of a string may
/// be {library, 0x2004}, and that of a local variable {the symbol for the stack, -24}.
struct Value {
  Base base = Base::unknown;
  /// It points at `offset` or somewhere after it, as `array + i` does.
  bool is_inexact = false;
  /// It is valid in only one of several partitions. See `State`.
  bool is_partitioned = false;
  std::uint64_t offset = 0;

  static constexpr Value from_base(Base base, std::uint64_t offset = 0) {
    return {base, false, false, offset};
  }
  static constexpr Value number(std::uint64_t value) { return from_base(Base::zero, value); }
  static constexpr Value in_library(std::uint64_t address) {
    return from_base(Base::library, address);
  }

  [[nodiscard]] constexpr bool is_unknown() const { return base == Base::unknown; }
  [[nodiscard]] constexpr bool is_number() const { return base == Base::zero; }
  [[nodiscard]] constexpr bool is_null() const { return is_number() && offset == 0; }
  [[nodiscard]] constexpr bool is_in_library() const {
    return base == Base::library && !is_inexact;
  }
  [[nodiscard]] constexpr bool is_symbolic() const { return base >= Base::first_symbol; }
  /// A symbol itself, with nothing added.
  [[nodiscard]] constexpr bool is_symbol() const {
    return is_symbolic() && offset == 0 && !is_inexact;
  }
  /// Whether it is the address of one known location.
  [[nodiscard]] constexpr bool is_exact_address() const {
    return base >= Base::library && !is_inexact;
  }
  [[nodiscard]] constexpr std::int64_t get_signed_offset() const {
    return static_cast<std::int64_t>(offset);
  }

  [[nodiscard]] constexpr Value plus(std::uint64_t amount) const {
    return is_unknown() ? Value{} : Value{base, is_inexact, is_partitioned, offset + amount};
  }

  /// Equality of abstract values: two unknown values are equal, though their bits may differ.
  friend constexpr bool operator==(const Value& a, const Value& b) {
    return a.base == b.base && a.offset == b.offset && a.is_inexact == b.is_inexact;
  }
};

/// The low `size` bytes.
constexpr std::uint64_t low_bytes(std::uint64_t bits, std::uint64_t size) {
  return size >= 8 ? bits : bits & ((std::uint64_t{1} << (8 * size)) - 1);
}

}  // namespace jnisym::machine
