#pragma once

#include <set>
#include <string_view>
#include <unordered_set>

#include "project/project.hpp"

namespace jnisym {

/// Finds the libraries that define an import. It reads a library's exports on first use, and keeps
/// only those that are imported.
class ExportIndex {
public:
  /// Only the imports of `importers` may be queried. Reads every library that has dependents, in
  /// parallel. Borrows both arguments.
  ExportIndex(LibrarySpan importers, const Project& project);

  [[nodiscard]] bool defines_import(const NativeLibrary& provider, const Import& import);

private:
  /// The versions of each symbol; "" for a definition without one.
  using Exports = StringMap<std::vector<std::string>>;

  [[nodiscard]] Exports read_exports(const NativeLibrary& provider) const;

  const Project* project_;
  std::unordered_set<std::string_view> imported_names_;
  LibraryMap<Exports> exports_;
};

/// The libraries in which the dynamic loader searches for the imports of some root libraries.
struct SymbolScope {
  LibraryList libraries{};
  std::set<std::string_view> system_libraries{};  ///< Those that are known only by name.
  bool has_missing_library = false;               ///< It could define anything.
};

enum class EdgeFilter : bool { all_dependencies, reexports };

[[nodiscard]] SymbolScope compute_symbol_scope(LibraryList roots, EdgeFilter filter,
                                               const Project& project);

}  // namespace jnisym
