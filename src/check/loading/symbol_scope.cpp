#include "check/loading/symbol_scope.hpp"

#include <algorithm>

#include "support/find_values.hpp"
#include "support/system/task_pool.hpp"

namespace jnisym {

ExportIndex::ExportIndex(LibrarySpan importers, const Project& project) : project_{&project} {
  for (const NativeLibrary* importer : importers) {
    for (const Import& import : importer->imports) {
      imported_names_.insert(import.name);
    }
  }
  std::vector<TaskPool::Task> tasks;
  for (const NativeLibrary& library : project.get_libraries()) {
    if (!project.get_node(library).dependents.empty()) {
      tasks.emplace_back([&, exports = &exports_[&library]] { *exports = read_exports(library); });
    }
  }
  if (!tasks.empty()) {
    TaskPool pool;
    pool.add(std::move(tasks));
    pool.run();
  }
}

ExportIndex::Exports ExportIndex::read_exports(const NativeLibrary& provider) const {
  const ObjectFile object = provider.open();
  Exports exports;
  for (Symbol& symbol :
       object.exports([&](std::string_view name) { return imported_names_.contains(name); })) {
    exports[std::move(symbol.name)].push_back(std::move(symbol.version));
  }
  for (const NativeLibrary* dependent : project_->get_node(provider).dependents) {
    for (const Import& import : dependent->imports) {
      std::string_view ordinal = import.name;
      if (consume(ordinal, "#") && object.exports_ordinal(parse_digits(ordinal, 10).value_or(0))) {
        exports[import.name] = {""};
      }
    }
  }
  return exports;
}

bool ExportIndex::defines_import(const NativeLibrary& provider, const Import& import) {
  const auto [entry, is_new] = exports_.try_emplace(&provider);
  if (is_new) {
    entry->second = read_exports(provider);
  }
  return std::ranges::any_of(find_values(entry->second, import.name), [&](const auto& version) {
    return import.version.empty() || version.empty() || version == import.version;
  });
}

SymbolScope compute_symbol_scope(LibraryList roots, EdgeFilter filter, const Project& project) {
  std::unordered_set visited(std::from_range, roots);
  SymbolScope scope{std::move(roots)};
  for (std::size_t index = 0; index < scope.libraries.size(); ++index) {
    for (const Dependency& dependency : project.get_node(*scope.libraries[index]).dependencies) {
      if (filter == EdgeFilter::reexports && !dependency.needed->is_reexported) {
        continue;
      }
      if (dependency.resolution == Resolution::system && dependency.library == nullptr) {
        scope.system_libraries.insert(dependency.needed->name);
      } else if (dependency.library == nullptr || !dependency.library->matches_path) {
        scope.has_missing_library = true;
      } else if (visited.insert(dependency.library).second) {
        scope.libraries.push_back(dependency.library);
      }
    }
  }
  return scope;
}

}  // namespace jnisym
