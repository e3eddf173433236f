#include "project_builder.hpp"

namespace jnisym::testing {
namespace {

TEST_CASE("a dependency is resolved as the dynamic loader would resolve it") {
  const auto [needed, search_path, path, target, expected] =
      GENERATE(table<std::string, std::string, std::string, std::string, Resolution>({
          {"libc.so.6", "", "a.jar!/libd.so", "linux-x86_64", Resolution::system},
          {"libjvm.so", "", "a.jar!/libd.so", "linux-x86_64", Resolution::system},
          {"libd.so", "$ORIGIN", "a.jar!/libd.so", "linux-x86_64", Resolution::found},
          {"libd.so", "$ORIGIN/x/../d", "a.jar!/d/libd.so", "linux-x86_64", Resolution::found},
          {"libd.so", "", "a.jar!/libd.so", "linux-x86_64", Resolution::adjacent},
          {"libd.so", "d", "a.jar!/d/libd.so", "linux-x86_64", Resolution::elsewhere},
          {"libd.so", "$ORIGIN", "b.jar!/libd.so", "linux-x86_64", Resolution::elsewhere},
          {"libd.so", "$ORIGIN", "a.jar!/libd.so", "linux-aarch64", Resolution::missing},
          {"libe.so", "$ORIGIN", "a.jar!/libd.so", "linux-x86_64", Resolution::missing},
      }));
  CAPTURE(needed, search_path, path, target);
  const TestProject test{
      {{"a.jar!/libx.so", {}, {needed}, search_path}, {.path = path, .target = target}}};
  const DependencyGraph& graph = test.get_project().graph;
  const Dependency& dependency = graph.get_node(test.get_library(0)).dependencies.at(0);
  const bool is_packaged = expected != Resolution::system && expected != Resolution::missing;
  CHECK(dependency.resolution == expected);
  CHECK(dependency.needed->name == needed);
  CHECK(dependency.library == (is_packaged ? &test.get_library(1) : nullptr));
  CHECK(graph.get_unresolved_names(test.get_library(0)) ==
        (expected == Resolution::missing ? Strings{needed} : Strings{}));
}

TEST_CASE("a dependency inherits DT_RPATH, but not DT_RUNPATH") {
  const bool has_rpath = GENERATE(false, true);
  const TestProject test{{{"a.jar!/d/liba.so", {}, {"libb.so"}, "", true},
                          {"a.jar!/d/libb.so"},
                          {"a.jar!/libx.so", {}, {"liba.so"}, "$ORIGIN/d", has_rpath}}};
  CHECK(test.get_project().get_node(test.get_library(0)).dependencies.at(0).resolution ==
        (has_rpath ? Resolution::found : Resolution::adjacent));
}

TEST_CASE("the graph is traversed breadth-first in both directions") {
  // The load order of the first library, and the transitive dependents of the last.
  const std::vector<ProjectCase> cases{
      {"diamond",
       {{"a.jar!/lib0.so", {}, {"lib2.so", "lib1.so"}},
        {"a.jar!/lib1.so", {}, {"lib3.so"}},
        {"a.jar!/lib2.so", {}, {"lib3.so"}},
        {"a.jar!/lib3.so"}},
       "0213 120"},
      {"cycle", {{"a.jar!/lib0.so", {}, {"lib1.so"}}, {"a.jar!/lib1.so", {}, {"lib0.so"}}}, "01 0"},
      {"Windows does not search dependencies for natives",
       {{.path = "a.jar!/x.dll", .needed = {"Y.DLL"}, .target = "windows-x86_64"},
        {.path = "a.jar!/y.dll", .target = "windows-x86_64"}},
       "0 0"},
  };
  for (const auto& [title, libraries, expected] : cases) {
    const TestProject test{libraries};
    const DependencyGraph& graph = test.get_project().graph;
    CAPTURE(title);
    CHECK(test.format_indexes(graph.get_load_order(graph.libraries.front())) + " " +
              test.format_indexes(graph.get_transitive_dependents(graph.libraries.back())) ==
          expected);
  }
}

}  // namespace
}  // namespace jnisym::testing
