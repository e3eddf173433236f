#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "classes/class_declaration.hpp"
#include "classes/java_class.hpp"
#include "classes/member_list.hpp"
#include "jnisym/support/text.hpp"
#include "support/bytes/byte_source.hpp"

namespace jnisym {

/// An index into `Inputs::sources`.
enum class SourceId : std::uint32_t {};

/// The innermost archive, or else the folder or file, that something came from. Two kinds of
/// inner archive count as the one around them: an aar's classes.jar, and the splits of an app.
struct Source {
  enum class Kind : std::uint8_t {
    file,
    folder,
    archive,
    android_library,  ///< An aar, packed or not, or a jar in it.
    android_app,      ///< An apk, aab, apks or xapk, packed or not.
  };

  Kind kind = Kind::file;
  std::string path{};                ///< "jars/x.jar" or "app.jar!/BOOT-INF/lib/x.jar".
  std::optional<SourceId> parent{};  ///< The archive or folder around it.
  /// With `ReadOptions::libraries`, each folder in it that directly holds no class, as "a/b/".
  /// Sorted, and with the empty ones.
  std::vector<std::string> folders{};
};

/// Gives a file's content, however deep in archives it is. Threads may share one.
using Opener = std::function<ByteSource()>;

/// Reads again, in full, the class at some position in one archive, dex file or folder.
using DeclarationReader = std::function<ClassDeclaration(std::uint64_t position)>;

struct FoundClass {
  JavaClass type;
  SourceId source{};
  std::shared_ptr<const DeclarationReader> reader{};
  std::uint64_t position = 0;
  std::shared_ptr<const std::string> description{};  ///< See `ReadOptions::describe`.

  /// Reads the class again each time. ClassIndex keeps what it has read.
  [[nodiscard]] ClassDeclaration read_declaration() const;
};

/// A file that has a library's name or starts as one does. It has not been read as one.
struct LibraryFile {
  std::string path;  ///< "lib/libx.so" or "app.apk!/lib/x86/libx.so".
  /// Its path below the archive or folder that the user named; for an argument, its name.
  std::string inner_path{};
  std::string path_in_source{};  ///< "lib/x86/libx.so"; for an argument, its name.
  SourceId source{};
  Opener open{};
  bool is_in_archive = false;
  bool is_argument = false;      ///< The user named this very file.
  bool has_library_name = true;  ///< If not, it may well be an executable or an object file.
  std::string android_abi{};     ///< The ABI whose folder it is in, in an Android package.
  /// Where its data starts in an apk, if it is not compressed.
  std::optional<std::uint64_t> stored_offset{};

  [[nodiscard]] std::string_view file_name() const { return after_last(path, '/'); }
};

/// The hash of a class's name, and the class's place in `Inputs::classes`.
struct NameIndexEntry {
  std::size_t hash;
  std::size_t place;

  friend auto operator<=>(const NameIndexEntry&, const NameIndexEntry&) = default;
};

struct ScanResult;

/// All that some paths hold, in an order that does not depend on threads.
struct Inputs {
  std::vector<Source> sources;
  /// As on a class path, only the first of each name. They lie in `class_storage`.
  std::vector<const FoundClass*> classes;
  std::shared_ptr<const ScanResult> class_storage;
  /// Those with natives that lost to a class of the same name from another source.
  std::vector<FoundClass> shadowed_classes;
  std::vector<NameIndexEntry> name_index;  ///< Sorted, for `find_class`.
  std::vector<LibraryFile> library_files;
  std::vector<Error> errors;  ///< Whatever could be read is still there.
  std::vector<std::string> warnings;

  /// Null if there is none of this internal name.
  [[nodiscard]] const FoundClass* find_class(std::string_view name) const;
  [[nodiscard]] const Source& source(SourceId id) const {
    return sources.at(static_cast<std::size_t>(id));
  }
};

struct ReadOptions {
  bool classes = false;
  bool libraries = false;
  /// The Java version for multi-release jars. Without one, the natives of all versions count.
  std::optional<std::uint64_t> release{};
  /// For a caller that would read every class again, and wants no natives. Until the texts add up
  /// to 48 MB, any thread calls this for each class file, to fill `FoundClass::description`.
  std::function<std::string(MemberList)> describe{};
  /// Called often on the calling thread, with the number of files read so far.
  std::function<void(std::uint64_t)> progress{};
};

/// Reads class files, dex files, folders, archives and module images, on all cores, and lists the
/// libraries among them.
[[nodiscard]] Inputs read_inputs(std::span<const std::string> paths, const ReadOptions& options);

/// The same for files that are already open or in memory.
[[nodiscard]] Inputs read_inputs(std::span<const ByteSource> files, const ReadOptions& options);

}  // namespace jnisym
