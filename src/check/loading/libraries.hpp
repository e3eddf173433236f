#pragma once

#include <string>
#include <string_view>

#include "check/context.hpp"
#include "check/fixes/fixes.hpp"
#include "platform/systems/base_system.hpp"

// What the rules about loading a library share.

namespace jnisym {

/// The libraries that a JVM would load, including the dependencies that are not inputs.
[[nodiscard]] LibraryList list_loaded_libraries(const Project& project);
/// Those without the libraries of the sysroot and of -L, whose faults are not the project's.
[[nodiscard]] LibraryList list_project_libraries(const Project& project);

/// Whether a JVM would be asked to load `file`. If not, it is skipped with a note.
[[nodiscard]] bool is_broken_library(const NonLibrary& file, const Project& project);

/// Whether `library` is for glibc and `dependency` for musl. The reverse often works, since musl
/// accepts glibc's library names, so there the imports decide.
[[nodiscard]] bool has_musl_mismatch(const NativeLibrary& library, const Dependency& dependency);

[[nodiscard]] inline BaseSystem get_base_system(const NativeLibrary& library) {
  return get_base_system(library.target, library.c_library);
}

/// A library's subject is its path in its own container, which no outer archive changes. A
/// suppression may also use these names.
[[nodiscard]] inline std::vector<std::string> list_path_aliases(const LibraryFile& file) {
  return {file.inner_path, file.path, std::string{file.file_name()}};
}

/// The same for all libraries of a group, so that their diagnostics are grouped.
[[nodiscard]] std::string_view get_group_name(const NativeLibrary& library, const Project& project);

/// Returns `diagnostic` with the target, container and label of `library`. A library that is not
/// an input is its own container.
[[nodiscard]] Diagnostic attribute_to_library(const NativeLibrary& library, Diagnostic diagnostic);

/// Why `library` fails to load.
struct LoadFailure {
  std::string_view part;  ///< See LibrarySubject.
  std::string problem;    ///< Follows the library's file name in the message.
  std::string fix;        ///< Without a full stop.
  std::string loader_message{};
  GroupKey group_key{};
  std::string group_message{};
};

/// The diagnostic is in the container of the input that loads `library`.
[[nodiscard]] Diagnostic describe_load_failure(const Project& project, const NativeLibrary& library,
                                               LoadFailure failure);

// What the dynamic loader prints if `library` fails to load.
[[nodiscard]] std::string format_undefined_symbol_error(const NativeLibrary& library,
                                                        const Import& import);
[[nodiscard]] std::string format_missing_library_error(const NativeLibrary& library,
                                                       std::string_view dependency);
/// Only glibc's loader has this message.
[[nodiscard]] std::string format_missing_version_error(const NativeLibrary& library,
                                                       std::string_view dependency,
                                                       std::string_view version);

}  // namespace jnisym
