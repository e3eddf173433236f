#include "cli/io/libraries.hpp"

#include <ranges>

#include "check/loading/non_libraries.hpp"
#include "cli/io/progress.hpp"

namespace jnisym::cli {

std::vector<LoadedFile> load_all_files(const Inputs& inputs, const LoadOptions& options) {
  std::vector<const LibraryFile*> files;
  files.reserve(inputs.library_files.size());
  for (const LibraryFile& file : inputs.library_files) {
    files.push_back(&file);
  }
  return load_library_files(files, inputs, options, Progress{"libraries"}.report());
}

void throw_no_library(const std::optional<Target>& target) {
  throw InputError{
      {}, "the inputs have no shared library{}", target ? " for " + target->name() : ""};
}

AnalyzedLibraries analyze_libraries(const Inputs& inputs, const std::optional<Target>& target,
                                    const LoadOptions& options, Console& console) {
  AnalyzedLibraries result;
  for (auto& [file, label, libraries, failure] : load_all_files(inputs, options)) {
    result.libraries.append_range(libraries | std::views::as_rvalue);
    if (!failure) {
      continue;
    }
    const NonLibraryRole role = failure->other_kind
                                    ? classify_non_library(*file, *failure->other_kind)
                                    : NonLibraryRole::broken_library;
    if (role == NonLibraryRole::broken_library) {
      console.fail(result.errors.emplace_back(failure->error));
    } else if (role == NonLibraryRole::foreign_library) {
      console.tell(MessageLevel::warning, failure->error.describe() + ", so it is left out");
    }
  }
  result.fallbacks = find_fallback_analyses(result.libraries);
  for (const NativeLibrary& library : result.libraries) {
    if (target && !library.is_packaged_for(*target)) {
      continue;
    }
    result.selected.push_back(&library);
    if (const auto& incomplete = result.fallbacks.get_analysis(library).incomplete;
        !incomplete.empty()) {
      console.tell(
          MessageLevel::warning,
          formatted("{}: analysis incomplete in {}, so lookups may be missing: {}", library.label,
                    counted(incomplete.size(), "function"), describe_limit(incomplete.front())));
    }
  }
  if (result.selected.empty() && result.errors.empty() && inputs.errors.empty()) {
    throw_no_library(target);
  }
  return result;
}

}  // namespace jnisym::cli
