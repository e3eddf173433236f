#pragma once

#include "inputs/library_file.hpp"
#include "jni/native_library.hpp"
#include "support/system/task_pool.hpp"

// The one loader of libraries, for every command.

namespace jnisym {

/// Selects the optional members of `NativeLibrary`. The exports and linkage are always read.
struct LoadOptions {
  bool tables = false;
  bool analysis = false;
  bool string_pool = false;
  bool load_requirements = false;
  const StringMatcher* string_matcher = nullptr;
};

struct LoadedFile {
  const LibraryFile* file;
  std::string label;
  std::vector<NativeLibrary> libraries{};  ///< After a failure, the slices that precede it.
  std::optional<LibraryFailure> failure{};
};

/// The result borrows `file` and `source`, which is null unless `file` is an input.
[[nodiscard]] LoadedFile load_library_file(const LibraryFile& file, const Source* source,
                                           const std::string& label, const LoadOptions& options);

/// Loads `files`, which belong to `inputs`, in parallel. The results are in the order of `files`.
[[nodiscard]] std::vector<LoadedFile> load_library_files(std::span<const LibraryFile* const> files,
                                                         const Inputs& inputs,
                                                         const LoadOptions& options,
                                                         const ProgressReport& progress);

}  // namespace jnisym
