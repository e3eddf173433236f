#pragma once

#include <optional>

#include "arch/capstone/disassembler.hpp"
#include "ir/builder.hpp"

namespace jnisym::machine::aarch64 {

/// Reads and writes the operands of one AArch64 instruction.
class Operands {
public:
  Operands(const cs_arm64& details, Builder& out) : details_{&details}, out_{&out} {}

  [[nodiscard]] unsigned get_count() const { return details_->op_count; }
  /// In bytes, for a register that is general or a whole scalar, such as w0, d0 or q0. Else 0.
  [[nodiscard]] unsigned get_size(unsigned index) const;
  [[nodiscard]] bool is_general(unsigned index) const;
  [[nodiscard]] bool is_immediate(unsigned index) const {
    return get_operand(index).type == ARM64_OP_IMM;
  }
  [[nodiscard]] std::uint64_t get_immediate(unsigned index) const {
    return static_cast<std::uint64_t>(get_operand(index).imm);
  }
  /// How far an immediate is shifted left.
  [[nodiscard]] unsigned get_shift(unsigned index) const { return get_operand(index).shift.value; }

  /// With its extension and shift applied. `half` 1 is the top of a q register.
  [[nodiscard]] Operand read(unsigned index, unsigned half = 0);
  /// `high` is for the top of a vector register.
  void write(unsigned index, Operand value, Operand high = Operand::number(0));
  void invalidate(unsigned index);

  /// The index of the operand in brackets, if there is one.
  [[nodiscard]] std::optional<unsigned> find_memory() const;
  [[nodiscard]] Operand get_address(unsigned index);
  /// Updates the base register of "[x0, #8]!" and "[x0], #8".
  void write_back(unsigned index);

private:
  [[nodiscard]] const cs_arm64_op& get_operand(unsigned index) const {
    return details_->operands[index];
  }
  [[nodiscard]] Operand extend_and_shift(Operand value, const cs_arm64_op& modifier, unsigned size);

  const cs_arm64* details_;
  Builder* out_;
};

}  // namespace jnisym::machine::aarch64
