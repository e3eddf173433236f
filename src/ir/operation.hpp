#pragma once

#include <cstdint>

// The few operations that every instruction set is lifted to. For example,
//
//   call *0x30(%rax)    becomes    load  t0, [rax + 0x30]
//                                  call  t0
//   cbz w0, there       becomes    sign_extend.4  t0, x0
//                                  branch  if t0 == 0 to there

namespace jnisym::machine {

/// 0 to 31 are the general registers, numbered as instructions encode them. All hold 64 bits, so a
/// vector register is two of them.
enum class Register : std::uint8_t {};

inline constexpr unsigned general_register_count = 32;

/// The condition flags are kept as the two numbers that were compared. The left one is there twice,
/// since some instructions give the order as signed numbers but not as unsigned ones.
inline constexpr Register compared_left{32};
inline constexpr Register compared_left_unsigned{33};
inline constexpr Register compared_right{34};
inline constexpr Register first_temporary{35};
/// These come last, since most code leaves them unknown and a state then does not allocate them.
inline constexpr Register first_vector_half{43};
inline constexpr unsigned register_count = 107;

constexpr Register general_register(unsigned number) {
  return static_cast<Register>(number);
}

/// `half` 0 is the low 64 bits, and 1 the next 64.
constexpr Register vector_half(unsigned number, unsigned half) {
  return static_cast<Register>(static_cast<unsigned>(first_vector_half) + 2 * number + half);
}

struct Operand {
  enum class Kind : std::uint8_t {
    unknown,
    number,
    address,        ///< In the library, wherever that is loaded.
    register_plus,  ///< The content of `source`, plus `value`.
  };

  Kind kind = Kind::unknown;
  Register source{};
  std::uint64_t value = 0;

  static constexpr Operand number(std::uint64_t value) { return {Kind::number, {}, value}; }
  static constexpr Operand address(std::uint64_t value) { return {Kind::address, {}, value}; }
  static constexpr Operand of(Register source) { return {Kind::register_plus, source, 0}; }

  /// Wraps, so it subtracts too.
  [[nodiscard]] constexpr Operand plus(std::uint64_t amount) const {
    return {kind, source, value + amount};
  }
};

/// Each is followed by its opposite. `less` and `greater` are signed, `below` and `above` unsigned.
enum class Condition : std::uint8_t {
  equal,
  not_equal,
  less,
  not_less,
  greater,
  not_greater,
  below,
  not_below,
  above,
  not_above,
};

constexpr Condition negate(Condition condition) {
  return static_cast<Condition>(static_cast<unsigned>(condition) ^ 1U);
}

enum class Opcode : std::uint8_t {
  // destination = a OP b, truncated to `size` bytes and zero-extended.
  move,
  add,
  add_without_carry,  ///< Unknown unless both are numbers whose sum fits.
  subtract,
  multiply,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  shift_right_signed,

  sign_extend,  ///< destination = the low `size` bytes of a, as a signed number.
  insert,       ///< destination = a, with its low `size` bytes taken from b.
  load,         ///< destination = the `size` bytes at a.
  store,        ///< The `size` bytes at a = b.
  copy,         ///< The bytes at a = those at b, as many as the register `destination` says.
  call,         ///< To a.
  skip,         ///< Skips the rest of its instruction, if a and b meet `condition`.

  // These end a block.
  branch,  ///< To `target`, if a and b meet `condition`.
  jump,    ///< To a.
  return_to_caller,
  stop,  ///< A trap, or the end of the code.
};

struct Operation {
  Opcode opcode = Opcode::stop;
  std::uint8_t size = 8;
  Register destination{};
  Condition condition{};
  Operand a{};
  Operand b{};
  std::uint64_t target = 0;
  std::uint64_t address = 0;  ///< Of the instruction that it is part of.

  [[nodiscard]] bool ends_block() const { return opcode >= Opcode::branch; }
};

}  // namespace jnisym::machine
