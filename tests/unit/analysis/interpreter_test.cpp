#include "analysis/engine/interpreter.hpp"

#include "../testing.hpp"
#include "analysis/models/runtime_model.hpp"
#include "test_program.hpp"

namespace jnisym::machine {
namespace {

struct Example {
  std::string assembly;
  std::string hex;
  std::string result;  ///< "?" if it cannot be known, and "" if the code never returns.
};

/// One item for each return state: a number, a string of the data, or "?".
std::string interpret_code(std::string_view hex, std::string_view target,
                           const std::string& data = "") {
  const TestProgram program{target, hex, data};
  SymbolTable symbols;
  const RuntimeModel runtime;
  ExplorationPolicy policy;
  Checker checker;
  std::vector<std::string> results;
  for (const State& state : Interpreter{program.get(), symbols, runtime, policy, checker}
                                .run(TestProgram::code_start)
                                .return_states) {
    const Value result = state.get(CallingConvention::result);
    const auto text =
        result.is_in_library() ? program.get().read_string(result.offset) : std::nullopt;
    results.push_back(result.is_number() ? std::to_string(result.offset)
                                         : std::string{text.value_or("?")});
  }
  std::ranges::sort(results);
  return joined(results, " ");
}

TEST_CASE("states are partitioned by identifiers, and by nothing else", "[analysis]") {
  // lea 0x2000,%rax; test %edi,%edi; je 1f; lea 0x2004,%rax; 1:
  const std::string select = "488d05f90f000085ff7407488d05f20f0000";
  const std::string identifiers{"a/A\0a/B", 7};
  CHECK(interpret_code(select + "c3", "linux-x86_64", identifiers) == "a/A a/B");
  CHECK(interpret_code(select + "c3", "linux-x86_64", {"a A\0a B", 7}) != "a A a B");
  // test %esi,%esi; je 2f; nop; 2: ret. This branch may be correlated with the first.
  CHECK(interpret_code(select + "85f6740190c3", "linux-x86_64", identifiers) == "?");
}

TEST_CASE("x86-64 code evaluates to the correct number, or to unknown", "[analysis]") {
  const std::vector<Example> examples{
      {"mov $-1,%eax; ret", "b8ffffffffc3", "4294967295"},
      {"mov $0x1234,%eax; mov $0x56,%al; ret", "b834120000b056c3", "4694"},
      {"mov $7,%eax; mov $1,%ah; ret", "b807000000b401c3", "?"},
      {"mov $7,%eax; bswap %eax; ret", "b8070000000fc8c3", "?"},
      {"mov $7,%ecx; mov $1,%eax; xchg %rcx,%rdi; mov %rcx,%rax; ret",
       "b907000000b8010000004887f94889c8c3", "?"},
      {"push $5; push $6; movups (%rsp),%xmm0; movups %xmm0,-16(%rsp); mov -8(%rsp),%rax; add "
       "$16,%rsp; ret",
       "6a056a060f1004240f114424f0488b4424f84883c410c3", "5"},
      {"xor %eax,%eax; mov $4,%ecx; 1: add %ecx,%eax; dec %ecx; jne 1b; ret",
       "31c0b90400000001c8ffc975fac3", "10"},
      {"xor %eax,%eax; 1: inc %eax; cmp %edi,%eax; jne 1b; ret", "31c0ffc039f875fac3", "?"},
      {"mov $-1,%ecx; mov $1,%eax; mov $2,%edx; cmp $1,%ecx; cmova %edx,%eax; ret",
       "b9ffffffffb801000000ba0200000083f9010f47c2c3", "2"},
      {"push $5; mov %rsp,%rdi; call *%rsi; pop %rax; ret", "6a054889e7ffd658c3", "?"},
      {"push $5; movb $1,(%rsp,%rdi); pop %rax; ret", "6a05c6043c0158c3", "?"},
      {"mov $3,%ebx; call *%rsi; mov %ebx,%eax; ret", "bb03000000ffd689d8c3", "3"},
      {"mov $3,%ecx; call *%rsi; mov %ecx,%eax; ret", "b903000000ffd689c8c3", "?"},
      {"mov $1,%ecx; cmp $2,%ecx; sbb %eax,%eax; ret", "b90100000083f90219c0c3", "4294967295"},
      {"mov $2,%ecx; cmp $2,%ecx; sbb %eax,%eax; ret", "b90200000083f90219c0c3", "0"},
      {"1: jmp 1b", "ebfe", ""},
      {"lea 1f(%rip),%rax; 1: jmp *%rax", "488d0500000000ffe0", ""},
  };
  for (const Example& example : examples) {
    INFO(example.assembly);
    CHECK(interpret_code(example.hex, "linux-x86_64") == example.result);
  }
}

TEST_CASE("AArch64 code evaluates to the correct number, or to unknown", "[analysis]") {
  const std::vector<Example> examples{
      {"mov w0,#-1; ret", "00008012c0035fd6", "4294967295"},
      {"mov x0,#1; movk x0,#2,lsl #16; ret", "200080d24000a0f2c0035fd6", "131073"},
      {"mov x0,#7; rev x0,x0; ret", "e00080d2000cc0dac0035fd6", "?"},
      {"mov x1,#5; stp x1,xzr,[sp,#-16]!; ldr x0,[sp],#16; ret", "a10080d2e17fbfa9e00741f8c0035fd6",
       "5"},
      {"mov x1,#5; str x1,[sp]; mov x2,sp; ldr x3,[x2],#8; ldur x0,[x2,#-8]; ret",
       "a10080d2e10300f9e2030091438440f840805ff8c0035fd6", "5"},
      {"mov x1,#5; fmov d0,xzr; mov v0.d[1],x1; str q0,[sp]; ldr x0,[sp,#8]; ret",
       "a10080d2e003679e201c184ee003803de00740f9c0035fd6", "5"},
      {"mov w0,#0; mov w1,#4; 1: add w0,w0,w1,lsl #1; subs w1,w1,#1; b.ne 1b; ret",
       "00008052810080520004010b21040071c1ffff54c0035fd6", "20"},
      {"mov w1,#2; cmp w1,#2; ccmp w1,#3,#0,eq; cset w0,lt; ret",
       "410080523f0800712008437ae0a79f1ac0035fd6", "1"},
      {"mov w1,#255; strb w1,[sp]; ldrsb w0,[sp]; ret", "e11f8052e1030039e003c039c0035fd6",
       "4294967295"},
      {"mov x0,#5; ldadd x1,x0,[x2]; ret", "a00080d2400021f8c0035fd6", "?"},
      {"mov x0,#5; paciasp; retaa", "a00080d23f2303d5ff0b5fd6", "5"},
  };
  for (const Example& example : examples) {
    INFO(example.assembly);
    CHECK(interpret_code(example.hex, "linux-aarch64") == example.result);
  }
}

}  // namespace
}  // namespace jnisym::machine
