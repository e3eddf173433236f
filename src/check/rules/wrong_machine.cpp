#include "check/loading/libraries.hpp"

namespace jnisym {
namespace {

std::string describe_platform(const Target& target, CLibrary c_library) {
  return c_library == CLibrary::glibc || c_library == CLibrary::musl
             ? formatted("{} with {}", target.name(), to_string(c_library))
             : target.name();
}

Diagnostic describe_path_mismatch(const NativeLibrary& library) {
  // The C library is mentioned only if the CPU does not explain the mismatch.
  const bool has_same_cpu = library.binary.target.cpu == library.target.cpu;
  const CLibrary expected_c_library = has_same_cpu ? library.path.c_library : CLibrary::unknown;
  const std::string expected = describe_platform(library.target, expected_c_library);
  const std::string actual = describe_platform(
      library.binary.target, has_same_cpu ? library.binary.c_library : CLibrary::unknown);
  return attribute_to_library(
      library,
      {.subject = LibrarySubject{library.file->path_in_source},
       .aliases = list_path_aliases(*library.file),
       .message =
           formatted("{} is built for {}, but its path is for {}", library.label, actual, expected),
       .group_key = {library.target.name(), expected_c_library},
       .fix = formatted("put the build for {} there, or move this one to its own platform.",
                        expected)});
}

Diagnostic describe_musl_dependency(const Project& project, const NativeLibrary& library,
                                    const std::string& dependency) {
  return describe_load_failure(
      project, library,
      {.part = after_last(dependency, '/'),
       .problem = formatted("is for glibc, but needs {}, which is built for musl", dependency),
       .fix = std::string{wrong_c_library_fix},
       .loader_message = format_missing_library_error(library, "libc.so")});
}

void check_wrong_machine(const CheckContext& context, DiagnosticSink& sink) {
  const Project& project = context.project;
  for (const NativeLibrary& library : project.get_libraries()) {
    if (library.is_input() && !library.matches_path) {
      sink.report(describe_path_mismatch(library));
    }
  }
  for (const NativeLibrary* library : list_loaded_libraries(project)) {
    for (const Dependency& dependency : project.get_node(*library).dependencies) {
      if (has_musl_mismatch(*library, dependency)) {
        sink.report(describe_musl_dependency(project, *library, dependency.needed->name));
      }
    }
  }
}

}  // namespace

constexpr Rule wrong_machine_rule{
    .id = "wrong-machine",
    .summary = "A library's path promises another CPU, OS or C library than the file is for.",
    .phase = FailurePhase::file_selection,
    .check = check_wrong_machine};

}  // namespace jnisym
