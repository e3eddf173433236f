#include "../analysis/test_program.hpp"
#include "../testing.hpp"
#include "jni/tracing/worklist.hpp"

namespace jnisym::machine {
namespace {

TEST_CASE("the analysis returns every JNI call of a root, with abstract arguments", "[jni]") {
  const TestProgram program{"linux-x86_64",
                            "53"              // push %rbx
                            "4889fb"          // mov %rdi,%rbx
                            "488d15f50f0000"  // lea 0x2000,%rdx
                            "488d0df30f0000"  // lea 0x2005,%rcx
                            "488b03"          // mov (%rbx),%rax
                            "ff90f0020000"    // call *GetFieldID(%rax)
                            "4889c2"          // mov %rax,%rdx
                            "4889df"          // mov %rbx,%rdi
                            "31f6"            // xor %esi,%esi
                            "488b03"          // mov (%rbx),%rax
                            "ff9020030000"    // call *GetIntField(%rax)
                            "5bc3",           // pop %rbx; ret
                            {"peer\0J", 6}};
  const std::vector<EntryPoint> entry_points{{TestProgram::code_start, "Java_a_B_f"}};
  const JniAnalysis analysis =
      analyze_jni_calls(program.get(), entry_points, {}, "libx.so").analysis;
  REQUIRE(analysis.calls.size() == 2);
  const JniCallSite& lookup = analysis.calls[0];
  const JniCallSite& access = analysis.calls[1];
  CHECK(lookup.function == JniFunction::get_field_id);
  REQUIRE(analysis.find_value<jni_value::Parameter>(lookup.arguments.at(1)) != nullptr);
  CHECK(analysis.find_value<jni_value::Parameter>(lookup.arguments.at(1))->position == 1);
  REQUIRE(analysis.find_string(lookup.arguments.at(3)) != nullptr);
  CHECK(analysis.find_string(lookup.arguments.at(3))->text == "J");
  CHECK(std::to_underlying(access.function) == 100);
  CHECK(access.confidence == Confidence::proven);
  CHECK(access.arguments.at(2) == lookup.result);
  CHECK(analysis.find_value<jni_value::Integer>(access.arguments.at(1)) != nullptr);
  CHECK(analysis.find_value<jni_value::CallResult>(access.result) != nullptr);
}

}  // namespace
}  // namespace jnisym::machine
