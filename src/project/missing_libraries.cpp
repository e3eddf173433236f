#include "project/missing_libraries.hpp"

#include "platform/os_hint.hpp"

namespace jnisym {
namespace {

/// A directory whose name specifies a platform.
struct PlatformDirectory {
  PathPlatform platform;
  std::set<Target> targets{};                      ///< Of the libraries in it.
  std::set<std::string_view> non_library_stems{};  ///< Of its files that are no library.

  /// `default_os` applies if neither a library nor the name specifies the OS.
  [[nodiscard]] std::optional<Target> get_target(Os default_os) const {
    if (!targets.empty()) {
      return *targets.begin();
    }
    return platform.cpu.transform(
        [&](const Cpu& cpu) { return Target{platform.os.value_or(default_os), cpu}; });
  }
};

/// By source, then by a pattern such as "native/*/", then by path.
using PlatformDirectories =
    std::map<const Source*, std::map<std::string, std::map<std::string, PlatformDirectory>>>;

PlatformDirectories collect_platform_directories(std::span<const LibraryGroup> groups,
                                                 std::span<const NonLibrary> non_libraries,
                                                 const Inputs& inputs) {
  PlatformDirectories directories;
  const auto get_directory = [&](const auto& item) -> PlatformDirectory& {
    const std::string path{folder_of(item.file->path_in_source)};
    return directories[item.source][item.path.directory_pattern]
        .try_emplace(path, item.file->android_abi.empty() ? parse_platform_path(path) : item.path)
        .first->second;
  };
  for (const LibraryGroup& group : groups) {
    for (const NativeLibrary* library : group.libraries) {
      if (library->path.has_platform_directory()) {
        get_directory(*library).targets.insert(library->target);
      }
    }
  }
  for (const NonLibrary& non_library : non_libraries) {
    if (non_library.path.has_platform_directory()) {
      get_directory(non_library).non_library_stems.insert(non_library.path.stem);
    }
  }
  for (auto& [source, by_pattern] : directories) {
    // Android ignores an empty ABI directory.
    if (find_android_package(*source, inputs) != nullptr) {
      continue;
    }
    for (auto path = source->folders.begin(); path != source->folders.end(); ++path) {
      const bool is_leaf = path + 1 == source->folders.end() || !path[1].starts_with(*path);
      PathPlatform platform = is_leaf ? parse_platform_path(*path) : PathPlatform{};
      if (const auto row = by_pattern.find(platform.directory_pattern); row != by_pattern.end()) {
        row->second.try_emplace(*path, std::move(platform));
      }
    }
  }
  return directories;
}

/// A library in another directory may suffice: a universal file in darwin/ covers darwin-aarch64/.
bool covers_directory(const LibraryGroup& group, const std::string& path,
                      const PathPlatform& expected) {
  return std::ranges::any_of(group.libraries, [&](const NativeLibrary* library) {
    if (folder_of(library->file->path_in_source) == path) {
      return true;
    }
    if (!library->file->android_abi.empty()) {
      return expected.cpu == library->target.cpu;
    }
    return expected.os.value_or(library->target.os) == library->target.os &&
           expected.accepts_cpu(library->target.cpu) &&
           (expected.c_library == CLibrary::musl) == (library->path.c_library == CLibrary::musl);
  });
}

/// Checks the `directories` that have the same pattern as the directory of `member`.
void add_missing_libraries(const LibraryGroup& group, const NativeLibrary& member,
                           const std::map<std::string, PlatformDirectory>& directories,
                           std::span<const NativeClass> classes,
                           std::vector<MissingLibrary>& missing) {
  std::set<Target> visited_abis;
  for (const auto& [path, directory] : directories) {
    const PathPlatform& platform = directory.platform;
    const auto target = directory.get_target(member.target.os);
    const Os os = target ? target->os : platform.os.value_or(member.target.os);
    const bool is_repeated_abi =
        !member.file->android_abi.empty() && target && !visited_abis.insert(*target).second;
    if (!is_repeated_abi && !platform.is_foreign_os &&
        !directory.non_library_stems.contains(member.path.stem) &&
        !covers_directory(group, path, platform) && !is_unused_on(group, os, classes)) {
      missing.push_back(
          {&group, member.source, path, target, platform.c_library == CLibrary::musl});
    }
  }
}

}  // namespace

bool is_unused_on(const LibraryGroup& group, Os os, std::span<const NativeClass> classes) {
  const auto supports_os = [&](const LibraryGroup* other) {
    return std::ranges::contains(other->targets, os, &Target::os);
  };
  if (supports_os(&group)) {
    return false;
  }
  bool has_natives = false;
  const bool is_redundant = std::ranges::all_of(group.classes, [&](const std::string& name) {
    const NativeClass* const type = find_native_class(classes, name);
    has_natives |= type != nullptr;
    return type == nullptr || is_for_other_os(name, os) ||
           std::ranges::any_of(type->groups, supports_os);
  });
  return (has_natives && is_redundant) || is_for_other_os(group.get_stem(), os);
}

std::vector<MissingLibrary> find_missing_libraries(std::span<const LibraryGroup> groups,
                                                   std::span<const NonLibrary> non_libraries,
                                                   std::span<const NativeClass> classes,
                                                   const Inputs& inputs) {
  PlatformDirectories directories = collect_platform_directories(groups, non_libraries, inputs);
  std::vector<MissingLibrary> missing;
  for (const LibraryGroup& group : groups) {
    if (!group.is_jni_library()) {
      continue;
    }
    std::set<std::pair<const Source*, std::string_view>> visited_patterns;
    for (const NativeLibrary* member : group.libraries) {
      const std::string& pattern = member->path.directory_pattern;
      if (visited_patterns.emplace(member->source, pattern).second) {
        add_missing_libraries(group, *member, directories[member->source][pattern], classes,
                              missing);
      }
    }
  }
  return missing;
}

}  // namespace jnisym
