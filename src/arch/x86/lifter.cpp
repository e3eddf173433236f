#include <algorithm>
#include <array>
#include <span>

#include "arch/x86/architecture.hpp"
#include "arch/x86/operands.hpp"

namespace jnisym::machine::x86 {
namespace {

/// The three instructions that test one condition. Overflow and parity are not modelled.
struct Conditional {
  x86_insn jump;
  x86_insn move;
  x86_insn set;
  Condition condition;
};

constexpr auto conditionals = std::to_array<Conditional>({
    {X86_INS_JE, X86_INS_CMOVE, X86_INS_SETE, Condition::equal},
    {X86_INS_JNE, X86_INS_CMOVNE, X86_INS_SETNE, Condition::not_equal},
    {X86_INS_JL, X86_INS_CMOVL, X86_INS_SETL, Condition::less},
    {X86_INS_JS, X86_INS_CMOVS, X86_INS_SETS, Condition::less},
    {X86_INS_JGE, X86_INS_CMOVGE, X86_INS_SETGE, Condition::not_less},
    {X86_INS_JNS, X86_INS_CMOVNS, X86_INS_SETNS, Condition::not_less},
    {X86_INS_JG, X86_INS_CMOVG, X86_INS_SETG, Condition::greater},
    {X86_INS_JLE, X86_INS_CMOVLE, X86_INS_SETLE, Condition::not_greater},
    {X86_INS_JB, X86_INS_CMOVB, X86_INS_SETB, Condition::below},
    {X86_INS_JAE, X86_INS_CMOVAE, X86_INS_SETAE, Condition::not_below},
    {X86_INS_JA, X86_INS_CMOVA, X86_INS_SETA, Condition::above},
    {X86_INS_JBE, X86_INS_CMOVBE, X86_INS_SETBE, Condition::not_above},
});

constexpr Operand zero_operand = Operand::number(0);
constexpr Operand one_operand = Operand::number(1);

/// Each `lift_` function returns whether it handled the instruction.
class InstructionLifter {
public:
  InstructionLifter(const cs_insn& instruction, Builder& out)
      : id_{instruction.id},
        details_{*instruction.detail},
        out_{out},
        operands_{details_.x86, out} {}

  void lift() {
    if (!lift_move() && !lift_control() && !lift_arithmetic() && !lift_conditional() &&
        !lift_vector() && !lift_string()) {
      invalidate_written_operands();
    }
  }

private:
  bool lift_move() {
    switch (id_) {
      case X86_INS_NOP:
      case X86_INS_ENDBR64:
      case X86_INS_VZEROUPPER:
        return true;
      case X86_INS_MOV:
      case X86_INS_MOVABS:
        operands_.write(0, operands_.read(1));
        return true;
      case X86_INS_MOVZX:
        operands_.write(0, out_.compute(Opcode::move, operands_.get_size(1), operands_.read(1)));
        return true;
      case X86_INS_MOVSX:
      case X86_INS_MOVSXD:
        operands_.write(
            0, out_.compute(Opcode::sign_extend, operands_.get_size(1), operands_.read(1)));
        return true;
      case X86_INS_CDQE:
        out_.emit({Opcode::sign_extend, 4, Operands::rax, {}, Operand::of(Operands::rax)});
        return true;
      case X86_INS_LEA:
        operands_.write(0, operands_.get_address(1));
        return true;
      case X86_INS_PUSH:
        out_.store(Operand::of(Operands::rsp).plus(-std::uint64_t{8}), operands_.read(0), 8);
        out_.move(Operands::rsp, Operand::of(Operands::rsp).plus(-std::uint64_t{8}));
        return true;
      case X86_INS_POP:
        operands_.write(0, pop());
        return true;
      case X86_INS_LEAVE:
        out_.move(Operands::rsp, Operand::of(Operands::rbp));
        out_.move(Operands::rbp, pop());
        return true;
      default:
        return false;
    }
  }

  Operand pop() {
    const Operand value = out_.compute(Opcode::load, 8, Operand::of(Operands::rsp));
    out_.move(Operands::rsp, Operand::of(Operands::rsp).plus(8));
    return value;
  }

  bool lift_control() {
    switch (id_) {
      case X86_INS_CALL:
      case X86_INS_JMP: {
        const Operand target = operands_.is_immediate(0)
                                   ? Operand::address(operands_.get_immediate(0))
                                   : operands_.read(0);
        out_.emit({.opcode = id_ == X86_INS_CALL ? Opcode::call : Opcode::jump, .a = target});
        return true;
      }
      case X86_INS_RET:
        out_.emit({Opcode::return_to_caller});
        return true;
      case X86_INS_UD2:
      case X86_INS_INT3:
      case X86_INS_INT:
      case X86_INS_HLT:
      case X86_INS_LJMP:
      case X86_INS_RETF:
        out_.emit({Opcode::stop});
        return true;
      default:
        return false;
    }
  }

  bool lift_arithmetic() {
    const unsigned size = operands_.get_size(0);
    switch (id_) {
      case X86_INS_CMP:
      case X86_INS_SUB: {
        const Operand left = operands_.read(0);
        const Operand right = operands_.read(1);
        out_.compare(left, right, size);
        if (id_ == X86_INS_SUB) {
          operands_.write(0, out_.compute(Opcode::subtract, size, left, right));
        }
        return true;
      }
      case X86_INS_TEST: {
        const Operand left = operands_.read(0);
        out_.compare(operands_.are_same_register(0, 1)
                         ? left
                         : out_.compute(Opcode::bit_and, size, left, operands_.read(1)),
                     zero_operand, size);
        return true;
      }
      case X86_INS_XOR:
        return operands_.are_same_register(0, 1) ? assign(Opcode::move, zero_operand, {})
                                                 : update_destination(Opcode::bit_xor);
      case X86_INS_ADD:
        return lift_add();
      case X86_INS_AND:
        return update_destination(Opcode::bit_and);
      case X86_INS_OR:
        return update_destination(Opcode::bit_or);
      case X86_INS_SHL:
        return update_destination(Opcode::shift_left);
      case X86_INS_SHR:
        return update_destination(Opcode::shift_right);
      case X86_INS_SAR:
        return update_destination(Opcode::shift_right_signed);
      case X86_INS_INC:
        return assign(Opcode::add, operands_.read(0), one_operand);
      case X86_INS_DEC:
        return assign(Opcode::subtract, operands_.read(0), one_operand);
      case X86_INS_NEG:
        return assign(Opcode::subtract, zero_operand, operands_.read(0));
      case X86_INS_SBB:
        return operands_.are_same_register(0, 1) && lift_carry_to_mask();
      case X86_INS_IMUL:
        return operands_.get_count() == 3
                   ? assign(Opcode::multiply, operands_.read(1), operands_.read(2))
                   : update_destination(Opcode::multiply);
      default:
        return false;
    }
  }

  /// A container tests the carry before it grows. With none, the flags are as after a comparison of
  /// the sum with zero.
  bool lift_add() {
    const Operand left = operands_.read(0);
    const Operand right = operands_.read(1);
    const Operand sum_without_carry =
        out_.compute(Opcode::add_without_carry, operands_.get_size(0), left, right);
    assign(Opcode::add, left, right);
    out_.move(compared_left_unsigned, sum_without_carry);
    return true;
  }

  /// sbb of a register from itself, which is how compilers write `failed ? -1 : 0`.
  bool lift_carry_to_mask() {
    const Operand left = out_.compute(Opcode::move, 8, Operand::of(compared_left_unsigned));
    out_.invalidate_flags();
    operands_.write(0, zero_operand);
    out_.branch(Condition::not_below, left, Operand::of(compared_right), out_.get_next_address());
    operands_.write(0, Operand::number(~std::uint64_t{0}));
    return true;
  }

  bool update_destination(Opcode opcode) {
    return operands_.get_count() == 2 && assign(opcode, operands_.read(0), operands_.read(1));
  }

  bool assign(Opcode opcode, Operand a, Operand b) {
    const Operand result = out_.compute(opcode, operands_.get_size(0), a, b);
    out_.compare_result_with_zero(result, operands_.get_size(0));
    operands_.write(0, result);
    return true;
  }

  bool lift_conditional() {
    const auto* const row = std::ranges::find_if(conditionals, [&](const Conditional& element) {
      return id_ == element.jump || id_ == element.move || id_ == element.set;
    });
    if (row == conditionals.end()) {
      return false;
    }
    if (id_ == row->jump) {
      out_.branch_on_flags(row->condition, operands_.get_immediate(0));
      return true;
    }
    const Operand true_value = id_ == row->set ? one_operand : operands_.read(1);
    operands_.write(0, id_ == row->set ? zero_operand : operands_.read(0));
    out_.branch_on_flags(negate(row->condition), out_.get_next_address());
    operands_.write(0, true_value);
    return true;
  }

  /// Only what compilers use to move pointers and text: tables are often filled in pairs.
  bool lift_vector() {
    // An AVX form names its first source apart from its destination.
    const unsigned last = operands_.get_count() - 1;
    switch (id_) {
      case X86_INS_MOVAPS:
      case X86_INS_MOVUPS:
      case X86_INS_MOVDQA:
      case X86_INS_MOVDQU:
      case X86_INS_VMOVAPS:
      case X86_INS_VMOVUPS:
      case X86_INS_VMOVDQA:
      case X86_INS_VMOVDQU:
        return operands_.get_count() == 2 &&
               assign_halves(operands_.read_half(1, 0), operands_.read_half(1, 1));
      case X86_INS_MOVQ:
      case X86_INS_VMOVQ:
        if (operands_.get_size(0) == 16) {
          return assign_halves(operands_.read(1), zero_operand);
        }
        operands_.write(0, operands_.read(1));
        return true;
      case X86_INS_PUNPCKLQDQ:
      case X86_INS_VPUNPCKLQDQ:
      case X86_INS_MOVLHPS:
      case X86_INS_MOVHPS:
      case X86_INS_VMOVHPS:
        return !operands_.is_memory(0) &&
               assign_halves(operands_.read_half(last - 1, 0), operands_.read_half(last, 0));
      case X86_INS_PINSRQ:
      case X86_INS_VPINSRQ:
        return operands_.get_immediate(last) == 1 &&
               assign_halves(operands_.read_half(last - 2, 0), operands_.read(last - 1));
      case X86_INS_PXOR:
      case X86_INS_XORPS:
      case X86_INS_VPXOR:
      case X86_INS_VXORPS:
        return operands_.are_same_register(last - 1, last) &&
               assign_halves(zero_operand, zero_operand);
      default:
        return false;
    }
  }

  bool assign_halves(Operand low, Operand high) {
    operands_.write_halves(0, low, high);
    return true;
  }

  /// "rep movs" is a memcpy. "rep stos" is modelled as a copy of unknown bytes.
  bool lift_string() {
    const bool copies = id_ == X86_INS_MOVSQ || id_ == X86_INS_MOVSB || id_ == X86_INS_MOVSD;
    const bool fills = id_ == X86_INS_STOSQ || id_ == X86_INS_STOSB || id_ == X86_INS_STOSD;
    if ((!copies && !fills) || details_.x86.prefix[0] != X86_PREFIX_REP) {
      return false;
    }
    const Operand count = out_.compute(Opcode::multiply, 8, Operand::of(Operands::rcx),
                                       Operand::number(operands_.get_size(0)));
    const Operand source = copies ? Operand::of(Operands::rsi) : Operand{};
    out_.emit({Opcode::copy, 8, count.source, {}, Operand::of(Operands::rdi), source});
    out_.emit({Opcode::add, 8, Operands::rdi, {}, Operand::of(Operands::rdi), count});
    if (copies) {
      out_.emit({Opcode::add, 8, Operands::rsi, {}, source, count});
    }
    out_.move(Operands::rcx, zero_operand);
    return true;
  }

  /// Capstone's access flags are incomplete, so the first operand is assumed to be written.
  void invalidate_written_operands() {
    const bool jumps = std::ranges::count(std::span{details_.groups, details_.groups_count},
                                          CS_GRP_BRANCH_RELATIVE) > 0;
    const bool exchanges = id_ == X86_INS_XCHG || id_ == X86_INS_XADD || id_ == X86_INS_MULX;
    for (unsigned index = 0; index < std::min(operands_.get_count(), exchanges ? 2U : 1U);
         ++index) {
      operands_.invalidate(index);
    }
    for (const unsigned name : std::span{details_.regs_write, details_.regs_write_count}) {
      operands_.invalidate_register(name);
    }
    if (id_ == X86_INS_CMPXCHG || id_ == X86_INS_SYSCALL) {
      out_.invalidate(Operands::rax);
    }
    if (exchanges || id_ == X86_INS_CMPXCHG) {
      out_.invalidate_flags();
    }
    if (jumps && operands_.is_immediate(0)) {
      out_.branch_on_unknown(operands_.get_immediate(0));
    }
  }

  unsigned id_;
  const cs_detail& details_;
  Builder& out_;
  Operands operands_;
};

class CapstoneLifter final : public Lifter {
  std::size_t decode_and_lift(std::string_view code, std::uint64_t address,
                              std::vector<Operation>& out) override {
    const cs_insn* const instruction = disassembler_.decode(code, address);
    if (instruction == nullptr) {
      return 0;
    }
    Builder builder{out, address, address + instruction->size};
    InstructionLifter{*instruction, builder}.lift();
    return instruction->size;
  }

  Disassembler disassembler_{CS_ARCH_X86, CS_MODE_64};
};

}  // namespace

std::unique_ptr<Lifter> make_lifter() {
  return std::make_unique<CapstoneLifter>();
}

}  // namespace jnisym::machine::x86
