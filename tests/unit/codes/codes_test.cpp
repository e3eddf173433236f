#include "codes/parsing/number.hpp"
#include "codes/thread_state.hpp"
#include "jnisym/codes/decoder.hpp"
#include "testing.hpp"

namespace jnisym::testing {
namespace {

std::string names_of(const std::optional<Code>& code) {
  return code ? jnisym::names_of(*code) : "";
}

TEST_CASE("a number is decimal or hex and never octal") {
  CHECK(parse_number("010").value() == 10);
  CHECK(parse_number("-0X1f").value() == -31);
  CHECK_FALSE(parse_number("alive").value().has_value());
  CHECK(fault_of([] { return parse_number("12x"); }) ==
        "2: expected a decimal number, or hex digits after 0x");
  CHECK(fault_of([] { return parse_number("9223372036854775808"); }) ==
        "0: this number does not fit in 63 bits");
}

TEST_CASE("every constant has a meaning and decodes both ways") {
  for (const Group& group : all_groups()) {
    CodeReader reader{group};
    for (const Constant& constant : group.constants()) {
      std::string name;
      append_name(name, group, constant);
      CAPTURE(name);
      CHECK_FALSE(constant.meaning.empty());
      CHECK(reader.read(lower_case(name)).value_or(Code{nullptr, -99}).value == constant.value);
      CHECK((constant.is_alias || names_of(decode(group, constant.value)) == name));
    }
  }
}

TEST_CASE("bits without a name come last as one term") {
  CHECK(names_of(decode(*find_group("class-status"), 0x341)) ==
        "JVMTI_CLASS_STATUS_VERIFIED|0x340");
}

TEST_CASE("the thread states that JVMs report break no rule") {
  const std::int64_t state = GENERATE(0, 0x2, 0x5, 0x400005, 0xE1, 0x1000E1, 0x191, 0x1A1, 0x291,
                                      0x2A1, 0x401, 0x200401, 0x400401);
  CHECK_FALSE(broken_thread_state_rule(state).has_value());
  CHECK(java_thread_state(state).has_value());
}

TEST_CASE("each rule for thread states is enforced") {
  const std::int64_t state = GENERATE(0x7, 0x4, 0x1, 0x405, 0x15, 0x81, 0xB1, 0x105, 0x391, 0xD1,
                                      0x200000, 0x200002, 0x1002A5, 0xD);
  CAPTURE(state);
  CHECK(broken_thread_state_rule(state).has_value());
}

}  // namespace
}  // namespace jnisym::testing
