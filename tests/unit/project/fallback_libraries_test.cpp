#include "project/library_identity.hpp"
#include "project_builder.hpp"

namespace jnisym::testing {
namespace {

/// A library whose code looks up `class_name`, unless it is empty, and its field `field_name`.
LibraryValues make_analyzed(std::string path, Strings exports, const std::string& class_name,
                            const std::string& field_name) {
  LibraryValues library{std::move(path), std::move(exports)};
  const ClassConstraint owner{ClassConstraint::Kind::exact, class_name};
  if (!class_name.empty()) {
    library.analysis.lookups.push_back({Lookup::Kind::type, owner});
  }
  library.analysis.lookups.push_back({Lookup::Kind::field, owner, field_name, "J"});
  return library;
}

/// A library whose code cannot be analyzed, and whose data has the space-separated `strings`.
LibraryValues make_unanalyzed(std::string path, Strings exports, std::string_view strings) {
  const std::array sections{Bytes::of(replaced(strings, ' ', '\0') + '\0')};
  return {.path = std::move(path),
          .exports = std::move(exports),
          .target = "linux-x86",
          .analysis = {.string_pool = StringPool{sections}}};
}

TEST_CASE("two libraries are the same only if their natives or strings agree") {
  const Strings f{"Java_a_A_f"};
  const Strings fg{"Java_a_A_f", "Java_a_A_g"};
  const std::vector<ProjectCase> cases{
      {"same name and class", {{"a.jar!/libx.so", f}, {"b.jar!/x.dll", {"Java_a_A_g"}}}, "same"},
      {"same name only", {{"a.jar!/libx.so", f}, {"b.jar!/libx.so", {"Java_b_B_f"}}}, "different"},
      {"decorated exports", {{"a.jar!/libx.so", f}, {"b.jar!/y.dll", {"_Java_a_A_f@8"}}}, "same"},
      {"half of the natives", {{"a.jar!/libx.so", f}, {"b.jar!/liby.so", fg}}, "different"},
      {"most natives, but an additional class",
       {{"a.jar!/libx.so", {"Java_a_A_f", "Java_a_A_g", "Java_b_B_f"}}, {"a.jar!/liby.so", fg}},
       "different"},
      {"no exports, same class name",
       {make_unanalyzed("a.jar!/libx.so", {}, "a/A"),
        make_analyzed("b.jar!/libx.so", {}, "a/A", "p")},
       "same"},
      {"no exports, same class name, different file name",
       {make_unanalyzed("a.jar!/libx.so", {}, "a/A"),
        make_analyzed("a.jar!/liby.so", {}, "a/A", "p")},
       "different"},
      {"no exports, different class name",
       {make_unanalyzed("a.jar!/1/libx.so", {}, "b/B p"),
        make_analyzed("a.jar!/libx.so", {}, "a/A", "p")},
       "different"},
      {"no class names, same member name",
       {make_unanalyzed("a.jar!/libx.so", {}, "p"), make_analyzed("b.jar!/libx.so", {}, "", "p")},
       "same"},
      {"no evidence, same archive",
       {make_unanalyzed("a.jar!/1/libx.so", {}, "q"), make_analyzed("a.jar!/libx.so", {}, "", "p")},
       "same"},
      {"no evidence, different archives",
       {make_unanalyzed("a.jar!/libx.so", {}, "q"), make_analyzed("b.jar!/libx.so", {}, "", "p")},
       "different"},
  };
  for (const auto& [title, libraries, expected] : cases) {
    const TestProject test{libraries};
    CAPTURE(title);
    CHECK(is_same_library(identify_by_exports(test.get_library(0)),
                          identify_by_exports(test.get_library(1))) == (expected == "same"));
  }
}

TEST_CASE("a library takes from its best fallback the lookups whose strings it has") {
  const Strings f{"Java_a_A_f"};
  const LibraryValues library = make_unanalyzed("m.jar!/x86/libx.so", f, "a/A p q J");
  LibraryValues for_windows = make_analyzed("m.jar!/a/x.dll", f, "a/A", "p");
  for_windows.target = "windows-x86_64";
  const std::vector<ProjectCase> cases{
      {"same name", {library, make_analyzed("a.jar!/libx.so", f, "a/A", "p")}, "a/A a/A.p"},
      {"same natives", {library, make_analyzed("a.jar!/liby.so", f, "a/A", "p")}, "a/A a/A.p"},
      {"absent member name", {library, make_analyzed("a.jar!/libx.so", f, "a/A", "r")}, "a/A"},
      {"absent class name", {library, make_analyzed("a.jar!/libx.so", f, "b/B", "p")}, ""},
      {"unrelated library of the same name",
       {library, make_analyzed("a.jar!/libx.so", {"Java_b_B_f"}, "a/A", "p")},
       "no fallback"},
      {"the same archive is preferred",
       {library, make_analyzed("a.jar!/libx.so", f, "a/A", "p"),
        make_analyzed("m.jar!/libx.so", f, "a/A", "q")},
       "a/A a/A.q"},
      {"the same OS is preferred",
       {library, for_windows, make_analyzed("m.jar!/b/libx.so", f, "a/A", "q")},
       "a/A a/A.q"},
  };
  for (const auto& [title, libraries, expected] : cases) {
    const TestProject test{libraries};
    const LookupAnalysis& analysis = test.get_project().get_analysis(test.get_library(0));
    Strings names;
    for (const Lookup& lookup : analysis.lookups) {
      names.push_back(lookup.owner.name + (lookup.name.empty() ? "" : "." + lookup.name));
    }
    CAPTURE(title);
    CHECK((analysis.basis == LookupAnalysis::Basis::none ? "no fallback" : joined(names, " ")) ==
          expected);
  }
}

}  // namespace
}  // namespace jnisym::testing
