#include "project_builder.hpp"

namespace jnisym::testing {
namespace {

TEST_CASE("libraries are grouped by their natives, name and location") {
  const Strings a{"Java_a_A_f", "Java_a_A_g", "Java_a_A_h"};
  const Strings b{"Java_b_B_f"};
  const std::vector<ProjectCase> cases{
      {"same name and class in two archives",
       {{"a.jar!/libx.so", a},
        {.path = "b.jar!/libx.dylib", .exports = a, .target = "macos-x86_64"}},
       "01"},
      {"same name, different classes", {{"a.jar!/libx.so", a}, {"b.jar!/libx.so", b}}, "0 1"},
      {"same name and location, different classes and targets",
       {{"a.jar!/linux/libx.so", a},
        {.path = "a.jar!/windows/x.dll", .exports = b, .target = "windows-x86_64"}},
       "01"},
      {"same name, location and target, different classes",
       {{"a.jar!/amd64/libx.so", a}, {"a.jar!/linux/libx.so", b}},
       "0 1"},
      {"different names, most natives in common",
       {{"a.jar!/libx.so", a}, {"a.jar!/libx_avx.so", {"Java_a_A_f", "Java_a_A_g"}}},
       "01"},
      {"different names, few natives in common",
       {{"a.jar!/libx.so", a}, {"a.jar!/liby.so", {"Java_a_A_f"}}},
       "0 1"},
      {"a private copy for the same target",
       {{"a.jar!/linux/libx.so", a}, {"c.jar!/shaded/linux/libx.so", a}},
       "0 1"},
      {"no natives, in the same location",
       {{"a.jar!/linux/libx.so", a}, {"a.jar!/musl/libx.so"}},
       "01"},
      {"no natives, in an unrelated archive", {{"a.jar!/libx.so", a}, {"b.jar!/libx.so"}}, "0 1"},
      {"registered natives count as exports do",
       {{"a.jar!/libx.so", b},
        {.path = "b.jar!/libx.so", .registered = {{"b/B.f()V", RegistrationStatus::registered}}}},
       "01"},
      {"ambiguous table entries do not count",
       {{"a.jar!/libx.so", b},
        {.path = "b.jar!/libx.so", .registered = {{"b/B.f()V", RegistrationStatus::ambiguous}}}},
       "0 1"},
  };
  for (const auto& [title, libraries, expected] : cases) {
    const TestProject test{libraries};
    Strings groups;
    for (const LibraryGroup& group : test.get_project().groups) {
      groups.push_back(test.format_indexes(group.libraries));
    }
    CAPTURE(title);
    CHECK(joined(groups, " ") == expected);
  }
}

}  // namespace
}  // namespace jnisym::testing
