#include "jnisym/java/class_text.hpp"
#include "jnisym/java/descriptor.hpp"
#include "testing.hpp"

namespace jnisym::testing {
namespace {

struct Row {
  std::string text;
  std::string expected;
};

TEST_CASE("a malformed class name is refused at the byte that is wrong") {
  const auto row = GENERATE(values<Row>({
      {"", "0: expected a package or class name"},
      {"java//Map", "5: expected a package or class name"},
      {"/a", "0: expected a package or class name"},
      {"a.", "2: expected a package or class name"},
      {"a;b", "1: ';' is not allowed in a class name"},
      {"La[b;", "2: '[' is not allowed in a class name"},
      {std::string(65536, 'a'), "0: longer than the 65535 bytes that a class file allows"},
      {std::string(65535, 'a'), "accepted"},
  }));
  CAPTURE(row.text.substr(0, 20));
  CHECK(fault_of([&] { return parse_class(row.text); }) == row.expected);
}

TEST_CASE("the three spellings of a class give one name") {
  CHECK(parse_class(GENERATE("com.Foo$In", "com/Foo$In", "Lcom/Foo$In;")).internal_form() ==
        "com/Foo$In");
}

TEST_CASE("a dot after a capitalised part is ambiguous unless a JVM wrote it") {
  CHECK(
      fault_of([] { return parse_class("a.Map.Entry"); }) ==
      "5: ambiguous name: write a.Map$Entry if Map is a class, or a/Map/Entry if it is a package");
  CHECK(parse_class("a.Map.Entry", Author::jvm).internal_form() == "a/Map/Entry");
}

TEST_CASE("a method name follows JVMS 4.2.2") {
  const std::string name =
      GENERATE("", "a.b", "a;b", "a[b", "a/b", "a<b", "a>b", "<init>", "<clinit>");
  CHECK(MethodName::find_fault(name).has_value());
  CHECK_FALSE(MethodName::find_fault("a b-(c)").has_value());
}

TEST_CASE("a malformed descriptor is refused at the byte that is wrong") {
  const auto row = GENERATE(values<Row>({
      {"I)V", "0: expected '('"},
      {"(I", "2: expected ')'"},
      {"(V)V", "1: void can only be a return type"},
      {"()[V", "3: void can only be a return type"},
      {"(Q)V", "1: expected a type: one of B C D F I J S Z, [ or Lclass;"},
      {"(La/B)V", "5: expected ';' after the class name"},
      {"(L;)V", "2: expected a package or class name"},
      {"()VV", "3: expected the end of the descriptor"},
      {"(" + std::string(255, '[') + "I)V", "accepted"},
      {"(" + std::string(256, '[') + "I)V", "256: an array has at most 255 dimensions"},
      {"(" + std::string(127, 'J') + "I)V", "accepted"},
      {"(" + std::string(128, 'J') + ")V", "128: " + std::string{too_many_parameters}},
  }));
  CAPTURE(row.text);
  CHECK(fault_of([&] { return MethodDescriptor::parse(row.text); }) == row.expected);
}

}  // namespace
}  // namespace jnisym::testing
