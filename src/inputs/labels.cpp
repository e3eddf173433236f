#include "inputs/labels.hpp"

#include <set>
#include <unordered_map>

namespace jnisym {

std::vector<std::string> labels_of(std::span<const LibraryFile* const> files) {
  std::unordered_map<std::string_view, std::set<std::string_view>> paths_by_name;
  for (const LibraryFile* file : files) {
    paths_by_name[file->file_name()].insert(file->path);
  }
  std::vector<std::string> labels;
  for (const LibraryFile* file : files) {
    const bool needs_path = file->is_in_archive || paths_by_name[file->file_name()].size() > 1;
    labels.emplace_back(needs_path ? file->path : file->file_name());
  }
  return labels;
}

}  // namespace jnisym
