#pragma once

#include "ir/architecture.hpp"
#include "symbol/target.hpp"

namespace jnisym::machine::x86 {

std::unique_ptr<Lifter> make_lifter();
void scan_xrefs(AddressRange function, XrefCollector& collector);
std::optional<std::uint64_t> find_plt_slot(std::string_view code, std::uint64_t address);

inline Architecture make_architecture(const Target& target) {
  enum : std::uint8_t { rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9, r10, r11, r12 };
  constexpr std::uint32_t always_preserved = 1U << rbx | 1U << rsp | 1U << rbp | 0xFU << r12;
  const CallingConvention system_v{.argument_registers = {rdi, rsi, rdx, rcx, r8, r9},
                                   .argument_register_count = 6,
                                   .preserved_registers = always_preserved,
                                   .stack_pointer = general_register(rsp),
                                   .return_address_size = 8,
                                   .prefixes_underscore = target.is_apple()};
  const CallingConvention microsoft{.argument_registers = {rcx, rdx, r8, r9},
                                    .argument_register_count = 4,
                                    .preserved_registers = always_preserved | 1U << rsi | 1U << rdi,
                                    .stack_pointer = general_register(rsp),
                                    .return_address_size = 8,
                                    .shadow_space = 32,
                                    .floats_use_integer_slots = true};
  return {target.os == Os::windows ? microsoft : system_v, make_lifter, scan_xrefs, find_plt_slot};
}

}  // namespace jnisym::machine::x86
