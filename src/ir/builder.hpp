#pragma once

#include <vector>

#include "ir/operation.hpp"
#include "jnisym/support/error.hpp"

namespace jnisym::machine {

/// Appends the operations of one instruction to a list.
class Builder {
public:
  Builder(std::vector<Operation>& out, std::uint64_t address, std::uint64_t next_address)
      : out_{&out}, address_{address}, next_address_{next_address} {}

  [[nodiscard]] std::uint64_t get_next_address() const { return next_address_; }

  void emit(Operation operation) {
    operation.address = address_;
    out_->push_back(operation);
  }

  void move(Register destination, Operand value, unsigned size = 8) {
    emit({Opcode::move, static_cast<std::uint8_t>(size), destination, {}, value});
  }
  void invalidate(Register destination) { move(destination, {}); }
  void store(Operand address, Operand value, unsigned size) {
    emit({Opcode::store, static_cast<std::uint8_t>(size), {}, {}, address, value});
  }

  /// Returns the temporary register that gets the result.
  Operand compute(Opcode opcode, unsigned size, Operand a, Operand b = {}) {
    const auto temporary =
        static_cast<Register>(static_cast<unsigned>(first_temporary) + temporaries_++);
    assert_that(temporary < first_vector_half, "an instruction needs only a few temporaries");
    emit({opcode, static_cast<std::uint8_t>(size), temporary, {}, a, b});
    return Operand::of(temporary);
  }

  /// Sign extension keeps both orders, so later operations need not know the size.
  void compare(Operand left, Operand right, unsigned size) {
    const auto bytes = static_cast<std::uint8_t>(size);
    emit({Opcode::sign_extend, bytes, compared_left, {}, left});
    emit({Opcode::sign_extend, bytes, compared_right, {}, right});
    move(compared_left_unsigned, Operand::of(compared_left));
  }

  /// For an instruction whose flags tell the sign of its result, but whose carry is not modelled.
  void compare_result_with_zero(Operand result, unsigned size) {
    compare(result, Operand::number(0), size);
    invalidate(compared_left_unsigned);
  }

  void invalidate_flags() {
    invalidate(compared_left);
    invalidate(compared_left_unsigned);
  }

  /// A branch to the next instruction is a `skip`, which is how a conditional move is lifted.
  void branch(Condition condition, Operand a, Operand b, std::uint64_t target) {
    emit({target == next_address_ ? Opcode::skip : Opcode::branch, 8, {}, condition, a, b, target});
  }

  void branch_on_flags(Condition condition, std::uint64_t target) {
    branch(condition, get_left_flag_operand(condition), Operand::of(compared_right), target);
  }

  /// For a condition that has no `Condition`, such as overflow.
  void branch_on_unknown(std::uint64_t target) { branch(Condition::equal, {}, {}, target); }

  [[nodiscard]] static Operand get_left_flag_operand(Condition condition) {
    return Operand::of(condition >= Condition::below ? compared_left_unsigned : compared_left);
  }

private:
  std::vector<Operation>* out_;
  std::uint64_t address_;
  std::uint64_t next_address_;
  unsigned temporaries_ = 0;
};

}  // namespace jnisym::machine
