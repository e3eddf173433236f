// A program loads one library of each group, and one group suffices to bind a native. So its status
// is the worst within each group, and then the best over the groups:
//
//                  libx.so (glibc)   libx.so (musl)   liby.so
//   f   bound      bound             bound            -
//   g   missing    bound             -                -          fails with musl
//   h   bound      -                 bound            bound

#include "project/bindings.hpp"

#include <ranges>

#include "symbol/decoration.hpp"

namespace jnisym {
namespace {

/// How a JVM binds one native after it loads one library with its dependencies.
struct LibraryBinding : Binding {
  unsigned attempt = 0;      ///< See `find_lookup_attempt`. The lowest wins across libraries.
  bool is_in_table = false;  ///< RegisterNatives overrides any export.

  void keep_first_export(const LibraryBinding& other) {
    if (bound_symbol.empty() || other.attempt < attempt) {
      *this = other;
    }
  }
};

/// Has no entry for a native without any evidence.
using LibraryBindings = std::unordered_map<const Native*, LibraryBinding>;

/// A JVM tries the short name and then the long one, whether or not `native` is overloaded. 32-bit
/// Windows tries both with stdcall decoration first. Returns which attempt finds `symbol`, if any.
std::optional<unsigned> find_lookup_attempt(std::string_view symbol, const Native& native,
                                            const Target& target) {
  unsigned attempt = 0;
  for (const bool is_decorated : {true, false}) {
    const bool is_tried =
        is_decorated ? target.uses_stdcall() || target.is_apple() : !target.is_apple();
    for (const NameForm form : {NameForm::short_name, NameForm::long_name}) {
      // ART does not reject names with ambiguous digits, as HotSpot does.
      if (is_tried && (native.names.is_looked_up(form) || target.os == Os::android)) {
        std::string decorated;
        if (is_decorated) {
          append_decorated(decorated, native.names.text(form), target,
                           native.method->descriptor.parameters());
        }
        if (symbol == (is_decorated ? decorated : native.names.text(form))) {
          return attempt;
        }
      }
      ++attempt;
    }
  }
  return std::nullopt;
}

void bind_exports(const NativeLibrary& library, const Target& target, LibraryBindings& bindings) {
  for (const auto& [symbol, natives] : library.get_named_exports()) {
    for (const Native* native : natives) {
      if (const auto attempt = find_lookup_attempt(symbol, *native, target)) {
        bindings[native].keep_first_export(
            {{native, BindingStatus::bound, {}, symbol, &library}, *attempt});
      }
    }
  }
}

/// Why no JVM would run the code that registers the tables of `library`, if none would. Of the
/// libraries in `load_order`, only the first with a JNI_OnLoad has it called.
std::optional<UnverifiedReason> find_load_hook_defect(const NativeLibrary& library,
                                                      LibrarySpan load_order) {
  if (library.has_only_broken_hook() ||
      std::ranges::none_of(load_order, &NativeLibrary::is_jni_library)) {
    return UnverifiedReason::no_load_hook;
  }
  const bool is_shadowed =
      library.has_load_hook() &&
      *std::ranges::find_if(load_order, &NativeLibrary::has_load_hook) != &library;
  return is_shadowed ? std::optional{UnverifiedReason::shadowed_load_hook} : std::nullopt;
}

/// Why a table entry with `status` may not bind `native`, regardless of the load hook.
std::optional<UnverifiedReason> find_table_defect(const Native& native, RegistrationStatus status,
                                                  const NativeLibrary& library,
                                                  LibrarySpan load_order) {
  const auto names_class = [&](const NativeLibrary* other) {
    return other->strings.classes.contains(get_class_name(native));
  };
  switch (status) {
    case RegistrationStatus::ambiguous:
      return UnverifiedReason::ambiguous_table;
    case RegistrationStatus::by_unused_function:
      return UnverifiedReason::unused_registrar;
    case RegistrationStatus::never_registered:
      return UnverifiedReason::no_load_hook;
    case RegistrationStatus::class_not_named:
      if (std::ranges::none_of(load_order, names_class)) {
        return library.strings.dotted_classes.contains(get_class_name(native))
                   ? UnverifiedReason::dotted_class_name
                   : UnverifiedReason::class_not_named;
      }
      break;
    case RegistrationStatus::registered:
    case RegistrationStatus::registered_by_native:
      break;
  }
  return std::nullopt;
}

/// Adds what `library` binds other than through exports.
void bind_registrations(const NativeLibrary& library, LibrarySpan load_order,
                        const Project& project, LibraryBindings& bindings) {
  const auto improve_binding = [&](const Native* native, BindingStatus status,
                                   std::optional<UnverifiedReason> reason) {
    LibraryBinding& current = bindings[native];
    current.is_in_table |= status == BindingStatus::registered;
    if (status < current.status) {
      current = {{native, status, reason, {}, &library}, 0, current.is_in_table};
    }
  };
  const auto& registered = project.get_registrations(library).natives;
  const auto hook_defect =
      registered.empty() ? std::nullopt : find_load_hook_defect(library, load_order);
  for (const auto& [native, status] : registered) {
    auto reason = find_table_defect(*native, status, library, load_order);
    if (!reason && status != RegistrationStatus::registered_by_native) {
      reason = hook_defect;
    }
    improve_binding(native, reason ? BindingStatus::unverified : BindingStatus::registered, reason);
  }
  if (library.framework.has_symbol_list) {
    for (const std::string& name : library.strings.method_names) {
      for (const Native* native : project.natives.find_by_jni_name(name)) {
        improve_binding(native, BindingStatus::vm, std::nullopt);
      }
    }
  }
  for (const Native* native : library.strings.unterminated_natives) {
    improve_binding(native, BindingStatus::unverified, UnverifiedReason::unterminated_strings);
  }
}

LibraryBindings bind_library(const NativeLibrary& root, const Project& project) {
  const LibraryList load_order = project.graph.get_load_order(root);
  LibraryBindings bindings;
  for (const NativeLibrary* library : load_order) {
    bind_exports(*library, root.target, bindings);
  }
  for (const NativeLibrary* library : load_order) {
    bind_registrations(*library, load_order, project, bindings);
  }
  return bindings;
}

class BindingTableBuilder {
public:
  BindingTableBuilder(const Project& project, const Target& target, LibraryList libraries)
      : project_{project}, table_{target, std::move(libraries)} {
    for (const NativeClass& type : project.native_classes) {
      for (const LibraryGroup* group : type.foreign_copies) {
        foreign_copies_.emplace(type.natives.front().owner, group);
      }
    }
  }

  BindingTable build_table() && {
    // The groups are in one array, so the order of this map is deterministic.
    std::map<const LibraryGroup*, LibraryList> members_by_group;
    for (const NativeLibrary* library : table_.loadable_libraries) {
      if (library->is_input()) {
        members_by_group[project_.get_group(*library)].push_back(library);
      }
    }
    for (const auto& [group, members] : members_by_group) {
      add_group(group, members);
    }
    const auto is_overload = [](const Native& a, const Native& b) {
      return a.method->name == b.method->name;
    };
    for (const NativeClass& type : project_.native_classes) {
      if (type.targets.contains(table_.target)) {
        for (const auto overloads : type.natives | std::views::chunk_by(is_overload)) {
          add_overloads(overloads);
        }
      }
    }
    for (const NativeLibrary* library : table_.loadable_libraries) {
      if (library->is_input() || table_.used_symbols.contains(library)) {
        table_.libraries.push_back(library);
      }
    }
    return std::move(table_);
  }

private:
  /// The best binding so far, and what decides whether overloads share a function.
  struct NativeState {
    Binding binding{};
    LibraryBinding first_export{};  ///< The one that a JVM finds first, in any library.
    bool is_in_table = false;
  };

  void add_group(const LibraryGroup* group, LibrarySpan members) {
    std::vector<LibraryBindings> member_bindings;
    for (const NativeLibrary* member : members) {
      std::erase_if(
          member_bindings.emplace_back(bind_library(*member, project_)),
          [&](const auto& entry) { return foreign_copies_.contains({entry.first->owner, group}); });
    }
    std::unordered_set<const Native*> visited;
    for (const auto& [native, binding] : member_bindings | std::views::join) {
      if (!binding.bound_symbol.empty()) {
        add_export(*native, binding);
      }
      if (members.size() == 1 || visited.insert(native).second) {
        add_worst_binding(*native, members, member_bindings);
      }
    }
  }

  void add_export(const Native& native, const LibraryBinding& binding) {
    table_.used_symbols[binding.library].insert(binding.bound_symbol);
    if (table_.target.uses_stdcall()) {
      table_.used_symbols[binding.library].insert(undecorated(binding.bound_symbol));
    }
    states_[&native].first_export.keep_first_export(binding);
  }

  void add_worst_binding(const Native& native, LibrarySpan members,
                         std::span<const LibraryBindings> member_bindings) {
    static const LibraryBinding unbound;
    const Binding* worst = nullptr;
    bool is_always_in_table = true;
    LibraryList failing_libraries;
    for (const auto& [member, bindings] : std::views::zip(members, member_bindings)) {
      const auto entry = bindings.find(&native);
      const LibraryBinding& binding = entry == bindings.end() ? unbound : entry->second;
      worst = worst == nullptr || binding.status >= worst->status ? &binding : worst;
      is_always_in_table &= binding.is_in_table;
      if (!is_linked(binding.status)) {
        failing_libraries.push_back(member);
      }
    }
    NativeState& state = states_[&native];
    state.is_in_table |= is_always_in_table;
    if (worst->status < state.binding.status) {
      state.binding = *worst;
    }
    if (!is_linked(state.binding.status) && failing_libraries.size() < members.size()) {
      state.binding.failing_libraries = std::move(failing_libraries);
    }
  }

  /// Overloads that resolve to one export conflict, except those that a table binds.
  void add_overloads(std::span<const Native> overloads) {
    std::map<std::string_view, std::size_t> use_counts;
    for (const Native& native : overloads) {
      const NativeState& state = states_[&native];
      if (overloads.size() > 1 && !state.is_in_table && !state.first_export.bound_symbol.empty()) {
        ++use_counts[state.first_export.bound_symbol];
      }
    }
    for (const Native& native : overloads) {
      auto& [binding, first_export, is_in_table] = states_[&native];
      binding.native = &native;
      if (!use_counts.empty() && !is_in_table && use_counts[first_export.bound_symbol] > 1) {
        binding = {
            &native, BindingStatus::conflict, {}, first_export.bound_symbol, first_export.library};
      } else if (!is_linked(binding.status) && is_built_into_vm(native)) {
        binding = {&native, BindingStatus::vm};
      }
      table_.bindings.push_back(std::move(binding));
    }
  }

  const Project& project_;
  BindingTable table_;
  std::unordered_map<const Native*, NativeState> states_;
  std::set<std::pair<const JavaClass*, const LibraryGroup*>> foreign_copies_;
};

}  // namespace

// MinGW can export one function both as Java_f@8 and as Java_f.
bool BindingTable::is_used(const NativeLibrary& library, std::string_view symbol) const {
  const auto used = used_symbols.find(&library);
  return used != used_symbols.end() &&
         (used->second.contains(symbol) ||
          (symbol.contains('@') && used->second.contains(undecorated(symbol))));
}

std::vector<BindingTable> bind_natives(const Project& project) {
  std::map<Target, LibraryList> libraries_by_target;
  for (const NativeLibrary& library : project.get_libraries()) {
    // The dependency search may load a library, and then reject it.
    if (library.is_input() || !project.get_node(library).dependents.empty()) {
      LibraryList& loadable = libraries_by_target[library.target];
      if (library.matches_path) {
        loadable.push_back(&library);
      }
    }
  }
  for (const MissingLibrary& missing : project.missing_libraries) {
    if (missing.target) {
      libraries_by_target.try_emplace(*missing.target);
    }
  }
  std::vector<BindingTable> tables;
  tables.reserve(libraries_by_target.size());
  for (auto& [target, libraries] : libraries_by_target) {
    tables.push_back(BindingTableBuilder{project, target, std::move(libraries)}.build_table());
  }
  return tables;
}

}  // namespace jnisym
