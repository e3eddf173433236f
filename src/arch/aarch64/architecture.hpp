#pragma once

#include "ir/architecture.hpp"
#include "symbol/target.hpp"

namespace jnisym::machine::aarch64 {

std::unique_ptr<Lifter> make_lifter();
void scan_xrefs(AddressRange function, XrefCollector& collector);
std::optional<std::uint64_t> find_plt_slot(std::string_view code, std::uint64_t address);

inline Architecture make_architecture(const Target& target) {
  constexpr std::uint32_t x19_to_x29_and_sp = 0xBFF80000;
  const CallingConvention aapcs64{.argument_registers = {0, 1, 2, 3, 4, 5, 6, 7},
                                  .argument_register_count = 8,
                                  .preserved_registers = x19_to_x29_and_sp,
                                  .stack_pointer = general_register(31),
                                  .struct_result = general_register(8),
                                  .variadics_are_on_stack = target.is_apple(),
                                  .prefixes_underscore = target.is_apple(),
                                  .has_apple_string_layout = target.is_apple()};
  return {aapcs64, make_lifter, scan_xrefs, find_plt_slot};
}

}  // namespace jnisym::machine::aarch64
