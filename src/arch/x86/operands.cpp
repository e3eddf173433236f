#include "arch/x86/operands.hpp"

#include <array>

namespace jnisym::machine::x86 {
namespace {

constexpr std::uint8_t not_general = 0xFF;

/// By Capstone's name for any part of a general register, the number of that register.
constexpr auto general_numbers = [] {
  constexpr auto parts = std::to_array<std::array<x86_reg, 5>>({
      {X86_REG_RAX, X86_REG_EAX, X86_REG_AX, X86_REG_AL, X86_REG_AH},
      {X86_REG_RCX, X86_REG_ECX, X86_REG_CX, X86_REG_CL, X86_REG_CH},
      {X86_REG_RDX, X86_REG_EDX, X86_REG_DX, X86_REG_DL, X86_REG_DH},
      {X86_REG_RBX, X86_REG_EBX, X86_REG_BX, X86_REG_BL, X86_REG_BH},
      {X86_REG_RSP, X86_REG_ESP, X86_REG_SP, X86_REG_SPL},
      {X86_REG_RBP, X86_REG_EBP, X86_REG_BP, X86_REG_BPL},
      {X86_REG_RSI, X86_REG_ESI, X86_REG_SI, X86_REG_SIL},
      {X86_REG_RDI, X86_REG_EDI, X86_REG_DI, X86_REG_DIL},
  });
  std::array<std::uint8_t, X86_REG_ENDING> numbers{};
  numbers.fill(not_general);
  for (std::uint8_t number = 0; number < 8; ++number) {
    for (const x86_reg part : parts.at(number)) {
      numbers.at(part) = number;
    }
    for (const unsigned r8 : {X86_REG_R8, X86_REG_R8D, X86_REG_R8W, X86_REG_R8B}) {
      numbers.at(r8 + number) = static_cast<std::uint8_t>(8 + number);
    }
  }
  numbers.at(X86_REG_INVALID) = not_general;
  return numbers;
}();

std::optional<Register> find_general(unsigned name) {
  if (name >= general_numbers.size() || general_numbers.at(name) == not_general) {
    return std::nullopt;
  }
  return general_register(general_numbers.at(name));
}

std::optional<unsigned> find_vector(unsigned name) {
  for (const unsigned first : {X86_REG_XMM0, X86_REG_YMM0, X86_REG_ZMM0}) {
    if (name - first < 32) {
      return name - first;
    }
  }
  return std::nullopt;
}

bool is_high_byte(unsigned name) {
  return name == X86_REG_AH || name == X86_REG_BH || name == X86_REG_CH || name == X86_REG_DH;
}

Operand read_register(unsigned name) {
  if (const auto vector = find_vector(name)) {
    return Operand::of(vector_half(*vector, 0));
  }
  const auto general = find_general(name);
  return general && !is_high_byte(name) ? Operand::of(*general) : Operand{};
}

}  // namespace

std::optional<unsigned> Operands::find_vector_number(unsigned index) const {
  return get_operand(index).type == X86_OP_REG ? find_vector(get_operand(index).reg) : std::nullopt;
}

Operand Operands::get_address(unsigned index) {
  if (address_) {
    return *address_;
  }
  const x86_op_mem& memory = get_operand(index).mem;
  if (!is_memory(index) || memory.segment == X86_REG_FS || memory.segment == X86_REG_GS) {
    return {};
  }
  Operand sum = Operand::number(0);
  if (memory.base == X86_REG_RIP) {
    sum = Operand::address(out_->get_next_address());
  } else if (memory.base != X86_REG_INVALID) {
    sum = read_register(memory.base);
  }
  sum = sum.plus(static_cast<std::uint64_t>(memory.disp));
  if (memory.index != X86_REG_INVALID) {
    const Operand scale = Operand::number(static_cast<std::uint64_t>(memory.scale));
    const Operand scaled = out_->compute(Opcode::multiply, 8, read_register(memory.index), scale);
    sum = out_->compute(Opcode::add, 8, sum, scaled);
  }
  address_ = sum;
  return sum;
}

Operand Operands::read(unsigned index) {
  if (is_immediate(index)) {
    return Operand::number(get_immediate(index));
  }
  if (is_memory(index)) {
    return get_size(index) <= 8 ? out_->compute(Opcode::load, get_size(index), get_address(index))
                                : Operand{};
  }
  return read_register(get_operand(index).reg);
}

void Operands::write(unsigned index, Operand value) {
  if (is_memory(index)) {
    out_->store(get_address(index), value, get_size(index));
    return;
  }
  const auto general =
      get_operand(index).type == X86_OP_REG ? find_general(get_operand(index).reg) : std::nullopt;
  if (!general || is_high_byte(get_operand(index).reg)) {
    invalidate(index);
  } else if (get_size(index) >= 4) {
    out_->move(*general, value, get_size(index));
  } else {
    out_->emit({Opcode::insert,
                static_cast<std::uint8_t>(get_size(index)),
                *general,
                {},
                Operand::of(*general),
                value});
  }
}

Operand Operands::read_half(unsigned index, unsigned half) {
  if (is_memory(index)) {
    return out_->compute(Opcode::load, 8, get_address(index).plus(std::uint64_t{8} * half));
  }
  const auto vector = find_vector_number(index);
  return vector ? out_->compute(Opcode::move, 8, Operand::of(vector_half(*vector, half)))
                : Operand{};
}

void Operands::write_halves(unsigned index, Operand low, Operand high) {
  if (const auto vector = find_vector_number(index)) {
    out_->move(vector_half(*vector, 0), low);
    out_->move(vector_half(*vector, 1), high);
  } else if (is_memory(index) && get_size(index) == 16) {
    out_->store(get_address(index), low, 8);
    out_->store(get_address(index).plus(8), high, 8);
  } else {
    invalidate(index);
  }
}

void Operands::invalidate(unsigned index) {
  if (is_memory(index)) {
    out_->store(get_address(index), {}, std::max(get_size(index), 1U));
  } else if (get_operand(index).type == X86_OP_REG) {
    invalidate_register(get_operand(index).reg);
  }
}

void Operands::invalidate_register(unsigned capstone_register) {
  if (const auto general = find_general(capstone_register)) {
    out_->invalidate(*general);
  } else if (const auto vector = find_vector(capstone_register)) {
    out_->invalidate(vector_half(*vector, 0));
    out_->invalidate(vector_half(*vector, 1));
  } else if (capstone_register == X86_REG_EFLAGS) {
    out_->invalidate_flags();
  }
}

}  // namespace jnisym::machine::x86
