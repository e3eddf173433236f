#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "object/object_file.hpp"
#include "platform/c_library.hpp"
#include "symbol/target.hpp"

namespace jnisym {

/// The platform that the directories and the name of a file specify. Each part is optional.
struct PathPlatform {
  std::optional<Os> os{};
  std::optional<Cpu> cpu{};
  std::optional<unsigned> bits{};  ///< 32 or 64, from "linux32" or "libx64.so".
  CLibrary c_library = CLibrary::unknown;
  std::optional<ObjectFormat> format{};  ///< From ".dll" or ".dylib". ".so" is used for all.
  bool is_foreign_os = false;            ///< AIX, z/OS or HP-UX, whose formats are unsupported.

  /// The directories, with '*' for each that specifies a platform: "native/*/*/".
  std::string directory_pattern{};
  /// The file name without "lib", platform, version and extension: "zstd-jni".
  std::string stem{};

  [[nodiscard]] bool has_platform_directory() const { return directory_pattern.contains('*'); }
  /// Whether a file with code for `binary_cpu` matches the path.
  [[nodiscard]] bool accepts_cpu(const Cpu& binary_cpu) const;
};

/// `path` is relative to an archive or directory: "native/Linux-Musl/amd64/libx-1.2.so". A trailing
/// slash denotes a directory.
[[nodiscard]] PathPlatform parse_platform_path(std::string_view path);

/// Whether `file_name` is a copy that nothing loads, such as "libx.so.bak".
[[nodiscard]] bool is_backup_file(std::string_view file_name);

/// The file name in `path`, with the platform directories directly above it. The other directories
/// of a standalone file are irrelevant to its platform.
[[nodiscard]] std::string_view get_platform_suffix(std::string_view path);

/// `file_name` with '*' for its version, as in "libzstd-jni-*.so", or "" if it has no version.
[[nodiscard]] std::string mask_version(std::string_view file_name);

}  // namespace jnisym
