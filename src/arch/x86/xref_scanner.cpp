#include <algorithm>
#include <array>

#include "arch/capstone/code_bytes.hpp"
#include "arch/x86/architecture.hpp"
#include "ir/xrefs.hpp"
#include "jnisym/support/text.hpp"

// Instructions differ in length, so every byte is tried as an opcode:
//
//   48 8d 35 10 02 00 00    lea 0x210(%rip), %rsi    the address 0x210 past this instruction
//   ff 90 08 01 00 00       call *0x108(%rax)        the offset 0x108, which is GetMethodID's
//
// The same bytes inside another instruction give a reference that is not there.

namespace jnisym::machine::x86 {
namespace {

using Kind = Xref::Kind;

enum X86Opcode : unsigned char {
  // These five come after 0x0F.
  movups = 0x10,
  movups_store = 0x11,
  movaps_store = 0x29,
  movdqu = 0x6F,
  movdqu_store = 0x7F,

  mov_store_byte = 0x88,
  mov_store = 0x89,
  mov_load = 0x8B,
  lea = 0x8D,
  mov_byte_constant = 0xC6,
  mov_constant = 0xC7,
  call_near = 0xE8,
  jmp_near = 0xE9,
  jmp_short = 0xEB,
  call_or_jmp_indirect = 0xFF,
};

// Masks and values of a ModRm byte.
constexpr std::uint8_t mode_bits = 0xC0;
constexpr std::uint8_t mode_and_base = 0xC7;
constexpr std::uint8_t rip_relative = 0x05;
constexpr std::uint8_t with_8_bit_offset = 0x40;
constexpr std::uint8_t with_32_bit_offset = 0x80;

/// `filter_bytes` tests `block_size` bytes at a time, and reads `max_lookahead` bytes past each.
constexpr std::size_t block_size = 64;
constexpr std::size_t max_lookahead = 4;

/// A first test for the instructions that `scan_opcode` knows: 1 for each byte at which one
/// may start. It has no branch, so compilers run it on many bytes at once. `short_offset` is the
/// one requested offset that fits in a byte.
std::array<char, block_size> filter_bytes(const char* code, std::uint8_t short_offset) {
  std::array<char, block_size> matches{};
  for (std::size_t index = 0; index < block_size; ++index) {
    const auto is = [&](std::size_t lookahead, std::uint8_t value, std::uint8_t mask = 0xFF) {
      return static_cast<std::uint8_t>(
          static_cast<std::uint8_t>(static_cast<std::uint8_t>(code[index + lookahead]) & mask) ==
          value);
    };
    const std::uint8_t loads_or_calls = is(0, mov_load) | is(0, call_or_jmp_indirect);
    // With a mask, one test covers two opcodes.
    const std::uint8_t may_take_address =
        loads_or_calls | is(0, lea) | is(0, mov_store_byte, 0xFE) | is(0, mov_byte_constant, 0xFE) |
        is(0, movups, 0xFE) | is(0, movdqu, 0xEF) | is(0, movaps_store);
    // The second byte is a ModRm.
    const std::uint8_t has_address = is(1, rip_relative, mode_and_base) & may_take_address;
    const std::uint8_t has_short_offset = is(1, with_8_bit_offset, mode_bits) & is(2, short_offset);
    // A requested offset is below 2048, and a function is within 512 MB of its caller.
    const std::uint8_t has_long_offset =
        is(1, with_32_bit_offset, mode_bits) & is(3, 0, 0xF8) & is(4, 0);
    const std::uint8_t has_offset = loads_or_calls & (has_short_offset | has_long_offset);
    const std::uint8_t is_near_branch =
        is(0, call_near, 0xFE) & (is(4, 0, 0xE0) | is(4, 0xE0, 0xE0));
    matches[index] =
        static_cast<char>(has_address | has_offset | is_near_branch | is(0, jmp_short));
  }
  return matches;
}

/// The byte after an x86 opcode, which says what the operands are.
struct ModRm {
  unsigned bits;

  [[nodiscard]] unsigned get_mode() const { return bits >> 6U; }
  [[nodiscard]] unsigned get_register() const { return bits >> 3U & 7U; }
  [[nodiscard]] unsigned get_base() const { return bits & 7U; }
  [[nodiscard]] bool is_relative_to_rip() const { return (bits & mode_and_base) == rip_relative; }
  [[nodiscard]] bool has_sib() const { return (bits & 7U) == 4; }
  /// After `call_or_jmp_indirect`.
  [[nodiscard]] bool is_call_or_jmp() const { return get_register() == 2 || get_register() == 4; }
};

class Scanner {
public:
  Scanner(AddressRange function, XrefCollector& collector)
      : program_{collector.get_program()},
        offsets_{collector.get_table_offsets()},
        function_{function},
        code_{program_.read_bytes(function.start).substr(0, function.size)},
        collector_{collector} {}

  void scan() {
    const std::string_view to_end_of_segment = program_.read_bytes(function_.start);
    const auto short_offset =
        static_cast<std::uint8_t>(offsets_.empty() ? 0 : std::ranges::min(offsets_));
    for (std::size_t start = 0; start < code_.size(); start += block_size) {
      // Near the end of the segment, every byte passes.
      std::array<char, block_size> matches{};
      if (to_end_of_segment.size() - start >= block_size + max_lookahead) {
        matches = filter_bytes(&to_end_of_segment[start], short_offset);
      } else {
        matches.fill(1);
      }
      const std::string_view inside{matches.data(), std::min(block_size, code_.size() - start)};
      for (std::size_t index = inside.find('\1'); index != npos;
           index = inside.find('\1', index + 1)) {
        scan_opcode(start + index);
      }
    }
  }

private:
  [[nodiscard]] unsigned read_byte(std::size_t index) const {
    return index < code_.size() ? static_cast<unsigned char>(code_[index]) : 0;
  }

  /// The address that the four bytes at `index` lead to, as the last of an instruction.
  [[nodiscard]] std::uint64_t get_relative_address(std::size_t index) const {
    return function_.start + index + 4 + extend_offset(read_word(code_, index), 32);
  }

  void scan_opcode(std::size_t index) {
    const unsigned opcode = read_byte(index);
    const ModRm operands{read_byte(index + 1)};
    const bool is_wide = (read_byte(index - 1) & 0xF8U) == 0x48;  // REX.W
    const bool calls = opcode == call_or_jmp_indirect && operands.is_call_or_jmp();
    if (opcode == call_near || opcode == jmp_near) {
      collector_.add_call(get_relative_address(index + 1));
    } else if (opcode == jmp_short) {
      const std::uint64_t target =
          function_.start + index + 2 + extend_offset(read_byte(index + 1), 8);
      if (!function_.contains(target) && program_.is_function_start(target)) {
        collector_.add_call(target);
      }
    } else if (operands.is_relative_to_rip() && (calls || opcode != call_or_jmp_indirect)) {
      add_address_operand(index, is_wide);
    } else if (calls || (is_wide && opcode == mov_load)) {
      const std::uint64_t offset = get_displacement(operands, index + 2);
      if (calls ||
          (std::ranges::contains(offsets_, offset) && follows_table_load(operands, index))) {
        collector_.add_offset(offset);
      }
    }
  }

  void add_address_operand(std::size_t index, bool is_wide) {
    constexpr std::array<unsigned, 2> other_stores{mov_store_byte, mov_store};
    constexpr std::array<unsigned, 3> vector_stores{movups_store, movaps_store, movdqu_store};
    const unsigned opcode = read_byte(index);
    const bool is_vector = read_byte(index - 1) == 0x0F;
    if (opcode == call_or_jmp_indirect) {
      collector_.add_call_through(get_relative_address(index + 2));
    } else if (is_wide && (opcode == lea || opcode == mov_store)) {
      collector_.add(opcode == lea ? Kind::address : Kind::store, get_relative_address(index + 2));
    } else if ((is_wide && opcode == mov_load) ||
               (is_vector && (opcode == movups || opcode == movdqu))) {
      collector_.add_load(get_relative_address(index + 2));
    } else if (opcode == mov_byte_constant || opcode == mov_constant) {
      // The address counts from the end of the constant, which a prefix of 0x66 halves.
      const std::uint64_t wide_size = read_byte(index - 1) == 0x66 ? 2 : 4;
      collector_.add_other_store(get_relative_address(index + 2) +
                                 (opcode == mov_constant ? wide_size : 1));
    } else if (std::ranges::contains(other_stores, opcode) ||
               (is_vector && std::ranges::contains(vector_stores, opcode))) {
      collector_.add_other_store(get_relative_address(index + 2));
    }
  }

  /// Whether the register that `operands` counts from was just given the first word of an object.
  [[nodiscard]] bool follows_table_load(ModRm operands, std::size_t index) const {
    constexpr std::size_t max_distance = 64;
    for (std::size_t load = index - std::min(index, max_distance); load + 2 < index; ++load) {
      const ModRm loaded{read_byte(load + 1)};
      const bool is_first_word = loaded.get_mode() == 0
                                     ? !loaded.is_relative_to_rip()
                                     : loaded.get_mode() == 1 && read_byte(load + 2) == 0;
      if (read_byte(load) == mov_load && is_first_word &&
          loaded.get_register() == operands.get_base()) {
        return true;
      }
    }
    return false;
  }

  /// 0 for one with an index, or from rsp or r12, where no compiler has been seen to keep a table.
  [[nodiscard]] std::uint64_t get_displacement(ModRm operands, std::size_t index) const {
    if (operands.has_sib()) {
      return 0;
    }
    if (operands.get_mode() == 1) {
      return read_byte(index);
    }
    return operands.get_mode() == 2 ? read_word(code_, index) : 0;
  }

  const Program& program_;
  std::span<const std::uint64_t> offsets_;
  AddressRange function_;
  std::string_view code_;
  XrefCollector& collector_;
};

/// The PLT would appear as one function that calls all others. Its first entry pushes, or is a
/// stub.
bool is_plt(const Program& program, std::uint64_t start) {
  return program.read_bytes(start).starts_with("\xFF\x35") ||
         program.find_plt_pointer(start) != nullptr;
}

}  // namespace

/// [endbr64] [bnd] jmp *slot(%rip)
std::optional<std::uint64_t> find_plt_slot(std::string_view code, std::uint64_t address) {
  std::string_view rest = code;
  consume(rest, "\xF3\x0F\x1E\xFA");
  consume(rest, "\xF2");
  if (!consume(rest, "\xFF\x25")) {
    return std::nullopt;
  }
  return address + (code.size() - rest.size()) + 4 + extend_offset(read_word(rest, 0), 32);
}

void scan_xrefs(AddressRange function, XrefCollector& collector) {
  if (!is_plt(collector.get_program(), function.start)) {
    Scanner{function, collector}.scan();
  }
}

}  // namespace jnisym::machine::x86
