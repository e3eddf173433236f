#include <bit>
#include <limits>

#include "generate/c_constant.hpp"
#include "testing.hpp"

// The texts are those that javac -h of JDK 25 wrote. JDK 17 differs on several.

namespace jnisym::testing {
namespace {

std::string text_of(double value) {
  return c_constant({"X", 'D', std::bit_cast<std::uint64_t>(value)});
}
std::string text_of(float value) {
  return c_constant({"X", 'F', std::bit_cast<std::uint32_t>(value)});
}

TEST_CASE("a double is written as JDK 25 writes it") {
  CHECK(text_of(2e23) == "2.0E23");
  CHECK(text_of(1e23) == "1.0E23");
  CHECK(text_of(std::numeric_limits<double>::denorm_min()) == "4.9E-324");
  CHECK(text_of(2 * std::numeric_limits<double>::denorm_min()) == "9.9E-324");
  CHECK(text_of(std::numeric_limits<double>::max()) == "1.7976931348623157E308");
  CHECK(text_of(0.001) == "0.001");
  CHECK(text_of(0.00099) == "9.9E-4");
  CHECK(text_of(9999999.0) == "9999999.0");
  CHECK(text_of(1e7) == "1.0E7");
  CHECK(text_of(100.0) == "100.0");
  CHECK(text_of(-0.0) == "-0.0");
}

TEST_CASE("a float is written as JDK 25 writes it") {
  CHECK(text_of(std::numeric_limits<float>::min()) == "1.1754944E-38f");
  CHECK(text_of(std::numeric_limits<float>::denorm_min()) == "1.4E-45f");
  CHECK(text_of(2147483648.0F) == "2.1474836E9f");
  CHECK(text_of(0.1F) == "0.1f");
}

}  // namespace
}  // namespace jnisym::testing
