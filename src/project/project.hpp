#pragma once

#include "project/fallback_libraries.hpp"
#include "project/missing_libraries.hpp"

namespace jnisym {

/// All that a check reads. Each member is the result of one function of the members before it.
/// Borrows `inputs` and `classes`. The members point at each other, so it cannot be copied.
struct Project {
  const Inputs& inputs;
  const ClassIndex& classes;
  NativeIndex natives;
  DependencyGraph graph{};  ///< Owns the libraries.
  FallbackAnalyses fallbacks{};
  LibraryMap<Registrations> registrations{};
  std::vector<LibraryGroup> groups{};
  LibraryMap<const LibraryGroup*> groups_by_library{};
  std::vector<NativeClass> native_classes{};  ///< Sorted by name.
  std::vector<NonLibrary> non_libraries{};
  std::vector<MissingLibrary> missing_libraries{};
  bool has_excluded_library = false;
  std::vector<Error> errors{};  ///< If there are any, a report would be misleading.
  std::vector<std::string> warnings{};

  /// The inputs, sorted by path, and then the libraries that were found as their dependencies.
  [[nodiscard]] const std::deque<NativeLibrary>& get_libraries() const { return graph.libraries; }
  [[nodiscard]] const DependencyNode& get_node(const NativeLibrary& library) const {
    return graph.get_node(library);
  }
  /// The analysis of the code of `library`, or else what its fallback library supplies.
  [[nodiscard]] const LookupAnalysis& get_analysis(const NativeLibrary& library) const {
    return fallbacks.get_analysis(library);
  }
  [[nodiscard]] const Registrations& get_registrations(const NativeLibrary& library) const {
    return registrations.at(&library);
  }
  /// Null unless `library` is an input.
  [[nodiscard]] const LibraryGroup* get_group(const NativeLibrary& library) const {
    return library.is_input() ? groups_by_library.at(&library) : nullptr;
  }
  [[nodiscard]] const NativeClass& get_class(const Native& native) const {
    return *find_native_class(native_classes, get_class_name(native));
  }
};

/// Loads the libraries of `inputs` in parallel, and relates them to each other and to the classes.
[[nodiscard]] Project load_project(const Inputs& inputs, const ClassIndex& classes,
                                   const SearchOptions& options,
                                   const SimilarSymbolFinder& find_similar_symbols,
                                   const ProgressReport& progress = {});

}  // namespace jnisym
