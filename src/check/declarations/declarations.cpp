#include "check/declarations/declarations.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "support/bytes/byte_source.hpp"
#include "support/find_values.hpp"
#include "support/system/os.hpp"

namespace jnisym {
namespace {

constexpr auto source_extensions =
    std::to_array<std::string_view>({"java", "kt", "scala", "groovy"});

void list_source_files(const std::string& directory, std::set<os::FileId>& visited,
                       StringMap<std::vector<std::string>>& paths_by_name) {
  for (const os::DirectoryEntry& entry : os::list_directory(directory)) {
    const std::string path =
        (directory == "." ? "" : directory + (directory.ends_with('/') ? "" : "/")) + entry.name;
    if (std::ranges::contains(source_extensions, after_last(entry.name, '.'))) {
      paths_by_name[entry.name].push_back(path);
    }
    const auto status = entry.name.starts_with('.') ? std::nullopt : os::find(path);
    if (status && status->type == os::FileType::directory && visited.insert(status->id).second) {
      list_source_files(path, visited, paths_by_name);
    }
  }
}

}  // namespace

DeclarationFinder::DeclarationFinder(std::span<const std::string> directories,
                                     const ClassIndex& classes)
    : classes_{&classes} {
  std::set<os::FileId> visited;
  for (const std::string& directory : directories) {
    list_source_files(directory, visited, paths_by_name_);
  }
}

std::optional<DeclarationFinder::SourceFile> DeclarationFinder::read_source_file(
    std::string_view class_name) const {
  const std::string_view simple_name = after_last(class_name, '/');
  std::vector<std::string> file_names{
      classes_->is_input(class_name) ? classes_->find(class_name)->source_file : ""};
  for (const std::string_view extension : source_extensions) {
    file_names.push_back(
        concatenated({simple_name.substr(0, simple_name.find('$', 1)), ".", extension}));
  }
  for (const std::string& file_name : file_names) {
    for (const std::string& path : find_values(paths_by_name_, file_name)) {
      const ByteSource file = ByteSource::open(path);
      JavaFileIndex index{file.read_up_to(0, file.size()).view()};
      if (index.get_package() == folder_of(class_name)) {
        return SourceFile{path, std::move(index)};
      }
    }
  }
  return std::nullopt;
}

std::optional<FileLine> DeclarationFinder::find_location(const Subject& subject) {
  if (const auto* const suppression = std::get_if<SuppressionSubject>(&subject)) {
    return suppression->location;
  }
  const std::string_view class_name = get_class_name(subject);
  if (class_name.empty() || paths_by_name_.empty()) {
    return std::nullopt;
  }
  const auto [entry, is_new] = files_by_class_.try_emplace(std::string{class_name});
  if (is_new) {
    entry->second = read_source_file(class_name);
  }
  return entry->second.transform([&](const SourceFile& file) {
    const auto* const member = std::get_if<MemberSubject>(&subject);
    const auto line =
        member == nullptr || member->is_field ? std::nullopt : file.index.find_native_line(*member);
    return FileLine{file.path, line.value_or(1)};
  });
}

}  // namespace jnisym
