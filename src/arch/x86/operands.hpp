#pragma once

#include <optional>

#include "arch/capstone/disassembler.hpp"
#include "ir/builder.hpp"

namespace jnisym::machine::x86 {

/// Reads and writes the operands of one x86-64 instruction. They are in Intel's order, so
/// operand 0 is the destination.
class Operands {
public:
  static constexpr Register rax = general_register(0);
  static constexpr Register rcx = general_register(1);
  static constexpr Register rdx = general_register(2);
  static constexpr Register rsp = general_register(4);
  static constexpr Register rbp = general_register(5);
  static constexpr Register rsi = general_register(6);
  static constexpr Register rdi = general_register(7);

  Operands(const cs_x86& details, Builder& out) : details_{&details}, out_{&out} {}

  [[nodiscard]] unsigned get_count() const { return details_->op_count; }
  [[nodiscard]] unsigned get_size(unsigned index) const { return get_operand(index).size; }
  [[nodiscard]] bool is_memory(unsigned index) const {
    return get_operand(index).type == X86_OP_MEM;
  }
  [[nodiscard]] bool is_immediate(unsigned index) const {
    return get_operand(index).type == X86_OP_IMM;
  }
  [[nodiscard]] std::uint64_t get_immediate(unsigned index) const {
    return static_cast<std::uint64_t>(get_operand(index).imm);
  }
  [[nodiscard]] bool are_same_register(unsigned first, unsigned second) const {
    return get_operand(first).type == X86_OP_REG && get_operand(second).type == X86_OP_REG &&
           get_operand(first).reg == get_operand(second).reg;
  }

  /// The effective address of a memory operand.
  [[nodiscard]] Operand get_address(unsigned index);
  /// An operand of up to 64 bits. A register's bytes above its size come too.
  [[nodiscard]] Operand read(unsigned index);
  void write(unsigned index, Operand value);

  /// 64 bits of a wider operand.
  [[nodiscard]] Operand read_half(unsigned index, unsigned half);
  void write_halves(unsigned index, Operand low, Operand high);

  void invalidate(unsigned index);
  void invalidate_register(unsigned capstone_register);

private:
  [[nodiscard]] const cs_x86_op& get_operand(unsigned index) const {
    return details_->operands[index];
  }
  [[nodiscard]] std::optional<unsigned> find_vector_number(unsigned index) const;

  const cs_x86* details_;
  Builder* out_;
  std::optional<Operand> address_;  ///< Computed once, before the instruction changes anything.
};

}  // namespace jnisym::machine::x86
