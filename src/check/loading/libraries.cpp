#include "check/loading/libraries.hpp"

#include <algorithm>

#include "check/loading/non_libraries.hpp"

namespace jnisym {

LibraryList list_loaded_libraries(const Project& project) {
  LibraryList libraries;
  for (const NativeLibrary& library : project.get_libraries()) {
    // An input for the wrong machine is reported only as that. One without a library's name is
    // probably a program, unless a JVM or another library would load it.
    const bool has_dependents = !project.get_node(library).dependents.empty();
    if (library.is_input() ? library.matches_path && (library.file->has_library_name ||
                                                      library.is_jni_library() || has_dependents)
                           : has_dependents) {
      libraries.push_back(&library);
    }
  }
  return libraries;
}

LibraryList list_project_libraries(const Project& project) {
  LibraryList libraries = list_loaded_libraries(project);
  std::erase_if(libraries, [&](const NativeLibrary* library) {
    return project.get_node(*library).origin != LibraryOrigin::project;
  });
  return libraries;
}

bool is_broken_library(const NonLibrary& file, const Project& project) {
  const NonLibraryRole role = classify_non_library(*file.file, file.kind);
  // A file is no Android payload if another ABI has a JNI library of its name.
  return role == NonLibraryRole::broken_library ||
         (role == NonLibraryRole::android_payload &&
          std::ranges::any_of(project.groups, [&](const LibraryGroup& group) {
            return group.is_jni_library() && group.get_name() == file.file->file_name();
          }));
}

bool has_musl_mismatch(const NativeLibrary& library, const Dependency& dependency) {
  return dependency.resolution != Resolution::system && dependency.library != nullptr &&
         library.c_library == CLibrary::glibc &&
         dependency.library->binary.c_library == CLibrary::musl && dependency.library->matches_path;
}

std::string_view get_group_name(const NativeLibrary& library, const Project& project) {
  return library.is_input() ? project.get_group(library)->get_name() : library.get_file_name();
}

Diagnostic attribute_to_library(const NativeLibrary& library, Diagnostic diagnostic) {
  diagnostic.target = library.target;
  diagnostic.container = library.is_input() ? library.source->path : library.file->path;
  diagnostic.library = library.label;
  return diagnostic;
}

Diagnostic describe_load_failure(const Project& project, const NativeLibrary& library,
                                 LoadFailure failure) {
  const std::string name{library.get_file_name()};
  Diagnostic diagnostic{.subject = LibrarySubject{name, std::string{failure.part}},
                        .target = library.target,
                        .library = library.label,
                        .title = name,
                        .message = formatted("{} {}", name, failure.problem),
                        .group_key = std::move(failure.group_key),
                        .group_message = std::move(failure.group_message),
                        .fix = failure.fix + '.'};
  if (!failure.loader_message.empty()) {
    diagnostic.details.push_back({"the loader says", std::move(failure.loader_message)});
  }
  const LibraryList roots =
      library.is_input() ? LibraryList{&library} : project.graph.get_transitive_dependents(library);
  if (const auto root = std::ranges::find_if(roots, &NativeLibrary::is_input);
      root != roots.end()) {
    const NativeLibrary& input = **root;
    diagnostic.container = input.source->path;
    if (std::ranges::any_of(project.get_group(input)->libraries, [&](const NativeLibrary* other) {
          return other->target == input.target && other->is_musl() != input.is_musl();
        })) {
      diagnostic.c_library = input.get_musl_or_glibc();
    }
  }
  return diagnostic;
}

std::string format_undefined_symbol_error(const NativeLibrary& library, const Import& import) {
  const std::string_view file = library.get_file_name();
  switch (get_base_system(library)) {
    case BaseSystem::android:
      return formatted(R"(dlopen failed: cannot locate symbol "{}" referenced by "{}")",
                       import.name, file);
    case BaseSystem::musl:
      return formatted("Error relocating {}: {}: symbol not found", file, import.name);
    case BaseSystem::apple:
      return formatted("Symbol not found: {}", import.name);
    case BaseSystem::windows:
      return formatted("{}: The specified procedure could not be found", file);
    default:
      return formatted("{}{}: undefined symbol: {}{}{}",
                       import.is_lazy ? "symbol lookup error: " : "", file, import.name,
                       import.version.empty() ? "" : ", version ", import.version);
  }
}

std::string format_missing_library_error(const NativeLibrary& library,
                                         std::string_view dependency) {
  switch (get_base_system(library)) {
    case BaseSystem::android:
      return formatted(R"(dlopen failed: library "{}" not found)", dependency);
    case BaseSystem::musl:
      return formatted("Error loading shared library {}: No such file or directory", dependency);
    case BaseSystem::apple:
      return consume(dependency, "$ORIGIN")
                 ? formatted("Library not loaded: @loader_path{}", dependency)
                 : formatted("Library not loaded: {}", dependency);
    case BaseSystem::windows:
      return formatted("{}: Can't find dependent libraries", library.get_file_name());
    default:
      return formatted("{}: cannot open shared object file: No such file or directory", dependency);
  }
}

std::string format_missing_version_error(const NativeLibrary& library, std::string_view dependency,
                                         std::string_view version) {
  return formatted("{}: version `{}' not found (required by {})", dependency, version,
                   library.get_file_name());
}

}  // namespace jnisym
