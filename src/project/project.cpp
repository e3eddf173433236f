#include "project/project.hpp"

#include "inputs/class_filter.hpp"
#include "support/system/os.hpp"

namespace jnisym {
namespace {

/// Sorts `files` by path, and removes those that were named twice or through links such as libx.so
/// and libx.so.1. An argument takes precedence over its duplicates.
std::vector<const LibraryFile*> remove_duplicate_files(std::vector<const LibraryFile*> files) {
  std::ranges::stable_sort(files, {}, [](const LibraryFile* file) {
    return std::pair<bool, const std::string&>{!file->is_argument, file->path};
  });
  std::set<std::pair<os::FileId, std::string_view>> keys;
  std::erase_if(files, [&](const LibraryFile* file) {
    const auto status = file->is_in_archive ? std::nullopt : os::find(file->path);
    return !(status ? keys.emplace(status->id, "") : keys.emplace(os::FileId{}, file->path)).second;
  });
  std::ranges::stable_sort(files, {}, &LibraryFile::path);
  return files;
}

struct InputLibraries {
  std::deque<NativeLibrary> libraries;
  std::vector<NonLibrary> non_libraries;
  bool has_excluded_library = false;
  std::vector<Error> errors;
  std::vector<std::string> warnings;
};

InputLibraries load_input_libraries(const Inputs& inputs, const LoadOptions& load_options,
                                    const SearchOptions& options, const ProgressReport& progress) {
  InputLibraries result;
  std::vector<const LibraryFile*> files;
  for (const LibraryFile& file : inputs.library_files) {
    if (options.is_excluded(file.path) || options.is_excluded(inputs.source(file.source).path)) {
      result.has_excluded_library = true;
    } else if (file.is_argument || !is_backup_file(file.file_name())) {
      files.push_back(&file);
    }
  }
  for (auto& [file, label, libraries, failure] : load_library_files(
           remove_duplicate_files(std::move(files)), inputs, load_options, progress)) {
    if (failure && !failure->other_kind) {
      result.errors.push_back(failure->error);
      continue;
    }
    // Object files and executables without a library's name are normal in a build directory.
    if (failure && file->has_library_name) {
      const Source* const source = &inputs.source(file->source);
      result.non_libraries.push_back(
          {file, source, label, get_path_platform(*file, source), *failure->other_kind});
    }
    for (NativeLibrary& library : libraries) {
      if (library.table_error) {
        result.warnings.push_back(library.table_error->describe());
      }
      result.libraries.push_back(std::move(library));
    }
  }
  return result;
}

LibraryMap<Registrations> resolve_registrations(const DependencyGraph& graph,
                                                const FallbackAnalyses& fallbacks,
                                                TableMatcher matcher) {
  LibraryMap<Registrations> registrations;
  for (const NativeLibrary& library : graph.libraries) {
    registrations[&library] = matcher.match_tables(
        {library, fallbacks.get_analysis(library), !graph.get_node(library).dependents.empty()});
  }
  return merge_fallback_registrations(std::move(registrations), graph.libraries, fallbacks);
}

}  // namespace

Project load_project(const Inputs& inputs, const ClassIndex& classes, const SearchOptions& options,
                     const SimilarSymbolFinder& find_similar_symbols,
                     const ProgressReport& progress) {
  NativeIndex natives{ClassFilter{{}}.select(inputs)};
  const StringMatcher matcher{natives, classes};
  const LoadOptions load_options{
      .tables = true, .analysis = true, .load_requirements = true, .string_matcher = &matcher};
  InputLibraries loaded = load_input_libraries(inputs, load_options, options, progress);
  auto graph = resolve_dependencies(std::move(loaded.libraries), inputs, load_options, options);
  loaded.errors.append_range(graph.errors);

  auto fallbacks = find_fallback_analyses(graph.libraries);
  auto registrations = resolve_registrations(graph, fallbacks, {natives, classes});
  const ClassSources class_sources = find_class_sources(inputs);
  auto groups = group_libraries(graph, registrations, class_sources);
  auto groups_by_library = index_groups(groups);
  auto native_classes = resolve_native_classes(
      {inputs, natives, class_sources, graph, registrations, groups, find_similar_symbols});
  auto missing = find_missing_libraries(groups, loaded.non_libraries, native_classes, inputs);
  // Moving these containers keeps the addresses of their elements.
  return {inputs,
          classes,
          std::move(natives),
          std::move(graph),
          std::move(fallbacks),
          std::move(registrations),
          std::move(groups),
          std::move(groups_by_library),
          std::move(native_classes),
          std::move(loaded.non_libraries),
          std::move(missing),
          loaded.has_excluded_library,
          std::move(loaded.errors),
          std::move(loaded.warnings)};
}

}  // namespace jnisym
