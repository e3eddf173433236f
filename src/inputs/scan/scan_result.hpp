#pragma once

#include <cstdint>
#include <list>
#include <optional>
#include <string>
#include <vector>

#include "inputs/inputs.hpp"

namespace jnisym {

/// How well the path of a class file fits the name of its class, a/B. The best comes first.
enum class Placement : std::uint8_t {
  exact,             ///< "a/B.class", or a file that the user named.
  under_folder,      ///< "build/a/B.class" on disk, where "build" may be on the class path.
  under_zip_folder,  ///< "backup/a/B.class" in an archive.
  elsewhere,         ///< "o/B.class"
};

struct ScannedClass {
  FoundClass found;
  std::uint32_t release = 0;  ///< Of its folder in a multi-release jar.
  Placement placement = Placement::exact;
  /// Taken by the task that read the class, while its name is in the cache.
  std::size_t name_hash = std::hash<std::string>{}(found.type.name.internal_form());
};

/// What one task found. Tasks that it starts get `parts`, so the tree has the order of the input
/// however the threads ran, and no two threads write to one node.
struct ScanResult {
  /// Set where a source starts. Otherwise this node is more of its parent's source.
  std::optional<Source> source{};
  std::vector<ScannedClass> classes{};
  std::vector<LibraryFile> library_files{};
  std::vector<Error> errors{};
  std::vector<std::string> warnings{};
  std::list<ScanResult> parts{};

  ScanResult& add_part() { return parts.emplace_back(); }
};

/// Flattens the tree, numbers its sources, and settles which class of each name counts. With
/// `merges_releases`, a class has the natives of all its versions; without, the newest counts.
[[nodiscard]] Inputs flatten(ScanResult root, bool merges_releases);

}  // namespace jnisym
