#include "check/natives/results.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <tuple>

#include "support/find_values.hpp"
#include "support/text/word_lists.hpp"
#include "symbol/decoration.hpp"

namespace jnisym {
namespace {

/// Indexes the evidence that the libraries of one target have about unbound natives.
class EvidenceIndex {
public:
  EvidenceIndex(const Project& project, LibrarySpan libraries) : project_{&project} {
    for (const NativeLibrary* library : libraries) {
      if (library->is_input()) {
        add_load_order(*library);
      }
      if (library->could_register()) {
        add_names(*library);
      }
    }
  }

  /// A library in which the native links is irrelevant to those in which it does not.
  [[nodiscard]] bool is_relevant(const NativeLibrary& library, const Binding& binding) const {
    const LibraryList& failing = binding.failing_libraries;
    return std::ranges::any_of(find_values(roots_, &library), [&](const NativeLibrary* root) {
      return is_candidate_for(*project_->get_group(*root), project_->get_class(*binding.native)) &&
             (failing.empty() || std::ranges::contains(failing, root));
    });
  }

  [[nodiscard]] LibrarySpan find_libraries_with_name(const Native& native) const {
    return find_values(libraries_by_name_, native.method->name.text());
  }

  /// Whether `library`, which has the native's name as a string, may use it in a table that it
  /// builds at run time.
  [[nodiscard]] bool may_register(const NativeLibrary& library, const Binding& binding) const {
    const std::string& class_name = get_class_name(*binding.native);
    const std::string& name = binding.native->method->name.text();
    const LookupAnalysis& analysis = project_->get_analysis(library);
    const bool never_registers = analysis.basis == LookupAnalysis::Basis::own_code &&
                                 !analysis.may_register_natives && library.exports_methods();
    // A static entry for any class, or a registered overload, accounts for the string.
    const auto registered = registered_names_.find({&library, class_name});
    const bool is_accounted_for =
        static_entries_.contains({&library, name, binding.native->method->descriptor.text()}) ||
        (registered != registered_names_.end() && registered->second.is_complete &&
         registered->second.names.contains(name));
    return is_relevant(library, binding) && !never_registers && !is_accounted_for &&
           (library.strings.classes.contains(class_name) || !library.is_input() ||
            project_->get_group(library)->classes.contains(class_name));
  }

private:
  struct RegisteredNames {
    std::set<std::string_view> names{};
    bool is_complete = true;  ///< Every entry of every call is known.
  };

  void add_load_order(const NativeLibrary& root) {
    for (const NativeLibrary* library : project_->graph.get_load_order(root)) {
      if (library == &root || !library->is_input()) {
        roots_[library].push_back(&root);
      }
    }
  }

  void add_names(const NativeLibrary& library) {
    for (const RegisterNativesCall& call : project_->get_analysis(library).registrations) {
      RegisteredNames& registered = registered_names_[{&library, call.class_name}];
      registered.is_complete &= call.has_all_entries();
      registered.names.insert_range(std::views::transform(call.entries, &RegisteredNative::name));
    }
    for (const std::string& name : library.strings.method_names) {
      libraries_by_name_[name].push_back(&library);
    }
    for (const TableEntry& entry : std::views::join(library.tables)) {
      static_entries_.emplace(&library, entry.name, entry.descriptor);
    }
  }

  const Project* project_;
  LibraryMap<LibraryList> roots_;  ///< The inputs that load a library.
  std::map<std::string_view, LibraryList> libraries_by_name_;
  std::set<std::tuple<const NativeLibrary*, std::string_view, std::string_view>> static_entries_;
  /// By library and class.
  std::map<std::pair<const NativeLibrary*, std::string_view>, RegisteredNames> registered_names_;
};

/// The groups that have no library that loads on the target, which a rule reports by itself.
std::set<const LibraryGroup*> find_unusable_groups(const Project& project,
                                                   const BindingTable& table) {
  std::set<const LibraryGroup*> groups;
  for (const NativeLibrary& library : project.get_libraries()) {
    if (!library.matches_path && library.target == table.target) {
      groups.insert(project.get_group(library));
    }
  }
  for (const MissingLibrary& missing : project.missing_libraries) {
    if (missing.target == table.target) {
      groups.insert(missing.group);
    }
  }
  for (const NonLibrary& file : project.non_libraries) {
    if (file.path.os != table.target.os || !file.path.accepts_cpu(table.target.cpu)) {
      continue;
    }
    for (const LibraryGroup& group : project.groups) {
      if (group.get_stem() == file.path.stem) {
        groups.insert(&group);
      }
    }
  }
  for (const NativeLibrary* library : table.loadable_libraries) {
    groups.erase(project.get_group(*library));
  }
  groups.erase(nullptr);
  return groups;
}

/// Whether a library for a system in `hint` exports or registers `native`.
bool is_bound_on_hinted_os(const Native& native, const OsHint& hint, const Project& project) {
  const auto binds_native = [&](const NativeLibrary* library) {
    const auto has_export = [&](NameForm form) {
      std::string decorated;
      append_decorated(decorated, native.names.text(form), library->target,
                       native.method->descriptor.parameters());
      return library->has_export(decorated) || library->has_export(native.names.text(form));
    };
    return hint.includes(library->target.os) &&
           (has_export(NameForm::short_name) || has_export(NameForm::long_name) ||
            project.get_registrations(*library).natives.contains(&native));
  };
  return std::ranges::any_of(project.get_class(native).groups, [&](const LibraryGroup* group) {
    return std::ranges::any_of(group->libraries, binds_native);
  });
}

/// Assigns the causes that follow from the class of `results` alone.
void assign_class_causes(std::span<NativeResult> results, const Project& project, Os os,
                         const std::set<const LibraryGroup*>& unusable_groups) {
  const NativeClass& type = project.get_class(*results.front().native);
  const auto hint = find_class_os_hint(type, project);
  const bool is_class_unlinked = std::ranges::none_of(results, is_linked, &Binding::status);
  const bool lacks_library = std::ranges::any_of(
      unusable_groups, [&](const LibraryGroup* group) { return is_candidate_for(*group, type); });
  const auto is_other_os_native = [&](const Native& native) {
    return hint->ambiguous_offset
               ? is_class_unlinked && is_bound_on_hinted_os(native, *hint, project)
               : is_class_unlinked || is_bound_on_hinted_os(native, *hint, project);
  };
  for (NativeResult& result : results) {
    if (is_linked(result.status) || result.status == BindingStatus::conflict) {
      continue;
    }
    if (type.framework != Framework::none) {
      result = {{result.native, BindingStatus::unverified}, Cause::framework};
    } else if (hint && !hint->includes(os) && is_other_os_native(*result.native)) {
      result = {{result.native, BindingStatus::missing}, Cause::other_os};
    } else if (lacks_library && result.status == BindingStatus::missing) {
      result.cause = Cause::absent;
      result.lacks_usable_library = true;
    }
  }
}

void assign_near_miss_causes(std::span<NativeResult> results, const BindingTable& table,
                             const EvidenceIndex& evidence, const Project& project) {
  std::vector<NativeResult*> unbound_methods;
  std::vector<const Native*> natives;
  for (NativeResult& result : results) {
    if (result.status == BindingStatus::missing && !result.cause) {
      unbound_methods.push_back(&result);
      natives.push_back(result.native);
    }
  }
  const UnmatchedSymbols symbols =
      collect_unmatched_symbols(table.loadable_libraries, project.registrations,
                                [&](const NativeLibrary& library, const NamedExport& named) {
                                  return !table.is_used(library, named.symbol);
                                });
  std::vector<Diagnosis> diagnoses =
      diagnose_natives(natives, symbols, [&](const NativeLibrary& library, const Native& native) {
        return evidence.is_relevant(
            library, **std::ranges::lower_bound(unbound_methods, &native, {}, &Binding::native));
      });
  std::set<const Native*> beyond_count;
  for (const NativeLibrary* library : table.loadable_libraries) {
    beyond_count.insert_range(project.get_registrations(*library).beyond_count);
  }
  for (auto&& [result, diagnosis] : std::views::zip(unbound_methods, diagnoses)) {
    result->cause = diagnosis.cause;
    result->candidates = std::move(diagnosis.candidates);
    result->is_beyond_count = beyond_count.contains(result->native);
    result->has_name_in_library = !evidence.find_libraries_with_name(*result->native).empty();
  }
}

/// A table that is built at run time leaves only the names of the class and the method, so these
/// make an absent native unverified. `results` are those of one class.
void apply_name_evidence(std::span<NativeResult> results, const EvidenceIndex& evidence) {
  const auto evidence_count = std::ranges::count_if(results, [](const NativeResult& result) {
    return result.status != BindingStatus::missing || result.has_name_in_library;
  });
  // If a library has nothing else of the class, a few common names are a coincidence.
  if (2 * evidence_count < std::ssize(results) &&
      std::ranges::none_of(results, is_linked, &Binding::status)) {
    return;
  }
  for (NativeResult& result : results) {
    if (result.cause != Cause::absent || result.lacks_usable_library) {
      continue;
    }
    const LibrarySpan libraries = evidence.find_libraries_with_name(*result.native);
    const auto library = std::ranges::find_if(libraries, [&](const NativeLibrary* candidate) {
      return evidence.may_register(*candidate, result);
    });
    if (library != libraries.end()) {
      result.status = BindingStatus::unverified;
      result.unverified_reason = UnverifiedReason::name_only;
      result.cause.reset();
      result.library = *library;
    }
  }
}

void assign_causes(std::span<NativeResult> results, const BindingTable& table,
                   const Project& project) {
  std::vector<std::span<NativeResult>> failing_classes;
  for (const auto class_results : std::views::chunk_by(results, has_same_class)) {
    if (!std::ranges::all_of(class_results, is_linked, &Binding::status)) {
      failing_classes.emplace_back(class_results);
    }
  }
  if (failing_classes.empty()) {
    return;
  }
  const std::set<const LibraryGroup*> unusable_groups = find_unusable_groups(project, table);
  for (const std::span<NativeResult> class_results : failing_classes) {
    assign_class_causes(class_results, project, table.target.os, unusable_groups);
  }
  const EvidenceIndex evidence{project, table.loadable_libraries};
  assign_near_miss_causes(results, table, evidence, project);
  for (const std::span<NativeResult> class_results : failing_classes) {
    apply_name_evidence(class_results, evidence);
  }
}

}  // namespace

std::vector<TargetResult> diagnose_bindings(const Project& project) {
  std::vector<TargetResult> results;
  for (const BindingTable& table : bind_natives(project)) {
    TargetResult result{table.target, table.libraries};
    result.natives.reserve(table.bindings.size());
    for (const Binding& binding : table.bindings) {
      result.natives.push_back({binding});
      if (binding.status == BindingStatus::conflict) {
        result.natives.back().candidates = {{std::string{binding.bound_symbol}, binding.library}};
      }
    }
    assign_causes(result.natives, table, project);
    for (const NativeLibrary* library : table.libraries) {
      for (const std::string& symbol : library->exports) {
        if (is_method_symbol(symbol) && !table.is_used(*library, symbol)) {
          result.orphans.push_back({symbol, library});
        }
      }
    }
    results.push_back(mark_obfuscated_natives(std::move(result), project));
  }
  return results;
}

std::optional<OsHint> find_class_os_hint(const NativeClass& type, const Project& project) {
  auto hint = find_os_hint(type.get_name());
  if (!hint || !hint->ambiguous_offset) {
    return hint;
  }
  const auto has_counterpart = [&](std::string_view system) {
    const std::string prefix = type.get_name().substr(0, *hint->ambiguous_offset).append(system);
    const auto other =
        std::ranges::lower_bound(project.native_classes, prefix, {}, &NativeClass::get_name);
    return !type.get_name().starts_with(prefix) && other != project.native_classes.end() &&
           other->get_name().starts_with(prefix);
  };
  if (any_word(
          "linux/ unix/ posix/ x11/ gtk/ win/ win32/ windows/ mac/ macos/ macosx/ osx/ darwin/ "
          "Linux Unix Posix MacOS OSX Darwin Epoll",
          has_counterpart)) {
    hint->ambiguous_offset.reset();
  }
  return hint;
}

}  // namespace jnisym
