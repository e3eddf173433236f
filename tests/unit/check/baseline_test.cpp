#include "check/baseline/baseline.hpp"

#include "testing.hpp"

namespace jnisym::testing {
namespace {

std::string reformat_baseline(std::string_view text) {
  return format_baseline(parse_baseline(text, "f"));
}

TEST_CASE("a suppression reads the same however it is typed or saved") {
  CHECK(reformat_baseline(GENERATE("missing\ta/B.*\tlinux-x86_64\tnot here\n",
                                   "\xEF\xBB\xBFmissing\ta/B.*\tlinux-x86_64\tnot here\r\n\r\n",
                                   "  missing   a/B.*   linux-x86_64   not here",
                                   "Missing\t\ta/B.*\t\tLinux-AMD64\tnot here\t\r",
                                   "missing a/B.* linux-x86_64\tnot here")) ==
        "missing\ta/B.*\tlinux-x86_64\tnot here\n");
}

TEST_CASE("sorting keeps each comment with its suppression") {
  CHECK(reformat_baseline("# top\n\n# old\norphan\tz\t*\n# why\nmissing\ta b\t*\n# end\n") ==
        "# top\n\n# why\nmissing\ta b\t*\n# old\norphan\tz\t*\n# end\n");
}

TEST_CASE("a malformed suppression is rejected with its line number") {
  const std::string line =
      GENERATE("missing", "missing\ta/B.f()V", "lost\ta/B.f()V\t*", "missing a/B.f g()V *",
               "missing\ta\tlinux", "missing\ta\\b\t*");
  CAPTURE(line);
  CHECK(fault_of([&] { return reformat_baseline("# ok\r\n\r\n" + line); }).contains("line 3: "));
}

TEST_CASE("an asterisk in a name is not written as a wildcard") {
  CHECK(escape_subject("a/B.*\t()V") == "a/B.\\u002a\\u0009()V");
}

}  // namespace
}  // namespace jnisym::testing
