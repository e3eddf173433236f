#include <array>

#include "arch/aarch64/architecture.hpp"
#include "arch/aarch64/encoding.hpp"
#include "ir/xrefs.hpp"

// An address takes two instructions, and so does a call through a table, so the scan remembers what
// the first put in each register. It reads straight through, and ignores branches:
//
//   adrp x1, 0x3000        x1 holds an address
//   add  x1, x1, #0x20     a reference to 0x3020
//   ldr  x8, [x0]          x8 may hold a table, since it is the first word of an object
//   ldr  x8, [x8, #264]    the offset 264, which is GetMethodID's

namespace jnisym::machine::aarch64 {
namespace {

using Kind = Xref::Kind;

/// Has a bit for each register.
using RegisterSet = std::uint32_t;

/// Clang outlines the load of a table to a function of its own, and leaves it in one of these.
constexpr RegisterSet x8_to_x17 = 0x3FF00;
constexpr RegisterSet preserved_by_calls = 0xFFF80000;
constexpr unsigned sp_register = 31;

constexpr RegisterSet get_register_bit(unsigned number) {
  return 1U << number;
}

class Scanner {
public:
  explicit Scanner(XrefCollector& collector) : collector_{collector} {}

  void read(Encoding word, std::uint64_t address) {
    if (word.is_bl() || word.is_b()) {
      collector_.add_call(word.get_branch_target(address));
      if (word.is_bl()) {
        table_registers_ |= x8_to_x17;
        address_registers_ &= preserved_by_calls | x8_to_x17;
      }
    } else if (word.is_ldr_literal()) {
      collector_.add_load(word.get_literal_address(address));
    } else if (word.is_adrp() || word.is_adr()) {
      record_address(word.get_destination(), word.get_relative_address(address));
      if (word.is_adr()) {
        collector_.add(Kind::address, word.get_relative_address(address));
      }
    } else if (word.get_base() != plt_register) {
      if ((address_registers_ & get_register_bit(word.get_base())) != 0) {
        use_address(word, addresses_.at(word.get_base()));
      }
      if (word.is_ldr()) {
        record_load(word);
      }
    }
  }

private:
  void record_address(unsigned number, std::uint64_t address) {
    addresses_.at(number) = address;
    address_registers_ |= get_register_bit(number);
  }

  void use_address(Encoding word, std::uint64_t base) {
    if (word.is_add()) {
      collector_.add(Kind::address, base + word.get_immediate());
      record_address(word.get_destination(), base + word.get_immediate());
    } else if (word.is_ldr() || word.is_ldr_q()) {
      collector_.add_load(base + (word.is_ldr() ? 8 : 16) * word.get_immediate());
    } else if (word.is_str()) {
      collector_.add(Kind::store, base + 8 * word.get_immediate());
    } else if (word.is_any_str()) {
      collector_.add_other_store(base + word.get_store_size() * word.get_immediate());
    }
  }

  void record_load(Encoding word) {
    const RegisterSet destination = get_register_bit(word.get_destination());
    // An epilogue restores a preserved register, but the code after it still has the address.
    address_registers_ &= ~destination | preserved_by_calls;
    if (word.get_immediate() == 0) {
      table_registers_ |= destination;
    } else if ((table_registers_ & get_register_bit(word.get_base())) != 0 &&
               word.get_base() != sp_register) {
      collector_.add_offset(8 * word.get_immediate());
    } else {
      table_registers_ &= ~destination;
    }
  }

  XrefCollector& collector_;
  std::array<std::uint64_t, 32> addresses_{};
  RegisterSet address_registers_ = 0;
  RegisterSet table_registers_ = x8_to_x17;
};

}  // namespace

/// [bti] adrp x16, page; ldr x17, [x16, slot]; [add x16, x16, slot]; br x17
std::optional<std::uint64_t> find_plt_slot(std::string_view code, std::uint64_t address) {
  const std::size_t start = Encoding{read_word(code, 0)}.is_bti() ? 4 : 0;
  const Encoding page{read_word(code, start)};
  const Encoding load{read_word(code, start + 4)};
  const bool has_add = Encoding{read_word(code, start + 8)}.is_add();
  if (!page.is_adrp() || page.get_destination() != plt_register || !load.is_ldr() ||
      load.get_base() != plt_register ||
      !Encoding{read_word(code, start + (has_add ? 12 : 8))}.is_br()) {
    return std::nullopt;
  }
  return page.get_relative_address(address + start) + 8 * load.get_immediate();
}

void scan_xrefs(AddressRange function, XrefCollector& collector) {
  const std::string_view code =
      collector.get_program().read_bytes(function.start).substr(0, function.size);
  Scanner scanner{collector};
  for (std::size_t index = 0; index + 4 <= code.size(); index += 4) {
    scanner.read({read_word(code, index)}, function.start + index);
  }
}

}  // namespace jnisym::machine::aarch64
