#include "jnisym/java/declaration.hpp"

#include "testing.hpp"

namespace jnisym::testing {
namespace {

struct Row {
  std::string text;
  std::string expected;
};

TEST_CASE("a declaration is erased to its descriptor") {
  const auto row = GENERATE(values<Row>({
      {"long[][]", "[[J"},
      {"void (int, String[])", "(I[Ljava/lang/String;)V"},
      {"private static final int xs[] = {1, 2};", "[I"},
      {"int f(int xs[], final long... rest)[]", "([I[J)[I"},
      {"@A(x = \")\") public native void f(@B final @c.D String s) throws a.E, F;",
       "(Ljava/lang/String;)V"},
      {"<T> T f(T t)", "(Ljava/lang/Object;)Ljava/lang/Object;"},
      {"<T extends U, U extends Number & Comparable<U>> T[] f()", "()[Ljava/lang/Number;"},
      {"java.util.Map<K, ? extends List<V[]>> f()", "()Ljava/util/Map;"},
      {"a.Outer<String>.Inner f()", "()La/Outer$Inner;"},
      {"public a.Foo(int);", "(I)V"},
      {"void f(/* count */ int n) { // body", "(I)V"},
      {"static {};", "()V"},
  }));
  CAPTURE(row.text);
  CHECK(parse_declaration(row.text).descriptor == row.expected);
}

TEST_CASE("a declaration is refused rather than guessed at") {
  const auto row = GENERATE(values<Row>({
      {"List<String> f()", "0: List could be in any package"},
      {"E get(int)", "0: cannot tell what E is"},
      {"void f(java.util.Map.Entry e)", "20: ambiguous name"},
      {"void f(void)", "7: void can only be a return type"},
      {"void f(int... a, int b)", "15: only the last parameter"},
      {"void f(int int)", "11: expected ',' or ')'"},
      {"<T extends T> T f()", "14: the type variable T is its own bound"},
  }));
  CAPTURE(row.text);
  CHECK(fault_of([&] { return parse_declaration(row.text); }).substr(0, row.expected.size()) ==
        row.expected);
}

TEST_CASE("generics nest 64 levels and no more") {
  std::string type = "String";
  for (int level = 0; level < 64; ++level) {
    type = formatted("Class<{}>", type);
  }
  CHECK(parse_declaration(type).descriptor == "Ljava/lang/Class;");
  CHECK(contains(fault_of([&] { return parse_declaration(formatted("Class<{}>", type)); }),
                 "limit of 64 levels"));
}

}  // namespace
}  // namespace jnisym::testing
