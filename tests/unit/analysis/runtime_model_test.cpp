#include "analysis/models/runtime_model.hpp"

#include <variant>

#include "../testing.hpp"
#include "analysis/models/string_object.hpp"
#include "test_program.hpp"

namespace jnisym::machine {
namespace {

/// A number, or a string for which a pointer is passed.
using TestArgument = std::variant<std::uint64_t, std::string>;

/// Calls imports with a pointer to one object as the first argument.
struct ModelFixture {
  TestProgram program;
  SymbolTable symbols{};
  State state{};
  Evaluator evaluator{program.get(), symbols, state};
  Value object = symbols.make({Origin::Kind::stack});

  std::optional<Value> call_import(const std::string& import,
                                   const std::vector<TestArgument>& arguments) {
    const CallingConvention& convention = program.get().get_convention();
    state.set(convention.get_argument(0), object);
    for (unsigned position = 1; const TestArgument& argument : arguments) {
      Value value = symbols.make({Origin::Kind::allocation});
      if (const auto* const text = std::get_if<std::string>(&argument)) {
        evaluator.store_bytes(value, *text + '\0');
      } else {
        value = Value::number(std::get<std::uint64_t>(argument));
      }
      state.set(convention.get_argument(position++), value);
    }
    return RuntimeModel{"libx.so"}.evaluate({evaluator, {}, import, 0, {}});
  }
};

struct ModelCase {
  std::string function;
  std::vector<TestArgument> arguments;
  std::string expected;  ///< The object's content afterwards, or "?" if it is unknown.
};

TEST_CASE("the libc models write what the functions write", "[analysis]") {
  for (const auto& [function, arguments, expected] : std::vector<ModelCase>{
           {"strcpy", {"x/Y"}, "x/Y"},
           {"__strcat_chk", {"$C", 64U}, "a/B$C"},
           {"strncat", {"$Cde", 2U}, "a/B$C"},
           {"strncpy", {"xyz", 1U}, "x/B"},
           {"memcpy", {"xy", 2U}, "xyB"},
           {"memset", {0x7AU, 2U}, "zzB"},
           {"sprintf", {"L%s/%s;", "p", "Q"}, "Lp/Q;"},
           {"snprintf", {4U, "%s", "p/Query"}, "p/Q"},
           {"__snprintf_chk", {64U, 1U, 64U, "%s;", "p"}, "p;"},
           {"sprintf", {"a/B%d", 1U}, "?"},
       }) {
    INFO(function);
    ModelFixture fixture{{"linux-x86_64", "c3"}};
    fixture.evaluator.store_bytes(fixture.object, {"a/B", 4});
    CHECK(fixture.call_import(function, arguments).has_value());
    CHECK(fixture.evaluator.read_string(fixture.object).value_or("?") == expected);
  }
}

TEST_CASE("the libc models return what the functions return", "[analysis]") {
  ModelFixture fixture{{"linux-aarch64", "c0035fd6"}};
  fixture.evaluator.store_bytes(fixture.object, {"a/b/C", 6});
  CHECK(fixture.call_import("strlen", {}) == Value::number(5));
  CHECK(fixture.call_import("strrchr", {0x2FU}) == fixture.object.plus(3));
  CHECK(fixture.call_import("strstr", {"x"}) == Value::number(0));
  CHECK(fixture.call_import("strncmp", {"a/x", 2U}) == Value::number(0));
  CHECK_FALSE(fixture.call_import("getenv", {}).has_value());
  CHECK(RuntimeModel{}.get_attribute("abort") == CallModel::Attribute::no_return);
  CHECK(RuntimeModel{}.get_attribute("puts") == CallModel::Attribute::read_only);
}

TEST_CASE("the std::string models give the same content in every layout", "[analysis]") {
  struct Abi {
    std::string target;
    std::string prefix;
    StringLayout layout;
  };
  const std::string llvm = "_ZNSt3__112basic_stringIcNS_11char_traitsIcEENS_9allocatorIcEEE";
  for (const Abi& abi :
       std::vector<Abi>{{"linux-x86_64", "_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE",
                         StringLayout::gnu},
                        {"linux-x86_64", "_ZNSs", StringLayout::old_gnu},
                        {"linux-x86_64", llvm, StringLayout::llvm},
                        {"macos-aarch64", llvm, StringLayout::llvm}}) {
    for (const auto& [member, arguments, expected] : std::vector<ModelCase>{
             {"6appendEPKc", {"$C"}, "a/B$C"},
             {"6appendEPKcm", {"$Cd", 2U}, "a/B$C"},
             {"9push_backEc", {0x3BU}, "a/B;"},
             {"6insertEmPKc", {0U, "p/"}, "p/a/B"},
             {"7replaceEmmPKcm", {2U, 1U, "Other", 5U}, "a/Other"},
             {"5eraseEmm", {0U, 2U}, "B"},
             {"aSEPKc",
              {"a/NameThatIsTooLongForTheInlineBuffer"},
              "a/NameThatIsTooLongForTheInlineBuffer"},
             {"12_M_constructILb1EEEvPKcm", {"x/Y", 3U}, "x/Y"},
             {"6resizeEm", {1U}, "a"},
             {"8pop_backEv", {}, "a/"},
             {"7reserveEm", {99U}, "a/B"},
         }) {
      INFO(abi.target + ' ' + abi.prefix + member);
      ModelFixture fixture{{abi.target, "c3"}};
      const StringObject string{fixture.evaluator, fixture.object, abi.layout};
      string.construct("a/B");
      CHECK(fixture.call_import(abi.prefix + member, arguments) == fixture.object);
      CHECK(string.read_text() == expected);
    }
  }
}

}  // namespace
}  // namespace jnisym::machine
