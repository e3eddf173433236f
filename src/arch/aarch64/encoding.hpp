#pragma once

#include <cstdint>

#include "arch/capstone/code_bytes.hpp"

// The few encodings that are recognised without Capstone, where decoding would be too slow.

namespace jnisym::machine::aarch64 {

/// x16, through which an entry of the PLT reaches its slot.
inline constexpr unsigned plt_register = 16;

struct Encoding {
  std::uint32_t bits;

  [[nodiscard]] bool is_bl() const { return (bits & 0xFC000000U) == 0x94000000U; }
  [[nodiscard]] bool is_b() const { return (bits & 0xFC000000U) == 0x14000000U; }
  [[nodiscard]] bool is_br() const { return (bits & 0xFFFFFC1FU) == 0xD61F0000U; }
  [[nodiscard]] bool is_bti() const { return (bits & 0xFFFFFF3FU) == 0xD503241FU; }
  [[nodiscard]] bool is_adr() const { return (bits & 0x9F000000U) == 0x10000000U; }
  [[nodiscard]] bool is_adrp() const { return (bits & 0x9F000000U) == 0x90000000U; }
  [[nodiscard]] bool is_ldr_literal() const { return (bits & 0xFF000000U) == 0x58000000U; }
  // These take 64 bits, or 128 for a q register, and an unsigned immediate.
  [[nodiscard]] bool is_add() const { return (bits & 0xFFC00000U) == 0x91000000U; }
  [[nodiscard]] bool is_ldr() const { return (bits & 0xFFC00000U) == 0xF9400000U; }
  [[nodiscard]] bool is_ldr_q() const { return (bits & 0xFFC00000U) == 0x3DC00000U; }
  [[nodiscard]] bool is_str() const { return (bits & 0xFFC00000U) == 0xF9000000U; }

  /// Of any size, and from any register.
  [[nodiscard]] bool is_any_str() const {
    return (bits & 0x3BC00000U) == 0x39000000U || is_str_q();
  }
  [[nodiscard]] bool is_str_q() const { return (bits & 0xFFC00000U) == 0x3D800000U; }
  [[nodiscard]] std::uint64_t get_store_size() const {
    return is_str_q() ? 16 : 1U << (bits >> 30U);
  }

  [[nodiscard]] unsigned get_destination() const { return bits & 31U; }
  [[nodiscard]] unsigned get_base() const { return bits >> 5U & 31U; }
  /// Of add, ldr and str, before it is scaled.
  [[nodiscard]] std::uint64_t get_immediate() const { return bits >> 10U & 0xFFFU; }

  [[nodiscard]] std::uint64_t get_branch_target(std::uint64_t address) const {
    return address + extend_offset(bits, 26) * 4;
  }
  [[nodiscard]] std::uint64_t get_literal_address(std::uint64_t address) const {
    return address + extend_offset(bits >> 5U, 19) * 4;
  }
  /// Of adr and adrp.
  [[nodiscard]] std::uint64_t get_relative_address(std::uint64_t address) const {
    const std::uint64_t offset = extend_offset((bits >> 5U) << 2U | (bits >> 29U & 3U), 21);
    return is_adrp() ? (address & ~std::uint64_t{0xFFF}) + (offset << 12U) : address + offset;
  }
};

}  // namespace jnisym::machine::aarch64
