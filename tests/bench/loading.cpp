// usage: loading LIBRARY
// Prints the seconds that the loading rules take on a library: opening it, reading its load
// requirements, resolving its dependencies and checking it.

#include <chrono>

#include "check/loading/version_requirements.hpp"
#include "support/system/os.hpp"

int main(int argc, char** argv) try {
  using namespace jnisym;
  const std::vector<std::string> paths{argv + 1, argv + argc};
  const Inputs inputs = read_inputs(paths, {.libraries = true});
  const ClassIndex classes{inputs};
  const Project project = load_project(inputs, classes, {}, find_similar_symbols);
  std::deque<NativeLibrary> libraries{project.get_libraries().front()};

  const auto start = std::chrono::steady_clock::now();
  NativeLibrary& library = libraries.front();
  const ObjectFile object = library.open();
  library.linkage = object.linkage();
  library.imports = object.imports();
  library.properties = object.load_properties();
  static_cast<void>(
      resolve_dependencies(std::move(libraries), inputs, {.load_requirements = true}, {}));
  const CheckOptions options;
  const CheckContext context{project, options};
  std::vector<Diagnostic> diagnostics;
  for (const RuleId rule : list_rules()) {
    if (get_rule(rule).phase == FailurePhase::loading) {
      run_rule(rule, context, diagnostics);
    }
  }
  const bool is_loadable = diagnostics.empty() && !compute_minimum_versions(project).empty();
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  os::File::standard_output().write(formatted("{}\n", taken.count()));
  return is_loadable ? 0 : 1;
} catch (const std::exception&) {
  return 1;
}
