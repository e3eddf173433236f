#include "project/native_classes.hpp"

#include "jnisym/symbol/demangle.hpp"
#include "project/obfuscation.hpp"

namespace jnisym {
namespace {

/// "a/B$C" gives "a/B".
std::string_view get_outermost_class(std::string_view name) {
  return name.substr(0, name.find('$', name.rfind('/') + 2));
}

/// Whether both names are the same top-level class but for the package: "a/B$Companion", "x/BKt".
bool have_same_simple_name(std::string_view a, std::string_view b) {
  const auto get_simple_name = [](std::string_view name) {
    name = after_last(get_outermost_class(name), '/');
    return name.substr(0, name.size() - (name.ends_with("Kt") ? 2 : 0));
  };
  return get_simple_name(a) == get_simple_name(b);
}

std::vector<NativeClass> list_native_classes(const NativeClassContext& context) {
  std::map<std::string_view, Framework> binders_by_outermost_class;
  for (const FoundClass* found : context.inputs.classes) {
    if (found->type.framework != Framework::none &&
        std::ranges::contains(get_known_frameworks(), found->type.framework,
                              &KnownFramework::nested_class_binder)) {
      binders_by_outermost_class[get_outermost_class(found->type.name.internal_form())] =
          found->type.framework;
    }
  }
  std::vector<NativeClass> classes;
  for (const std::span<const Native> natives : context.natives.get_classes()) {
    const std::string& name = get_class_name(natives.front());
    const auto binder = binders_by_outermost_class.find(get_outermost_class(name));
    classes.push_back({natives, context.class_sources.at(name),
                       binder == binders_by_outermost_class.end() ? natives.front().owner->framework
                                                                  : binder->second});
  }
  return classes;
}

void separate_foreign_copies(NativeClass& type) {
  if (type.groups.size() < 2) {
    return;
  }
  std::set<const LibraryGroup*> own_groups;
  std::set<std::string_view> own_stems;
  for (const LibraryGroup* group : type.groups) {
    for (const NativeLibrary* library : group->libraries) {
      if (library->source == type.source) {
        own_groups.insert(group);
        own_stems.insert(library->path.stem);
      }
    }
  }
  for (const LibraryGroup* group : std::exchange(type.groups, {})) {
    const bool is_copy =
        !own_groups.contains(group) && !group->is_argument && own_stems.contains(group->get_stem());
    (is_copy ? type.foreign_copies : type.groups).push_back(group);
  }
}

/// For the classes that no group provides, finds the groups that have them under a wrong name.
class MisnamedClassMatcher {
public:
  MisnamedClassMatcher(const NativeClassContext& context, std::span<NativeClass> classes)
      : context_{context}, classes_{classes}, groups_{index_groups(context.groups)} {
    for (NativeClass& type : classes) {
      if (type.groups.empty()) {
        unprovided_.emplace(type.get_name(), &type);
      }
    }
  }

  void add_groups() {
    if (!unprovided_.empty()) {
      match_symbols();
      for (const NativeLibrary& library : context_.graph.libraries) {
        match_tables_and_strings(library);
      }
      match_obfuscated_classes();
    }
  }

private:
  void add_group(std::string_view class_name, const NativeLibrary& library) {
    const auto type = unprovided_.find(class_name);
    if (type != unprovided_.end() && library.is_input() &&
        !std::ranges::contains(type->second->groups, groups_.at(&library))) {
      type->second->groups.push_back(groups_.at(&library));
    }
  }

  /// The Android package that contains `source`, or else `source`.
  [[nodiscard]] const Source* get_package(const Source& source) const {
    const Source* const package = find_android_package(source, context_.inputs);
    return package != nullptr ? package : &source;
  }

  void match_symbols() {
    std::vector<const Native*> natives;
    for (const auto& [name, type] : unprovided_) {
      for (const Native& native : type->natives) {
        natives.push_back(&native);
      }
    }
    const auto is_unused = [&](const NativeLibrary& library, const NamedExport& exported) {
      return std::ranges::all_of(exported.natives, [&](const Native* native) {
        const NativeClass& type = *find_native_class(classes_, get_class_name(*native));
        return library.is_input() &&
               std::ranges::contains(type.foreign_copies, groups_.at(&library));
      });
    };
    const std::vector<SimilarSymbols> matches =
        context_.find_similar_symbols(natives, context_.graph, context_.registrations, is_unused);
    std::span<const SimilarSymbols> rest = matches;
    for (const auto& [name, type] : unprovided_) {
      add_symbol_matches(name, rest.first(type->natives.size()));
      rest = rest.subspan(type->natives.size());
    }
  }

  /// One common method name, such as init, is no evidence that a class has moved.
  void add_symbol_matches(std::string_view class_name, std::span<const SimilarSymbols> matches) {
    const auto moved_count = std::ranges::count_if(matches, &SimilarSymbols::is_in_other_class);
    const bool has_class_moved = moved_count > 1 && 2 * moved_count >= std::ssize(matches);
    Demangler demangler;
    for (const SimilarSymbols& match : matches) {
      for (const auto& [symbol, library] : match.symbols) {
        const auto method = demangler.demangle(symbol);
        if (!match.is_in_other_class || has_class_moved ||
            (method && have_same_simple_name(method->owner, class_name))) {
          add_group(class_name, *library);
        }
      }
    }
  }

  void match_tables_and_strings(const NativeLibrary& library) {
    std::map<std::string_view, std::size_t> entry_counts;
    for (const auto& [native, status] : context_.registrations.at(&library).natives) {
      ++entry_counts[get_class_name(*native)];
    }
    for (const auto& [name, count] : entry_counts) {
      if (library.is_input() && unprovided_.contains(name) &&
          (count > 1 || get_package(*library.source) == get_package(*unprovided_[name]->source) ||
           std::ranges::any_of(library.strings.unknown_classes,
                               std::bind_front(have_same_simple_name, name)))) {
        add_group(name, library);
      }
    }
    for (const std::string& name : library.strings.classes) {
      add_group(name, library);
    }
    for (const Native* native : library.strings.unterminated_natives) {
      add_group(get_class_name(*native), library);
    }
  }

  /// Obfuscation erases the original name, so the libraries in the same package are assumed.
  void match_obfuscated_classes() {
    std::map<const Source*, LibraryList> candidates_by_package;
    for (const NativeLibrary& library : context_.graph.libraries) {
      if (library.is_input() && !find_absent_classes(library, context_.natives).empty()) {
        candidates_by_package[get_package(*library.source)].push_back(&library);
      }
    }
    for (const auto& [name, type] : unprovided_) {
      if (type->groups.empty() && has_obfuscated_name(*type->natives.front().owner)) {
        for (const NativeLibrary* library : candidates_by_package[get_package(*type->source)]) {
          add_group(name, *library);
        }
      }
    }
  }

  const NativeClassContext& context_;
  std::span<NativeClass> classes_;
  LibraryMap<const LibraryGroup*> groups_;
  std::map<std::string_view, NativeClass*> unprovided_;
};

void add_class_targets(std::span<NativeClass> classes, const NativeClassContext& context) {
  // By Java package and source. A null source stands for all sources.
  std::map<std::pair<std::string_view, const Source*>, std::set<Target>> package_targets;
  std::map<const Source*, std::set<Target>> android_abis;
  std::set<Target> argument_targets;
  for (const LibraryGroup& group : context.groups) {
    for (const NativeLibrary* library : group.libraries) {
      for (const std::string& package : group.packages) {
        package_targets[{package, nullptr}].insert(library->target);
        package_targets[{package, library->source}].insert(library->target);
      }
      if (!library->file->android_abi.empty()) {
        android_abis[find_android_package(*library->source, context.inputs)].insert(
            library->target);
      }
      if (library->file->is_argument) {
        argument_targets.insert(library->target);
      }
    }
  }
  for (NativeClass& type : classes) {
    // A class with its own library is not checked on the targets of another archive that happens to
    // share its package.
    const std::string_view package = folder_of(type.get_name());
    for (const LibraryGroup* group : type.groups) {
      type.targets.insert_range(group->targets);
      type.targets.insert_range(package_targets[{package, group->libraries.front()->source}]);
    }
    if (type.groups.empty()) {
      type.targets = package_targets[{package, nullptr}];
    }
    if (const Source* android_package = find_android_package(*type.source, context.inputs);
        android_package != nullptr && !type.targets.empty()) {
      type.targets.insert_range(android_abis[android_package]);
    }
    type.targets.insert_range(argument_targets);
  }
}

}  // namespace

bool is_candidate_for(const LibraryGroup& group, const NativeClass& type) {
  return group.is_argument || std::ranges::contains(type.groups, &group) ||
         (group.packages.contains(folder_of(type.get_name())) &&
          !std::ranges::contains(type.foreign_copies, &group));
}

ClassSources find_class_sources(const Inputs& inputs) {
  ClassSources sources;
  for (const FoundClass* found : inputs.classes) {
    if (!found->type.natives.empty()) {
      sources.emplace(found->type.name.internal_form(), &inputs.source(found->source));
    }
  }
  const auto is_same_method = [](const NativeMethod& a, const NativeMethod& b) {
    return a.name == b.name && a.descriptor == b.descriptor;
  };
  for (const FoundClass& copy : inputs.shadowed_classes) {
    const auto entry = sources.find(copy.type.name.internal_form());
    if (entry != sources.end() && inputs.source(copy.source).path < entry->second->path &&
        std::ranges::equal(inputs.find_class(entry->first)->type.natives, copy.type.natives,
                           is_same_method)) {
      entry->second = &inputs.source(copy.source);
    }
  }
  return sources;
}

std::vector<NativeClass> resolve_native_classes(const NativeClassContext& context) {
  std::vector<NativeClass> classes = list_native_classes(context);
  for (const LibraryGroup& group : context.groups) {
    for (const std::string& name : group.classes) {
      if (NativeClass* const type = find_native_class(classes, name)) {
        type->groups.push_back(&group);
      }
    }
  }
  std::ranges::for_each(classes, separate_foreign_copies);
  MisnamedClassMatcher{context, classes}.add_groups();
  add_class_targets(classes, context);
  return classes;
}

}  // namespace jnisym
