#include "arch/aarch64/operands.hpp"

#include <array>

namespace jnisym::machine::aarch64 {
namespace {

/// Registers whose names Capstone numbers in a row.
struct Bank {
  unsigned first_name;
  unsigned count;
  unsigned first_number;
  unsigned size;
  bool is_vector;
};

constexpr unsigned zero_register = 32;

constexpr auto banks = std::to_array<Bank>({
    {ARM64_REG_X0, 29, 0, 8, false},
    {ARM64_REG_W0, 31, 0, 4, false},
    {ARM64_REG_SP, 1, 31, 8, false},
    {ARM64_REG_X29, 1, 29, 8, false},
    {ARM64_REG_X30, 1, 30, 8, false},
    {ARM64_REG_WSP, 1, 31, 4, false},
    {ARM64_REG_XZR, 1, zero_register, 8, false},
    {ARM64_REG_WZR, 1, zero_register, 4, false},
    {ARM64_REG_Q0, 32, 0, 16, true},
    {ARM64_REG_D0, 32, 0, 8, true},
    {ARM64_REG_S0, 32, 0, 4, true},
    {ARM64_REG_H0, 32, 0, 2, true},
    {ARM64_REG_B0, 32, 0, 1, true},
    {ARM64_REG_V0, 32, 0, 0, true},
});

struct DecodedRegister {
  unsigned number;
  unsigned size;
  bool is_vector;
};

std::optional<DecodedRegister> find_register(unsigned name) {
  for (const Bank& bank : banks) {
    if (name - bank.first_name < bank.count) {
      return DecodedRegister{bank.first_number + (name - bank.first_name), bank.size,
                             bank.is_vector};
    }
  }
  return std::nullopt;
}

std::optional<DecodedRegister> find_register(const cs_arm64_op& operand) {
  return operand.type == ARM64_OP_REG ? find_register(operand.reg) : std::nullopt;
}

Operand read_register(std::optional<DecodedRegister> decoded, unsigned half = 0) {
  if (!decoded || decoded->size == 0) {
    return {};
  }
  if (decoded->is_vector) {
    return Operand::of(vector_half(decoded->number, half));
  }
  return decoded->number == zero_register ? Operand::number(0)
                                          : Operand::of(general_register(decoded->number));
}

}  // namespace

unsigned Operands::get_size(unsigned index) const {
  const auto decoded = find_register(get_operand(index));
  return decoded ? decoded->size : 0;
}

bool Operands::is_general(unsigned index) const {
  const auto decoded = find_register(get_operand(index));
  return decoded && !decoded->is_vector;
}

Operand Operands::extend_and_shift(Operand value, const cs_arm64_op& modifier, unsigned size) {
  // Each four are for a byte, a half word, a word and a double word.
  if (modifier.ext >= ARM64_EXT_SXTB) {
    value = out_->compute(Opcode::sign_extend, 1U << (modifier.ext - ARM64_EXT_SXTB), value);
  } else if (modifier.ext >= ARM64_EXT_UXTB) {
    value = out_->compute(Opcode::move, 1U << (modifier.ext - ARM64_EXT_UXTB), value);
  }
  const Operand amount = Operand::number(modifier.shift.value);
  switch (modifier.shift.type) {
    case ARM64_SFT_INVALID:
      return value;
    case ARM64_SFT_LSL:
      return out_->compute(Opcode::shift_left, 8, value, amount);
    case ARM64_SFT_LSR:
      return out_->compute(Opcode::shift_right, size, value, amount);
    case ARM64_SFT_ASR:
      return out_->compute(Opcode::shift_right_signed, size, value, amount);
    default:
      return {};
  }
}

Operand Operands::read(unsigned index, unsigned half) {
  if (is_immediate(index)) {
    return Operand::number(get_immediate(index) << (get_shift(index) % 64));
  }
  return extend_and_shift(read_register(find_register(get_operand(index)), half),
                          get_operand(index), get_size(index));
}

void Operands::write(unsigned index, Operand value, Operand high) {
  const auto decoded = find_register(get_operand(index));
  if (!decoded || decoded->number == zero_register) {
    return;
  }
  if (decoded->is_vector) {
    out_->move(vector_half(decoded->number, 0), value);
    out_->move(vector_half(decoded->number, 1), high);
  } else {
    out_->move(general_register(decoded->number), value, decoded->size);
  }
}

void Operands::invalidate(unsigned index) {
  write(index, {}, {});
}

std::optional<unsigned> Operands::find_memory() const {
  for (unsigned index = 0; index < get_count(); ++index) {
    if (get_operand(index).type == ARM64_OP_MEM) {
      return index;
    }
  }
  return std::nullopt;
}

Operand Operands::get_address(unsigned index) {
  const arm64_op_mem& memory = get_operand(index).mem;
  const Operand base = read_register(find_register(memory.base));
  if (memory.index == ARM64_REG_INVALID) {
    return base.plus(static_cast<std::uint64_t>(std::int64_t{memory.disp}));
  }
  const Operand offset = read_register(find_register(memory.index));
  return out_->compute(Opcode::add, 8, base, extend_and_shift(offset, get_operand(index), 8));
}

void Operands::write_back(unsigned index) {
  const Operand base = read_register(find_register(get_operand(index).mem.base));
  if (!details_->writeback || base.kind != Operand::Kind::register_plus) {
    return;
  }
  const bool is_post_indexed = index + 1 < get_count();
  if (is_post_indexed) {
    out_->emit({Opcode::add, 8, base.source, {}, base, read(index + 1)});
  } else if (get_operand(index).mem.disp == 0) {
    out_->invalidate(base.source);  // Capstone 5 omits the post-index operand of st1 and its like.
  } else {
    out_->move(base.source, get_address(index));
  }
}

}  // namespace jnisym::machine::aarch64
