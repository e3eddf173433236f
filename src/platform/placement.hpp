#pragma once

#include "inputs/inputs.hpp"
#include "platform/platform_path.hpp"

// A library's platform according to its content, according to its path, and the two combined.

namespace jnisym {

/// The platform that the content of a library specifies.
struct BinaryPlatform {
  Target target;
  CLibrary c_library = CLibrary::unknown;
  ObjectFormat format = ObjectFormat::elf;

  /// Many ELF files do not specify an OS, and `target.os` then defaults to Linux.
  [[nodiscard]] bool has_default_os() const {
    return target.os == Os::linux_ && c_library != CLibrary::glibc;
  }
};

/// Refines the `target` of a file header by the C library in `linkage`, which may be the only
/// evidence of Android, Solaris or a BSD.
[[nodiscard]] BinaryPlatform detect_platform(Target target, ObjectFormat format,
                                             const Linkage& linkage);

/// In an Android package only the ABI directory counts. `source` is null unless `file` is an input.
[[nodiscard]] PathPlatform get_path_platform(const LibraryFile& file, const Source* source);

[[nodiscard]] bool matches_path(const BinaryPlatform& binary, const PathPlatform& path);

/// Whether a library without JNI exports must match `path`. A toolchain has its host's libraries
/// deep below its target's name, and .NET puts assemblies in every platform directory.
[[nodiscard]] bool constrains_all_libraries(const PathPlatform& path);

/// The target that `path` specifies for `file`, with the unspecified parts taken from `binary`.
[[nodiscard]] Target get_path_target(const BinaryPlatform& binary, const PathPlatform& path,
                                     const LibraryFile& file);

/// The outermost app or aar that contains `source`, or null.
[[nodiscard]] const Source* find_android_package(const Source& source, const Inputs& inputs);

}  // namespace jnisym
