#include "ir/xrefs.hpp"

#include <array>
#include <utility>

#include "../testing.hpp"
#include "test_program.hpp"

namespace jnisym::machine {
namespace {

TEST_CASE("the scanners find each kind of reference", "[analysis]") {
  struct ScanCase {
    std::string target;
    std::string assembly;
    std::string hex;
    std::string expected;
  };
  constexpr std::array kind_names{"call", "address", "load", "store", "offset"};
  constexpr std::array<std::uint64_t, 2> offsets{0x30, 0x108};
  // A second function starts at 0x1008.
  for (const auto& [target, assembly, hex, expected] : std::vector<ScanCase>{
           {"linux-x86_64", "lea 0x2000,%rsi", "488d35f90f0000", "address 0x2000"},
           {"linux-x86_64", "mov 0x3000,%rax", "488b05f91f0000", "load 0x3000"},
           {"linux-x86_64", "mov %rax,0x3000", "488905f91f0000", "store 0x3000"},
           {"linux-x86_64", "call 0x1008; ret; nop; nop; ret", "e803000000c39090c3", "call 0x1008"},
           {"linux-x86_64", "call *0x108(%rax)", "ff9008010000", "offset 0x108"},
           {"linux-x86_64", "mov (%rdi),%rax; mov 0x30(%rax),%rax", "488b07488b4030",
            "offset 0x30"},
           {"linux-x86_64", "mov 0x30(%rax),%rax", "488b4030", ""},
           {"linux-x86_64", "call *0x38(%rax)", "ff5038", ""},
           {"linux-aarch64", "adrp x1,0x2000; add x1,x1,#0x20", "010000b021800091",
            "address 0x2020"},
           {"linux-aarch64", "adrp x1,0x3000; ldr x0,[x1,#8]", "010000d0200440f9", "load 0x3008"},
           {"linux-aarch64", "adrp x1,0x3000; str x0,[x1,#8]", "010000d0200400f9", "store 0x3008"},
           {"linux-aarch64", "bl 0x1008; ret; ret", "02000094c0035fd6c0035fd6", "call 0x1008"},
           {"linux-aarch64", "ldr x2,[x0]; ldr x2,[x2,#0x108]", "020040f9428440f9", "offset 0x108"},
           {"linux-aarch64", "ldr x2,[x2,#0x108]", "428440f9", ""},
       }) {
    INFO(assembly);
    const TestProgram program{target, hex, "", {0x1008}};
    const XrefIndex index{program.get(), {offsets, "import"}};
    std::vector<std::string> xrefs;
    for (const Xref& xref : index.get_all()) {
      xrefs.push_back(
          formatted("{} {:#x}", kind_names.at(std::to_underlying(xref.kind)), xref.target));
    }
    CHECK(joined(xrefs, ", ") == expected);
  }
}

}  // namespace
}  // namespace jnisym::machine
