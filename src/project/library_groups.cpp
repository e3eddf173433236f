// `is_same_library` joins the first, second and fourth of these. The others provide nothing in
// common with them, and are joined by their location:
//
//   a.jar!/linux/libnative.so      provides a.A
//   a-mac.jar!/libnative.dylib     provides a.A
//   a.jar!/win/native.dll          provides a.Win     same name and location, another target
//   a.jar!/linux/libnative_avx.so  provides a.A       another name, but mostly the same natives
//   a.jar!/musl/libnative.so       provides nothing   a broken member of the nearest such group
//
// b.jar!/linux/libnative.so, which provides b.B, is in another group. So is the copy in
// c.jar!/shaded/linux/libnative.so: it provides a.A, but a.jar has its own library for that target.

#include "project/library_groups.hpp"

#include <ranges>
#include <tuple>
#include <unordered_set>

#include "jnisym/symbol/demangle.hpp"
#include "project/library_identity.hpp"
#include "support/sorting.hpp"

namespace jnisym {
namespace {

/// Bounds the comparisons per library, which keeps the work linear.
constexpr std::size_t max_comparison_count = 32;

/// Includes registered natives, and those of the dependencies that are not inputs themselves.
LibraryIdentity identify_by_natives(const NativeLibrary& root, const DependencyGraph& graph,
                                    const LibraryMap<Registrations>& registrations) {
  LibraryIdentity identity{&root};
  const JavaClass* previous_class = nullptr;
  const auto add_native = [&](const Native* native) {
    identity.native_hashes.push_back(std::hash<const Native*>{}(native));
    if (std::exchange(previous_class, native->owner) != native->owner) {
      identity.classes.insert(get_class_name(*native));
    }
  };
  Demangler demangler;
  for (const NativeLibrary* library : graph.get_load_order(root)) {
    if (library != &root && library->is_input()) {
      continue;
    }
    for (const auto& [symbol, natives] : library->get_named_exports()) {
      std::ranges::for_each(natives, add_native);
      if (const auto method = natives.empty() ? demangler.demangle(symbol) : std::nullopt) {
        identity.classes.emplace(method->owner);
      }
    }
    for (const auto& [native, status] : registrations.at(library).natives) {
      if (status >= RegistrationStatus::by_unused_function) {
        add_native(native);
      }
    }
  }
  sort_and_drop_repeats(identity.native_hashes);
  return identity;
}

class DisjointSets {
public:
  explicit DisjointSets(std::size_t count)
      : parents_{std::from_range, std::views::iota(std::size_t{0}, count)} {}

  std::size_t find_root(std::size_t index) {
    while (parents_[index] != index) {
      index = parents_[index] = parents_[parents_[index]];
    }
    return index;
  }

  void join(std::size_t a, std::size_t b) { parents_[find_root(a)] = find_root(b); }

private:
  std::vector<std::size_t> parents_;
};

/// Equal for libraries with the same name, source and directory, ignoring platform directories.
using LocationKey = std::tuple<const Source*, std::string, std::string_view>;
/// A target, and whether the C library is musl. A program chooses between libraries by this.
using PlatformKey = std::pair<Target, bool>;

class GroupBuilder {
public:
  GroupBuilder(std::vector<LibraryIdentity> identities, const DependencyGraph& graph)
      : identities_{std::move(identities)}, sets_{identities_.size()} {
    for (std::size_t index = 0; index < identities_.size(); ++index) {
      const NativeLibrary& library = get_library(index);
      paths_[{library.source, library.path.stem}][get_platform(index)].insert(
          library.file->path_in_source);
      dependencies_.insert_range(graph.get_native_providers(library));
      (identities_[index].classes.empty() ? non_providers_ : providers_).push_back(index);
      for (const std::string& name : identities_[index].classes) {
        providers_by_class_[name].push_back(index);
      }
    }
  }

  std::vector<LibraryGroup> build_groups(const ClassSources& class_sources) && {
    join_equal_names();
    join_equal_locations();
    join_different_names();
    join_non_providers(class_sources);
    std::vector<LibraryGroup> groups;
    std::unordered_map<std::size_t, std::size_t> group_indexes;
    for (std::size_t index = 0; index < identities_.size(); ++index) {
      const auto [entry, is_new] = group_indexes.try_emplace(sets_.find_root(index), groups.size());
      LibraryGroup& group = is_new ? groups.emplace_back() : groups[entry->second];
      group.libraries.push_back(&get_library(index));
      for (const std::string& name : identities_[index].classes) {
        group.packages.emplace(folder_of(name));
      }
      group.classes.merge(identities_[index].classes);
      group.targets.insert(get_library(index).target);
      group.is_argument |= get_library(index).file->is_argument;
    }
    return groups;
  }

private:
  using Indexes = std::vector<std::size_t>;

  [[nodiscard]] const NativeLibrary& get_library(std::size_t index) const {
    return *identities_[index].library;
  }

  [[nodiscard]] PlatformKey get_platform(std::size_t index) const {
    return {get_library(index).target, get_library(index).is_musl()};
  }

  [[nodiscard]] LocationKey get_location(std::size_t index) const {
    const NativeLibrary& library = get_library(index);
    std::string directory = library.path.directory_pattern;
    std::erase_if(directory, [](char c) { return c == '*' || c == '/'; });
    return {library.file->is_argument ? nullptr : library.source, directory, library.path.stem};
  }

  /// Equal for x-linux.jar and x-musl.jar.
  static std::string get_source_stem(const NativeLibrary& library) {
    return parse_platform_path(after_last(library.source->path, '/')).stem;
  }

  /// Whether two unrelated archives both have the library for some platform, under different
  /// paths. Each then has a private copy, and neither adds platforms to the other.
  [[nodiscard]] bool are_separate_copies(const NativeLibrary& a, const NativeLibrary& b) const {
    if (a.source == b.source || !a.file->is_in_archive || !b.file->is_in_archive) {
      return false;
    }
    const auto& b_paths = paths_.at({b.source, b.path.stem});
    const auto has_other_path = [&](const auto& entry) {
      const auto other = b_paths.find(entry.first);
      return other != b_paths.end() && other->second != entry.second;
    };
    return std::ranges::any_of(paths_.at({a.source, a.path.stem}), has_other_path) &&
           get_source_stem(a) != get_source_stem(b);
  }

  /// Joins the groups of two libraries if they are the same library and no separate copies.
  bool try_join(std::size_t index, std::size_t other) {
    const bool is_same = (sets_.find_root(index) == sets_.find_root(other) ||
                          is_same_library(identities_[index], identities_[other])) &&
                         !are_separate_copies(get_library(index), get_library(other));
    if (is_same) {
      sets_.join(index, other);
    }
    return is_same;
  }

  void join_equal_names() {
    std::map<std::pair<std::string_view, std::string_view>, Indexes> copies_by_name_and_class;
    for (const std::size_t index : providers_) {
      for (const std::string& name : identities_[index].classes) {
        Indexes& copies = copies_by_name_and_class[{get_library(index).path.stem, name}];
        if (std::ranges::none_of(copies,
                                 [&](std::size_t other) { return try_join(index, other); }) &&
            copies.size() < max_comparison_count) {
          copies.push_back(index);
        }
      }
    }
  }

  /// Joins the libraries in one location, except those that compete for a platform.
  void join_equal_locations() {
    std::map<std::pair<LocationKey, PlatformKey>, Indexes> competitors;
    for (const std::size_t index : providers_) {
      competitors[{get_location(index), get_platform(index)}].push_back(index);
    }
    std::map<LocationKey, std::size_t> first_by_location;
    for (const auto& [key, indexes] : competitors) {
      if (indexes.size() == 1) {
        sets_.join(indexes[0], first_by_location.try_emplace(key.first, indexes[0]).first->second);
      }
    }
  }

  void join_different_names() {
    for (const std::size_t index : providers_) {
      // A match must provide all classes of this library, so also the rarest.
      const std::string& rarest = *std::ranges::min_element(
          identities_[index].classes, {},
          [&](const std::string& name) { return providers_by_class_[name].size(); });
      for (const std::size_t other :
           providers_by_class_[rarest] | std::views::take(max_comparison_count)) {
        if (get_library(index).path.stem != get_library(other).path.stem) {
          try_join(index, other);
        }
      }
    }
  }

  /// The candidate whose path has the longest common prefix with that of library `index`.
  [[nodiscard]] std::size_t find_nearest(std::size_t index, const Indexes& candidates) const {
    const auto next = std::ranges::lower_bound(candidates, index);
    if (next == candidates.begin() || next == candidates.end()) {
      return next == candidates.end() ? next[-1] : *next;
    }
    const auto find_mismatch = [&](std::size_t other) {
      return std::ranges::mismatch(get_library(index).file->path, get_library(other).file->path)
          .in1;
    };
    return find_mismatch(*next) > find_mismatch(next[-1]) ? *next : next[-1];
  }

  /// A library that provides nothing joins a provider of its name in the same location; else one
  /// whose group lacks its platform or is in a related archive; else the other non-providers there.
  void join_non_providers(const ClassSources& class_sources) {
    // A non-provider in one of these sources is probably meant for the classes without a provider.
    std::unordered_set<const Source*> incomplete_sources;
    for (const auto& [name, source] : class_sources) {
      if (!providers_by_class_.contains(name)) {
        incomplete_sources.insert(source);
      }
    }
    std::unordered_map<std::string_view, Indexes> providers_by_name;
    std::map<LocationKey, std::size_t> first_providers;
    std::set<std::pair<std::size_t, PlatformKey>> covered_platforms;
    for (const std::size_t index : providers_) {
      providers_by_name[get_library(index).path.stem].push_back(index);
      first_providers.try_emplace(get_location(index), index);
      covered_platforms.emplace(sets_.find_root(index), get_platform(index));
    }
    const auto find_provider = [&](std::size_t index) -> std::optional<std::size_t> {
      const NativeLibrary& library = get_library(index);
      const Indexes& candidates = providers_by_name[library.path.stem];
      if (candidates.empty() || (dependencies_.contains(&library) && !library.is_jni_library())) {
        return std::nullopt;
      }
      const std::size_t nearest = find_nearest(index, candidates);
      if (const auto first = first_providers.find(get_location(index));
          first != first_providers.end()) {
        return get_location(nearest) == first->first ? nearest : first->second;
      }
      const bool is_member =
          !incomplete_sources.contains(library.source) &&
          (!covered_platforms.contains({sets_.find_root(nearest), get_platform(index)}) ||
           get_source_stem(library) == get_source_stem(get_library(nearest)));
      return is_member ? std::optional{nearest} : std::nullopt;
    };
    // `join` keeps the root of its second operand, so `covered_platforms` stays valid.
    std::map<LocationKey, std::size_t> first_non_providers;
    for (const std::size_t index : non_providers_) {
      const auto provider = find_provider(index);
      sets_.join(index,
                 provider
                     ? *provider
                     : first_non_providers.try_emplace(get_location(index), index).first->second);
    }
  }

  std::vector<LibraryIdentity> identities_;  ///< Sorted by path.
  DisjointSets sets_;
  Indexes providers_;  ///< The libraries that provide some class.
  Indexes non_providers_;
  std::unordered_map<std::string_view, Indexes> providers_by_class_;
  std::unordered_set<const NativeLibrary*> dependencies_;
  /// The paths of the libraries in each source, by name and platform.
  std::map<std::pair<const Source*, std::string_view>,
           std::map<PlatformKey, std::set<std::string_view>>>
      paths_;
};

}  // namespace

std::vector<LibraryGroup> group_libraries(const DependencyGraph& graph,
                                          const LibraryMap<Registrations>& registrations,
                                          const ClassSources& class_sources) {
  std::vector<LibraryIdentity> identities;
  for (const NativeLibrary& library : graph.libraries) {
    if (library.is_input()) {
      identities.push_back(identify_by_natives(library, graph, registrations));
    }
  }
  return GroupBuilder{std::move(identities), graph}.build_groups(class_sources);
}

LibraryMap<const LibraryGroup*> index_groups(std::span<const LibraryGroup> groups) {
  LibraryMap<const LibraryGroup*> index;
  for (const LibraryGroup& group : groups) {
    for (const NativeLibrary* library : group.libraries) {
      index.emplace(library, &group);
    }
  }
  return index;
}

}  // namespace jnisym
