#include <algorithm>
#include <array>
#include <string_view>

#include "arch/aarch64/architecture.hpp"
#include "arch/aarch64/operands.hpp"
#include "arch/capstone/code_bytes.hpp"

namespace jnisym::machine::aarch64 {
namespace {

constexpr Operand zero = Operand::number(0);
constexpr Operand all_ones = Operand::number(~std::uint64_t{0});

/// An array of characters, since a table of pointers would have to be relocated at each start.
using Mnemonic = std::array<char, 6>;

constexpr auto plain_accesses = std::to_array<Mnemonic>(
    {{"ldr"}, {"str"}, {"ldp"}, {"stp"}, {"ldur"}, {"stur"}, {"ldar"}, {"stlr"}, {"ldapr"}});

struct Arithmetic {
  Mnemonic name;
  Opcode opcode;
};

constexpr auto arithmetic = std::to_array<Arithmetic>({
    {{"add"}, Opcode::add},
    {{"adds"}, Opcode::add},
    {{"cmn"}, Opcode::add},
    {{"sub"}, Opcode::subtract},
    {{"subs"}, Opcode::subtract},
    {{"cmp"}, Opcode::subtract},
    {{"and"}, Opcode::bit_and},
    {{"ands"}, Opcode::bit_and},
    {{"tst"}, Opcode::bit_and},
    {{"orr"}, Opcode::bit_or},
    {{"eor"}, Opcode::bit_xor},
    {{"mul"}, Opcode::multiply},
    {{"lsl"}, Opcode::shift_left},
    {{"lsr"}, Opcode::shift_right},
    {{"asr"}, Opcode::shift_right_signed},
});

/// The register field of an encoded instruction that starts at bit `lowest`.
constexpr unsigned get_register_field(std::uint32_t word, unsigned lowest) {
  return word >> lowest & 31U;
}

/// Apple's compiler reads the guard of a static variable with LDAPR, which Capstone 4 lacks. This
/// is one of any size that has neither the stack pointer nor the zero register.
constexpr bool is_plain_ldapr(std::uint32_t word) {
  constexpr std::uint32_t without_size_and_registers = 0x3FFFFC00;
  constexpr std::uint32_t ldaprb = 0x38BFC000;
  constexpr unsigned special_register = 31;
  return (word & without_size_and_registers) == ldaprb &&
         get_register_field(word, 0) != special_register &&
         get_register_field(word, 5) != special_register;
}

/// Empty for the overflow flag, which is not modelled.
std::optional<Condition> find_condition(arm64_cc code) {
  switch (code) {
    case ARM64_CC_EQ:
      return Condition::equal;
    case ARM64_CC_NE:
      return Condition::not_equal;
    case ARM64_CC_LT:
    case ARM64_CC_MI:
      return Condition::less;
    case ARM64_CC_GE:
    case ARM64_CC_PL:
      return Condition::not_less;
    case ARM64_CC_GT:
      return Condition::greater;
    case ARM64_CC_LE:
      return Condition::not_greater;
    case ARM64_CC_LO:
      return Condition::below;
    case ARM64_CC_HS:
      return Condition::not_below;
    case ARM64_CC_HI:
      return Condition::above;
    case ARM64_CC_LS:
      return Condition::not_above;
    default:
      return std::nullopt;
  }
}

/// Instructions are identified by mnemonic. Capstone's ids are unsuitable, since
/// versions 4 and 5 differ on which aliases, such as "cmp" for "subs", have one.
/// Each `lift_` function returns whether it handled the instruction.
class InstructionLifter {
public:
  InstructionLifter(const cs_insn& instruction, std::uint32_t word, Builder& out)
      : name_{instruction.mnemonic},
        word_{word},
        condition_{find_condition(instruction.detail->arm64.cc)},
        sets_flags_{instruction.detail->arm64.update_flags},
        out_{out},
        operands_{instruction.detail->arm64, out} {}

  void lift() {
    if (const auto memory = operands_.find_memory()) {
      lift_memory_access(*memory);
      operands_.write_back(*memory);
    } else if (is("ldr") && operands_.get_size(0) > 0) {
      // Apple's linkers make such a load, from near the instruction, out of an adrp and an ldr.
      const auto words = static_cast<std::uint64_t>(sign_extend(word_ >> 5U, 19));
      load(0, Operand::address(out_.get_next_address() - 4 + 4 * words), operands_.get_size(0),
           false);
    } else if (!lift_control() && !lift_vector() && !lift_integer()) {
      operands_.invalidate(0);
      if (sets_flags_ || name_.starts_with("fc") || name_ == "msr") {
        out_.invalidate_flags();
      }
    }
  }

private:
  template <typename... Names>
  [[nodiscard]] bool is(Names... names) const {
    return ((name_ == names) || ...);
  }

  /// `memory` is the index of the address, and so the number of registers before it.
  void lift_memory_access(unsigned memory) {
    // After the stem comes "s" for a signed load, and "b", "h" or "w" for the size.
    const std::string_view stem = name_.substr(0, name_.find_last_not_of("sbhw") + 1);
    const std::string_view suffix = name_.substr(stem.size());
    const bool is_plain = std::ranges::any_of(
        plain_accesses, [&](const Mnemonic& element) { return stem == element.data(); });
    const Operand address = out_.compute(Opcode::move, 8, operands_.get_address(memory));
    if (!is_plain || operands_.get_size(0) == 0) {
      invalidate_accessed_data(memory, address);
      return;
    }
    const unsigned size =
        suffix.empty() ? operands_.get_size(0) : 1U << std::string_view{"bhw"}.find(suffix.back());
    for (unsigned index = 0; index < memory; ++index) {
      const Operand element = address.plus(std::uint64_t{index} * size);
      if (name_.starts_with("st")) {
        store(index, element, size);
      } else {
        load(index, element, size, suffix.starts_with('s'));
      }
    }
  }

  void store(unsigned index, Operand address, unsigned size) {
    out_.store(address, operands_.read(index), std::min(size, 8U));
    if (size == 16) {
      out_.store(address.plus(8), operands_.read(index, 1), 8);
    }
  }

  void load(unsigned index, Operand address, unsigned size, bool is_signed) {
    const Operand low = out_.compute(Opcode::load, std::min(size, 8U), address);
    const Operand high = size == 16 ? out_.compute(Opcode::load, 8, address.plus(8)) : zero;
    operands_.write(index, is_signed ? out_.compute(Opcode::sign_extend, size, low) : low, high);
  }

  /// An atomic, exclusive or interleaving access.
  void invalidate_accessed_data(unsigned memory, Operand address) {
    unsigned bytes = 0;
    for (unsigned index = 0; index < memory; ++index) {
      bytes += operands_.is_general(index) ? operands_.get_size(index) : 16;
      operands_.invalidate(index);
    }
    if (bytes > 0) {
      out_.store(address, {}, bytes);
    }
  }

  bool lift_control() {
    const Operand first = operands_.is_immediate(0)
                              ? Operand::address(operands_.get_immediate(0))
                              : Operand::of(general_register(get_register_field(word_, 5)));
    if (is("bl") || name_.starts_with("blr")) {
      out_.emit({.opcode = Opcode::call, .a = first});
    } else if (is("b", "br") || name_.starts_with("bra")) {
      out_.emit({.opcode = Opcode::jump, .a = first});
    } else if (name_.starts_with("ret")) {
      out_.emit({Opcode::return_to_caller});
    } else if (is("brk", "hlt")) {
      out_.emit({Opcode::stop});
    } else if (name_.starts_with("b.")) {
      branch_on_condition(first.value);
    } else if (is("cbz", "cbnz", "tbz", "tbnz")) {
      const Operand tested =
          name_.starts_with('c')
              ? out_.compute(Opcode::sign_extend, operands_.get_size(0), operands_.read(0))
              : out_.compute(Opcode::bit_and, 8, operands_.read(0),
                             Operand::number(std::uint64_t{1} << operands_.get_immediate(1) % 64));
      out_.branch(name_.ends_with("nz") ? Condition::not_equal : Condition::equal, tested, zero,
                  operands_.get_immediate(operands_.get_count() - 1));
    } else {
      return false;
    }
    return true;
  }

  void branch_on_condition(std::uint64_t target) {
    if (condition_) {
      out_.branch_on_flags(*condition_, target);
    } else {
      out_.branch_on_unknown(target);
    }
  }

  /// Only what compilers use to move pointers and text: tables are often filled in pairs. These are
  /// matched by their encodings, since Capstone 4 and 5 describe vector lanes differently.
  bool lift_vector() {
    const unsigned destination = get_register_field(word_, 0);
    const unsigned source = get_register_field(word_, 5);
    const unsigned to_half = word_ >> 20U & 1U;
    if ((word_ & 0xFFEFFC00U) == 0x4E081C00U) {  // mov v0.d[1], x1
      out_.move(vector_half(destination, to_half), operands_.read(1));
    } else if ((word_ & 0xFFEFBC00U) == 0x6E080400U) {  // mov v0.d[1], v1.d[0]
      out_.move(vector_half(destination, to_half),
                Operand::of(vector_half(source, word_ >> 14U & 1U)));
    } else if ((word_ & 0xFFE0FC00U) == 0x4EA01C00U &&
               get_register_field(word_, 16) == source) {  // mov v0, v1
      operands_.write(0, Operand::of(vector_half(source, 0)), Operand::of(vector_half(source, 1)));
    } else if (is("movi") && (word_ & 0x000713E0U) == 0) {  // movi v0.2d, #0
      operands_.write(0, zero);
    } else if (is("fmov") && operands_.get_size(0) == 8 && operands_.get_size(1) == 8) {
      operands_.write(0, operands_.read(1));
    } else {
      return false;
    }
    return true;
  }

  bool lift_integer() {
    return operands_.is_general(0) && (lift_move() || lift_arithmetic() || lift_conditional());
  }

  bool lift_move() {
    if (is("adr", "adrp")) {
      operands_.write(0, Operand::address(operands_.get_immediate(1)));
    } else if (is("mov", "movz")) {
      operands_.write(0, operands_.read(1));
    } else if (is("movn", "mvn")) {
      operands_.write(0, out_.compute(Opcode::bit_xor, 8, operands_.read(1), all_ones));
    } else if (is("movk")) {
      const Operand preserved_mask =
          Operand::number(~(std::uint64_t{0xFFFF} << operands_.get_shift(1) % 64));
      const Operand cleared = out_.compute(Opcode::bit_and, 8, operands_.read(0), preserved_mask);
      operands_.write(0, out_.compute(Opcode::bit_or, 8, cleared, operands_.read(1)));
    } else if (is("sxtw", "sxtb")) {
      operands_.write(0, out_.compute(Opcode::sign_extend, is("sxtw") ? 4 : 1, operands_.read(1)));
    } else if (is("sbfiz", "ubfiz") && operands_.get_immediate(3) == 32) {
      const Operand word =
          out_.compute(is("sbfiz") ? Opcode::sign_extend : Opcode::move, 4, operands_.read(1));
      operands_.write(0, out_.compute(Opcode::shift_left, 8, word, operands_.read(2)));
    } else {
      return false;
    }
    return true;
  }

  [[nodiscard]] std::optional<Opcode> find_opcode() const {
    const auto* const row = std::ranges::find_if(
        arithmetic, [&](const Arithmetic& element) { return name_ == element.name.data(); });
    return row == arithmetic.end() ? std::nullopt : std::optional{row->opcode};
  }

  bool lift_arithmetic() {
    const unsigned size = operands_.get_size(0);
    if (is("madd", "smaddl", "umaddl", "smull", "umull")) {
      const Opcode widen = name_.starts_with('s') ? Opcode::sign_extend : Opcode::move;
      const Operand a = out_.compute(widen, operands_.get_size(1), operands_.read(1));
      const Operand b = out_.compute(widen, operands_.get_size(2), operands_.read(2));
      const Operand product = out_.compute(Opcode::multiply, 8, a, b);
      const Operand addend = operands_.get_count() == 4 ? operands_.read(3) : zero;
      operands_.write(0, out_.compute(Opcode::add, 8, product, addend));
      return true;
    }
    const auto opcode = find_opcode();
    if (!opcode) {
      return false;
    }
    const bool only_compares = is("cmp", "cmn", "tst");
    const Operand a = operands_.read(only_compares ? 0 : 1);
    const Operand b = operands_.read(only_compares ? 1 : 2);
    const Operand result = out_.compute(*opcode, size, a, b);
    if (is("cmp", "subs")) {
      out_.compare(a, b, size);
    } else if (is("cmn", "tst", "adds", "ands")) {
      out_.compare_result_with_zero(result, size);
    }
    if (!only_compares) {
      operands_.write(0, result);
    }
    return true;
  }

  bool lift_conditional() {
    if (is("csel", "csinc")) {
      select(operands_.read(1), operands_.read(2).plus(is("csinc") ? 1 : 0));
    } else if (is("cset", "csetm")) {
      select(is("cset") ? Operand::number(1) : all_ones, zero);
    } else if (is("cinc")) {
      select(operands_.read(1).plus(1), operands_.read(1));
    } else if (is("ccmp") && condition_) {
      compare_on_condition(*condition_);
    } else if (is("ccmp", "ccmn")) {
      out_.invalidate_flags();
    } else {
      return false;
    }
    return true;
  }

  void select(Operand true_value, Operand false_value) {
    const Operand saved = out_.compute(Opcode::move, 8, false_value);
    operands_.write(0, true_value);
    branch_on_condition(out_.get_next_address());
    operands_.write(0, saved);
  }

  /// Where the condition fails, the flags are given as bits. Only the zero flag is kept of them.
  void compare_on_condition(Condition condition) {
    constexpr std::uint64_t zero_flag = 4;
    const std::uint64_t flags = operands_.get_immediate(2);
    const Operand left = out_.compute(Opcode::move, 8, Builder::get_left_flag_operand(condition));
    const Operand right = out_.compute(Opcode::move, 8, Operand::of(compared_right));
    const Operand sign = flags == 0 ? Operand::number(1) : Operand{};
    out_.compare_result_with_zero(flags == zero_flag ? zero : sign, 8);
    out_.branch(negate(condition), left, right, out_.get_next_address());
    out_.compare(operands_.read(0), operands_.read(1), operands_.get_size(0));
  }

  std::string_view name_;
  std::uint32_t word_;
  std::optional<Condition> condition_;
  bool sets_flags_;
  Builder& out_;
  Operands operands_;
};

/// For an instruction that Capstone cannot decode: version 4 has none after ARMv8.0.
void lift_undecoded(std::uint32_t word, Builder& out) {
  // The top bits tell the class of an instruction, even of one that is newer than the decoder.
  const bool is_branch_to_register = word >> 25U == 0b1101011;
  const bool is_load_or_store = (word >> 25U & 0b0101U) == 0b0100;
  if (is_plain_ldapr(word)) {
    const Operand address = Operand::of(general_register(get_register_field(word, 5)));
    out.move(general_register(get_register_field(word, 0)),
             out.compute(Opcode::load, 1U << (word >> 30U), address));
  } else if (is_branch_to_register) {
    constexpr std::array by_kind{Opcode::jump, Opcode::call, Opcode::return_to_caller,
                                 Opcode::stop};
    out.emit({.opcode = by_kind.at(word >> 21U & 3U),
              .a = Operand::of(general_register(get_register_field(word, 5)))});
  } else {
    if (is_load_or_store) {
      out.store(Operand::of(general_register(get_register_field(word, 5))), {}, 8);
    }
    for (const unsigned number :
         {get_register_field(word, 0), get_register_field(word, is_load_or_store ? 16 : 0)}) {
      if (number != 31) {
        out.invalidate(general_register(number));
      }
      out.invalidate(vector_half(number, 0));
      out.invalidate(vector_half(number, 1));
    }
    out.invalidate_flags();
  }
}

class CapstoneLifter final : public Lifter {
  std::size_t decode_and_lift(std::string_view code, std::uint64_t address,
                              std::vector<Operation>& out) override {
    const std::uint32_t word = read_word(code, 0);
    // Bits 25 to 28 are the instruction class, and these values are unallocated.
    if (const std::uint32_t kind = word >> 25U & 0b1111U; kind == 0 || kind == 1 || kind == 3) {
      return 0;
    }
    Builder builder{out, address, address + 4};
    if (const cs_insn* const instruction = disassembler_.decode(code, address)) {
      InstructionLifter{*instruction, word, builder}.lift();
    } else {
      lift_undecoded(word, builder);
    }
    return 4;
  }

  Disassembler disassembler_{CS_ARCH_ARM64, CS_MODE_LITTLE_ENDIAN};
};

}  // namespace

std::unique_ptr<Lifter> make_lifter() {
  return std::make_unique<CapstoneLifter>();
}

}  // namespace jnisym::machine::aarch64
