#pragma once

#include "cli/io/console.hpp"
#include "jni/library_loader.hpp"
#include "project/fallback_libraries.hpp"

// What `exports`, `lookups` and `keep-rules` have in common.

namespace jnisym::cli {

/// Loads all library files of `inputs` in parallel, showing progress on a terminal.
[[nodiscard]] std::vector<LoadedFile> load_all_files(const Inputs& inputs,
                                                     const LoadOptions& options);

/// Throws the InputError for inputs that have no library for `target`.
[[noreturn]] void throw_no_library(const std::optional<Target>& target);

struct AnalyzedLibraries {
  std::deque<NativeLibrary> libraries;
  FallbackAnalyses fallbacks;
  LibraryList selected;       ///< Those of `libraries` that are for the requested target.
  std::vector<Error> errors;  ///< Already reported.
};

/// Loads the libraries of `inputs` with `options`, and warns of incomplete analyses. Throws
/// InputError if there is no library for `target`.
[[nodiscard]] AnalyzedLibraries analyze_libraries(const Inputs& inputs,
                                                  const std::optional<Target>& target,
                                                  const LoadOptions& options, Console& console);

}  // namespace jnisym::cli
