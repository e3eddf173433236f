#include "project/bindings.hpp"

#include "project_builder.hpp"

namespace jnisym::testing {
namespace {

TEST_CASE("a native has the worst status within a group, and the best over the groups") {
  const Strings all{"Java_a_A_f", "Java_a_A_g", "Java_a_A_h"};
  const auto registered = RegistrationStatus::registered;
  // Each status is followed by the indexes of the failing libraries.
  const std::vector<ProjectCase> cases{
      {"short and long names",
       {{"a.jar!/libx.so", {"Java_a_A_f", "Java_a_A_g__"}}},
       "bound bound missing"},
      {"one member of a group lacks a native",
       {{"a.jar!/linux/libx.so", all}, {"a.jar!/musl/libx.so", {"Java_a_A_f", "Java_a_A_h"}}},
       "bound missing1 bound"},
      {"two groups complement each other",
       {{"a.jar!/libx.so", {"Java_a_A_f"}}, {"a.jar!/liby.so", {"Java_a_A_g", "Java_a_A_h"}}},
       "bound bound bound"},
      {"macOS requires an underscore",
       {{.path = "a.jar!/libx.dylib",
         .exports = {"_Java_a_A_f", "Java_a_A_g"},
         .target = "macos-x86_64"}},
       "bound missing missing"},
      {"stdcall requires the size of the arguments",
       {{.path = "a.jar!/x.dll",
         .exports = {"_Java_a_A_f@8", "_Java_a_A_g@12", "Java_a_A_h"},
         .target = "windows-x86"}},
       "bound missing bound"},
      {"overloads share a short name", {{"a.jar!/libx.so", {"Java_c_C_f"}}}, "conflict conflict"},
      {"overloads have long names",
       {{"a.jar!/libx.so", {"Java_c_C_f__I", "Java_c_C_f__J"}}},
       "bound bound"},
      {"a table binds one of the overloads",
       {{.path = "a.jar!/libx.so",
         .exports = {"JNI_OnLoad", "Java_c_C_f"},
         .registered = {{"c/C.f(I)V", registered}}}},
       "bound bound"},
  };
  for (const auto& [title, libraries, expected] : cases) {
    const TestProject test{libraries};
    const std::vector<BindingTable> tables = bind_natives(test.get_project());
    Strings statuses;
    for (const Binding& binding : tables.at(0).bindings) {
      statuses.push_back(concatenated(
          {to_string(binding.status), test.format_indexes(binding.failing_libraries)}));
    }
    CAPTURE(title);
    CHECK(joined(statuses, " ") == expected);
  }
}

TEST_CASE("a table entry binds a native only if a JVM would register it") {
  using enum RegistrationStatus;
  using Reason = UnverifiedReason;
  const auto [hook, status, expected] =
      GENERATE(table<std::string, RegistrationStatus, std::optional<Reason>>({
          {"JNI_OnLoad", registered, std::nullopt},
          {"Java_a_A_f", registered_by_native, std::nullopt},
          {"_Z10JNI_OnLoadPvS_", registered, Reason::no_load_hook},
          {"JNI_OnLoad", never_registered, Reason::no_load_hook},
          {"JNI_OnLoad", by_unused_function, Reason::unused_registrar},
          {"JNI_OnLoad", class_not_named, Reason::class_not_named},
          {"JNI_OnLoad", ambiguous, Reason::ambiguous_table},
      }));
  CAPTURE(hook, status);
  const TestProject test{{{.path = "a.jar!/libx.so",
                           .exports = {hook},
                           .registered = {{"a/A.g()V", status}, {"a/A.h()V", status}}}}};
  const Binding binding = bind_natives(test.get_project()).at(0).bindings.at(1);
  CHECK(binding.unverified_reason == expected);
  CHECK(binding.status == (expected ? BindingStatus::unverified : BindingStatus::registered));
}

TEST_CASE("an export is used if it or its stdcall alias binds a native") {
  const TestProject test{{{.path = "a.jar!/x.dll",
                           .exports = {"_Java_a_A_f@8", "Java_a_A_f", "Java_a_A_x"},
                           .target = "windows-x86"}}};
  const BindingTable table = bind_natives(test.get_project()).at(0);
  CHECK(table.bindings.at(0).bound_symbol == "_Java_a_A_f@8");
  CHECK(table.is_used(test.get_library(0), "Java_a_A_f"));
  CHECK_FALSE(table.is_used(test.get_library(0), "Java_a_A_x"));
}

}  // namespace
}  // namespace jnisym::testing
