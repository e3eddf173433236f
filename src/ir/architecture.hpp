#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "ir/lifter.hpp"
#include "object/image.hpp"

namespace jnisym::machine {

class XrefCollector;

/// The calling convention for integers and pointers.
struct CallingConvention {
  std::array<std::uint8_t, 8> argument_registers;
  unsigned argument_register_count;
  /// A bit for each general register that a callee must preserve.
  std::uint32_t preserved_registers;
  Register stack_pointer;
  /// The register for the address of a returned struct, unless that is the first argument.
  std::optional<Register> struct_result{};
  /// In bytes, if a call instruction pushes it.
  std::uint64_t return_address_size = 0;
  /// The bytes that a caller reserves below the arguments on the stack.
  std::uint64_t shadow_space = 0;
  /// A floating-point argument uses up an integer register as well.
  bool floats_use_integer_slots = false;
  /// Variadic arguments are on the stack, even if registers are free.
  bool variadics_are_on_stack = false;
  /// The symbol of a C function has an underscore in front.
  bool prefixes_underscore = false;
  /// See `StringLayout::llvm`.
  bool has_apple_string_layout = false;

  /// Register 0 in both instruction sets.
  static constexpr Register result = general_register(0);

  [[nodiscard]] Register get_argument(unsigned position) const {
    return general_register(argument_registers.at(position));
  }
  [[nodiscard]] bool preserves(Register id) const {
    const auto number = static_cast<unsigned>(id);
    return number < general_register_count && (preserved_registers >> number & 1U) != 0;
  }
};

/// Everything that depends on the CPU and its ABI.
struct Architecture {
  CallingConvention convention;
  std::unique_ptr<Lifter> (*make_lifter)();
  /// Reports the references of one function to the collector.
  void (*scan_xrefs)(AddressRange function, XrefCollector& collector);
  /// If `code`, which is at `address`, only jumps through a pointer, returns the pointer's address.
  std::optional<std::uint64_t> (*find_plt_slot)(std::string_view code, std::uint64_t address);
};

}  // namespace jnisym::machine
