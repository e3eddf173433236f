#pragma once

#include <cstdint>

#include "inputs/inputs.hpp"
#include "object/file_kind.hpp"

namespace jnisym {

/// What it means that a file is no library that jnisym can read.
enum class NonLibraryRole : std::uint8_t {
  /// It has no library's name, is a linker's input on disk, or is in a bundle of debug symbols.
  build_artifact,
  android_payload,  ///< A program or data, which Android installs only under a library's name.
  foreign_library,  ///< For AIX, z/OS or HP-UX.
  broken_library,   ///< A JVM would be asked to load it, and would fail.
};

/// `kind` is the content of `file`. Every command that reads libraries follows this.
[[nodiscard]] NonLibraryRole classify_non_library(const LibraryFile& file, FileKind kind);

}  // namespace jnisym
