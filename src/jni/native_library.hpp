#pragma once

#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "jni/known_frameworks.hpp"
#include "jni/library_strings.hpp"
#include "jni/lookups/analysis.hpp"
#include "jni/tables.hpp"
#include "platform/placement.hpp"

namespace jnisym {

/// A PE export that refers to an export of another DLL.
struct Forwarder {
  std::string symbol;
  std::string library;  ///< "other.dll"
  std::string target;   ///< "function", or "#12" for an ordinal.
};

/// `symbol.forwarded_to` must not be empty.
[[nodiscard]] Forwarder parse_forwarder(const Symbol& symbol);

/// An export, and the natives whose short or long JNI name it is, ignoring decoration.
struct NamedExport {
  std::string_view symbol;
  std::span<const Native* const> natives;
};

/// The code of one library file for one target; a universal file has several. `load_library_file`
/// returns it complete. What depends on other libraries is in `Project`.
struct NativeLibrary {
  const LibraryFile* file;
  const Source* source;  ///< Null unless the file is an input.
  std::string label;     ///< Its name in reports.
  PathPlatform path;
  BinaryPlatform binary;
  /// The platform on which it is checked: that of `path`, defaulting to that of `binary`.
  Target target;
  CLibrary c_library = CLibrary::unknown;
  bool matches_path = true;        ///< If false, it cannot load on `target`.
  std::uint64_t slice_offset = 0;  ///< In a universal file.

  /// The functions that may concern JNI, including misspelled ones. Sorted, and still decorated.
  std::vector<std::string> exports{};
  /// Such exports that are data. A JVM would link one, and crash at the call. Sorted.
  std::vector<std::string> exported_variables{};
  std::vector<Forwarder> forwarders{};
  Linkage linkage{};
  KnownFramework framework{};

  // With `LoadOptions::tables`.
  std::vector<EntrySequence> tables{};
  std::optional<Error> table_error{};  ///< Why `tables` may be incomplete.
  /// With `LoadOptions::analysis`, of this library's own code. See also `Project::get_analysis`.
  LookupAnalysis analysis{};
  StringPool string_pool{};  ///< With `LoadOptions::string_pool`.

  // With `LoadOptions::load_requirements`.
  std::vector<Import> imports{};
  LoadProperties properties{};
  /// Symbols like `exports` that are defined, but that the dynamic loader would not find. Sorted.
  std::vector<std::string> hidden_symbols{};

  // With `LoadOptions::string_matcher`.
  std::vector<std::span<const Native* const>> natives_by_export{};  ///< Parallel to `exports`.
  LibraryStrings strings{};  ///< Empty unless `may_have_tables()`.
  bool is_rust = false;

  /// False for a library that was found only as a dependency.
  [[nodiscard]] bool is_input() const { return source != nullptr; }
  [[nodiscard]] std::string_view get_file_name() const { return file->file_name(); }
  [[nodiscard]] bool is_musl() const { return c_library == CLibrary::musl; }
  /// For a group that has libraries for both. An unknown C library counts as glibc.
  [[nodiscard]] CLibrary get_musl_or_glibc() const {
    return is_musl() ? CLibrary::musl : CLibrary::glibc;
  }
  /// `binary.target`, but Android in an ABI directory: an old library has no Android note.
  [[nodiscard]] Target get_packaged_target() const;
  /// Whether `--target` selects it. Only the directory distinguishes armeabi from armeabi-v7a.
  [[nodiscard]] bool is_packaged_for(const Target& requested) const;

  /// Reads the file again, which inflates it if it is in an archive.
  [[nodiscard]] ObjectFile open() const;

  [[nodiscard]] std::vector<NamedExport> get_named_exports() const;
  [[nodiscard]] bool has_export(std::string_view symbol) const;
  [[nodiscard]] bool exports_methods() const;
  /// It exports JNI_OnLoad or an agent's entry point, decorated as a JVM expects.
  [[nodiscard]] bool has_load_hook() const;
  /// It has a load hook, or a native such as registerNatives.
  [[nodiscard]] bool could_register() const;
  /// It has static tables for RegisterNatives, or could build some at run time.
  [[nodiscard]] bool may_have_tables() const;
  /// Its only way to register natives is a JNI_OnLoad that is hidden or misspelled.
  [[nodiscard]] bool has_only_broken_hook() const;
  [[nodiscard]] bool is_jni_library() const { return exports_methods() || has_load_hook(); }
};

using LibraryList = std::vector<const NativeLibrary*>;
using LibrarySpan = std::span<const NativeLibrary* const>;
template <typename Value>
using LibraryMap = std::unordered_map<const NativeLibrary*, Value>;

}  // namespace jnisym
