#pragma once

#include "project/native_classes.hpp"

namespace jnisym {

/// A file that has a library's name and other content.
struct NonLibrary {
  const LibraryFile* file;
  const Source* source;
  std::string label;
  PathPlatform path;
  FileKind kind;
};

/// A platform directory in which a program would look for a member of `group`, and find none.
struct MissingLibrary {
  const LibraryGroup* group;
  const Source* source;
  std::string directory;         ///< Relative to `source`: "lib/x86/".
  std::optional<Target> target;  ///< Empty if `directory` does not specify the CPU.
  bool is_musl = false;
};

/// Searches the Android ABI directories, and the platform directories next to those of each group.
[[nodiscard]] std::vector<MissingLibrary> find_missing_libraries(
    std::span<const LibraryGroup> groups, std::span<const NonLibrary> non_libraries,
    std::span<const NativeClass> classes, const Inputs& inputs);

/// Whether nothing would load `group` on `os`: its name specifies another OS, or each of its
/// `classes` is for another OS or has another library on `os`.
[[nodiscard]] bool is_unused_on(const LibraryGroup& group, Os os,
                                std::span<const NativeClass> classes);

}  // namespace jnisym
