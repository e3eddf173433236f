#include "jni/library_loader.hpp"

#include <algorithm>

#include "inputs/labels.hpp"
#include "support/sorting.hpp"
#include "symbol/decoration.hpp"
#include "symbol/hooks.hpp"

namespace jnisym {
namespace {

/// Also true for symbols that are misspelled or have C++ linkage, which are near misses.
bool may_concern_jni(std::string_view symbol) {
  const std::string_view prefix = symbol.substr(0, 6);
  return symbol.contains("Java") || prefix.contains("ava") || prefix.contains("AVA") ||
         ((symbol.contains("JNI_On") || prefix.contains("Agent")) &&
          (find_hook(symbol) || symbol.contains("JNI_OnLoad")));
}

void add_exports(std::span<const Symbol> symbols, NativeLibrary& library) {
  for (const Symbol& symbol : symbols) {
    if (!symbol.forwarded_to.empty()) {
      library.forwarders.push_back(parse_forwarder(symbol));
    }
    if (symbol.is_default_version) {
      (symbol.is_function ? library.exports : library.exported_variables).push_back(symbol.name);
    }
  }
  sort_and_drop_repeats(library.exports);
  sort_and_drop_repeats(library.exported_variables);
  library.framework = identify_framework(library.exports);
}

void add_load_requirements(const ObjectFile& object, NativeLibrary& library) {
  library.imports = object.imports();
  library.properties = object.load_properties();
  object.for_each_defined_symbol([&](const DefinedSymbol& symbol) {
    if (may_concern_jni(symbol.name) && !library.has_export(symbol.name) &&
        !std::ranges::binary_search(library.exported_variables, symbol.name)) {
      library.hidden_symbols.emplace_back(symbol.name);
    }
  });
  sort_and_drop_repeats(library.hidden_symbols);
}

/// Damaged relocations do not affect the exports, so they are fatal only to an analysis.
void add_tables(const ObjectFile& object, const LoadOptions& options, NativeLibrary& library) {
  try {
    library.tables = find_tables(object);
    if (const auto& reason = object.image().pointers_unread) {
      library.table_error = InputError{{},
                                       "{}: cannot read its RegisterNatives tables, because {}",
                                       object.source().name(),
                                       *reason};
    }
  } catch (const Error& error) {
    if (options.analysis) {
      throw;
    }
    library.table_error = error;
  }
}

void add_matches(const ObjectFile& object, const StringMatcher& matcher, NativeLibrary& library) {
  for (const std::string& symbol : library.exports) {
    library.natives_by_export.push_back(
        matcher.get_natives().find_by_jni_name(undecorated(symbol)));
  }
  library.is_rust = library.is_jni_library() &&
                    object.image().strings_hold_any({"/library/core/src/", "jni/std/src/"});
  if (library.may_have_tables()) {
    library.strings = matcher.match_strings(object, library.get_file_name());
  }
}

NativeLibrary load_slice(const ObjectFile& object, const LibraryFile& file, const Source* source,
                         const std::string& label, const LoadOptions& options) {
  const std::vector<Symbol> symbols = object.exports(may_concern_jni);
  Linkage linkage = object.linkage();
  const BinaryPlatform binary = detect_platform(object.target(), object.format(), linkage);
  NativeLibrary library{.file = &file,
                        .source = source,
                        .label = label,
                        .path = get_path_platform(file, source),
                        .binary = binary,
                        .target = binary.target,
                        .c_library = binary.c_library,
                        .slice_offset = object.slice_offset(),
                        .linkage = std::move(linkage)};
  add_exports(symbols, library);
  if (options.load_requirements) {
    add_load_requirements(object, library);
  }
  if (options.tables) {
    add_tables(object, options, library);
  }
  if (options.analysis && (library.is_input() || library.is_jni_library())) {
    library.analysis = analyze_lookups(object, symbols, file.file_name());
  }
  if (options.string_pool) {
    library.string_pool = StringPool{object};
  }
  if (options.string_matcher != nullptr) {
    add_matches(object, *options.string_matcher, library);
  }
  return library;
}

/// A universal file matches its path if one of its `slices` does.
void apply_path_platform(std::span<NativeLibrary> slices) {
  const auto is_match = [](const NativeLibrary& slice) {
    return matches_path(slice.binary, slice.path);
  };
  const bool has_match = std::ranges::any_of(slices, is_match);
  for (NativeLibrary& slice : slices) {
    slice.matches_path =
        has_match || !(slice.is_jni_library() || constrains_all_libraries(slice.path));
    if (!slice.matches_path || is_match(slice)) {
      slice.target = get_path_target(slice.binary, slice.path, *slice.file);
      if (slice.path.c_library != CLibrary::unknown) {
        slice.c_library = slice.path.c_library;
      }
    }
  }
}

}  // namespace

LoadedFile load_library_file(const LibraryFile& file, const Source* source,
                             const std::string& label, const LoadOptions& options) {
  LoadedFile result{&file, label};
  result.failure = for_each_object(file, [&](const ObjectFile& object) {
    result.libraries.push_back(load_slice(object, file, source, label, options));
  });
  apply_path_platform(result.libraries);
  return result;
}

std::vector<LoadedFile> load_library_files(std::span<const LibraryFile* const> files,
                                           const Inputs& inputs, const LoadOptions& options,
                                           const ProgressReport& progress) {
  const std::vector<std::string> labels = labels_of(files);
  return make_in_parallel(
      files.size(),
      [&](std::size_t index) {
        const LibraryFile& file = *files[index];
        return load_library_file(file, &inputs.source(file.source), labels[index], options);
      },
      progress);
}

}  // namespace jnisym
