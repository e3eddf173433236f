#pragma once

#include "project/dependencies/dependency_graph.hpp"
#include "project/tables/registrations.hpp"

namespace jnisym {

/// One library, built for different targets and C libraries. A program loads only one member, so
/// each must be complete.
struct LibraryGroup {
  LibraryList libraries{};  ///< Sorted by path.
  ClassNameSet classes{};   ///< Those that it has exports or tables for, whether inputs or not.
  ClassNameSet packages{};  ///< Of `classes`: "com/ex/".
  std::set<Target> targets{};
  bool is_argument = false;  ///< One of `libraries` is a command-line argument.

  [[nodiscard]] std::string_view get_name() const { return libraries.front()->get_file_name(); }
  [[nodiscard]] const std::string& get_stem() const { return libraries.front()->path.stem; }
  [[nodiscard]] bool is_jni_library() const {
    return !classes.empty() || std::ranges::any_of(libraries, &NativeLibrary::is_jni_library);
  }
};

/// The source of each class that has natives, by class name.
using ClassSources = std::map<std::string_view, const Source*>;

/// Partitions the input libraries of `graph`. The groups are ordered by their first library.
[[nodiscard]] std::vector<LibraryGroup> group_libraries(
    const DependencyGraph& graph, const LibraryMap<Registrations>& registrations,
    const ClassSources& class_sources);

/// Maps each library of `groups` to its group.
[[nodiscard]] LibraryMap<const LibraryGroup*> index_groups(std::span<const LibraryGroup> groups);

}  // namespace jnisym
