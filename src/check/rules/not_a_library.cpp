#include "check/loading/libraries.hpp"

namespace jnisym {
namespace {

void check_not_a_library(const CheckContext& context, DiagnosticSink& sink) {
  for (const NonLibrary& file : context.project.non_libraries) {
    if (!is_broken_library(file, context.project)) {
      continue;
    }
    const bool is_lfs_pointer = file.kind == FileKind::git_lfs_pointer;
    sink.report(
        {.subject = LibrarySubject{file.file->path_in_source},
         .target = file.path.os && file.path.cpu
                       ? std::optional{Target{*file.path.os, *file.path.cpu}}
                       : std::nullopt,
         .container = file.source->path,
         .library = file.label,
         .aliases = list_path_aliases(*file.file),
         .message =
             formatted("{} is {}, not a shared library", file.label, description_of(file.kind)),
         .group_key = {is_lfs_pointer},
         .fix = is_lfs_pointer ? "run 'git lfs pull' before packaging."
                               : "package the linked shared library there; copy the file itself, "
                                 "not a link to it."});
  }
}

}  // namespace

constexpr Rule not_a_library_rule{
    .id = "not-a-library",
    .summary = "Where a library belongs, there is a file that no loader takes.",
    .phase = FailurePhase::file_selection,
    .check = check_not_a_library};

}  // namespace jnisym
