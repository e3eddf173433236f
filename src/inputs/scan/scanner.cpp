#include "inputs/scan/scanner.hpp"

#include <unordered_map>

#include "classes/class_file.hpp"
#include "classes/dex/dex.hpp"
#include "inputs/scan/manifest.hpp"
#include "support/printable.hpp"

namespace jnisym {
namespace {

std::vector<std::string> folders_without_classes(std::span<const std::string_view> paths) {
  // No platform's folder has so long a path, and the parents of one would take quadratic time.
  constexpr std::size_t longest_folder = 512;
  std::unordered_map<std::string_view, bool> holds_class;
  for (const std::string_view path : paths) {
    std::string_view folder = folder_of(path);
    bool is_class = path.ends_with(".class");
    while (!folder.empty() && folder.size() <= longest_folder) {
      const auto [place, is_new] = holds_class.try_emplace(folder, false);
      place->second |= std::exchange(is_class, false);
      folder = is_new ? folder_of(folder.substr(0, folder.size() - 1)) : "";
    }
  }
  std::vector<std::string> folders;
  for (const auto& [folder, has_class] : holds_class) {
    if (!has_class) {
      folders.emplace_back(folder);
    }
  }
  std::ranges::sort(folders);
  return folders;
}

}  // namespace

bool Scanner::wants(Role role) const {
  if (role == Role::archive || role == Role::none) {
    return role == Role::archive;
  }
  return role == Role::library ? options_->libraries : options_->classes;
}

bool Scanner::is_in_release(std::string_view path, bool is_multi_release) const {
  constexpr std::uint64_t first_with_versions = 9;
  const auto release = release_of(path);
  if (!release || *release == 0) {
    return release.has_value();
  }
  const std::optional<std::uint64_t>& chosen = options_->release;
  return is_multi_release && (!chosen || (*chosen >= first_with_versions && *release <= *chosen));
}

FoundClass Scanner::read_class(const ByteSource& file) {
  constexpr std::uint64_t allowance = std::uint64_t{48} << 20U;
  if (!options_->describe || described_bytes_ > allowance) {
    return {.type = read_class_file(file)};
  }
  MemberList list = read_class_members(file);
  FoundClass found{.type = {list.owner}};
  found.description = std::make_shared<const std::string>(options_->describe(std::move(list)));
  described_bytes_ += found.description->size();
  return found;
}

void Scanner::add_dex(ScanResult& result, const ByteSource& file, Opener open) const {
  const Opener in_memory = cached([open = std::move(open)] {
    const ByteSource source = open();
    return ByteSource{source.name(), source.read_all()};
  });
  const auto reader = std::make_shared<const DeclarationReader>(
      [in_memory](std::uint64_t position) { return read_dex_declaration(in_memory(), position); });
  for (DexClass& found : read_dex(file)) {
    result.classes.push_back(
        {{.type = std::move(found.type), .reader = reader, .position = found.position}});
  }
}

void Scanner::warn_if_never_loaded(ScanResult& result, const Layout& layout, std::string_view entry,
                                   std::string_view path) const {
  const std::string_view reason = layout.why_never_loaded(entry);
  if (!reason.empty() && wants(role_by_name(entry))) {
    result.warnings.push_back(formatted("{} is left out, because {}", printable(path), reason));
  }
}

Source Scanner::make_source(Source::Kind kind, std::string path,
                            std::span<const std::string_view> entries) const {
  return {
      .kind = kind,
      .path = std::move(path),
      .folders = folders_without_classes(entries.first(options_->libraries ? entries.size() : 0))};
}

void Scanner::start(std::vector<TaskPool::Task> tasks, const ByteSource& file, const Place& place) {
  if (place.depth > 0 && file.size() > large_entry) {
    for (const TaskPool::Task& task : tasks) {
      task();  // While the caller holds the lock.
    }
  } else {
    pool_.add(std::move(tasks), file.size());
  }
}

Placement placement_of(const ClassName& name, std::string_view path, Placement when_deeper) {
  constexpr std::string_view extension = ".class";
  if (!path.ends_with(extension)) {
    return Placement::elsewhere;
  }
  path.remove_suffix(extension.size());
  if (!path.ends_with(name.internal_form())) {
    return Placement::elsewhere;
  }
  std::string_view root = path.substr(0, path.size() - name.internal_form().size());
  if (!root.empty() && !root.ends_with('/')) {
    return Placement::elsewhere;
  }
  if (consume(root, versions_folder)) {
    take_until(root, '/');
  }
  const bool is_known_root = root.empty() || root == "classes/" || root == "BOOT-INF/classes/" ||
                             root == "WEB-INF/classes/";
  return is_known_root ? Placement::exact : when_deeper;
}

std::shared_ptr<const DeclarationReader> reader_of_class(Opener open) {
  return std::make_shared<const DeclarationReader>(
      [open = std::move(open)](std::uint64_t /*position*/) {
        return read_class_declaration(open());
      });
}

ByteSource open_for_scan(const std::string& path) {
  return ByteSource::open(path).caching(0, first_block_size);
}

}  // namespace jnisym
