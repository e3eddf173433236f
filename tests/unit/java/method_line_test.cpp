#include "java/method_line.hpp"

#include "jnisym/symbol/mangle.hpp"
#include "testing.hpp"

namespace jnisym::testing {
namespace {

std::string long_name_in(const std::string& line) {
  return std::string{JniNames{value_or_throw(parse_method_line(line))}.text(NameForm::long_name)};
}

TEST_CASE("a method is read in each way that people write one") {
  const std::string line =
      GENERATE("a.B\tf\t(I)V", "a/B f (int)", "a.B.f(I)", "a.B#f(int)", "La/B;->f(I)V",
               "a/B.f:(I)V", "public static native void a.B.f(int) throws java.io.IOException");
  CAPTURE(line);
  CHECK(long_name_in(line) == "Java_a_B_f__I");
}

TEST_CASE("a row of comma-separated fields is three fields") {
  const std::string line = GENERATE("a.B,f,(I)V", "a.B, f, (I)V", R"x("a.B","f","(I)V")x",
                                    "a/B|f|(int)", "a.B,f,(int),", "a/B,f,(I)V,static,Java_a_B_f");
  CAPTURE(line);
  CHECK(long_name_in(line) == "Java_a_B_f__I");
  CHECK(long_name_in("a.B,f,(int, long)") == "Java_a_B_f__IJ");
  CHECK(long_name_in("a.B,f") == "Java_a_B_f");
}

TEST_CASE("a separator is part of a name only where that is certain") {
  const std::string line = GENERATE("a.B:f:(I)V", "a.B f,(I)V", "a.B f, (I)V", "a.B=f(I)V");
  CAPTURE(line);
  CHECK(contains(fault_of([&] { return parse_method_line(line); }), "ambiguous"));
  CHECK(long_name_in("a.B\tf,g\t()V") == "Java_a_B_f_0002cg__");
  CHECK(long_name_in("a.B.f\\u002cg()V") == "Java_a_B_f_0002cg__");
}

}  // namespace
}  // namespace jnisym::testing
