#include "project/fallback_libraries.hpp"

#include <ranges>
#include <tuple>

#include "project/library_identity.hpp"
#include "support/find_values.hpp"

namespace jnisym {
namespace {

using Identities = std::vector<const LibraryIdentity*>;

/// The results of `fallback` whose strings are in `pool`, without addresses.
LookupAnalysis transfer_analysis(const LookupAnalysis& fallback, const StringPool& pool) {
  const auto is_shared = [&](const std::string& text) {
    return text.empty() || pool.contains_class_name(text) ||
           std::ranges::binary_search(fallback.computed_strings, text);
  };
  // Only a class that FindClass names must have a string; a native's argument has none.
  std::set<std::string_view> absent_classes;
  for (const Lookup& lookup : fallback.lookups) {
    if (lookup.kind == Lookup::Kind::type && !is_shared(lookup.owner.name)) {
      absent_classes.insert(lookup.owner.name);
    }
  }
  LookupAnalysis result{.basis = LookupAnalysis::Basis::fallback,
                        .functions = fallback.functions,
                        .lookups = fallback.lookups,
                        .registrations = fallback.registrations,
                        .incomplete = fallback.incomplete,
                        .floats_use_integer_slots = fallback.floats_use_integer_slots};
  for (CallingFunction& function : result.functions) {
    function.address = 0;
  }
  for (IncompleteFunction& incomplete : result.incomplete) {
    incomplete.function.address = 0;
  }
  const auto is_absent = [&](const auto& member) {
    return !is_shared(member.name) || !is_shared(member.descriptor);
  };
  std::erase_if(result.lookups, [&](const Lookup& lookup) {
    return absent_classes.contains(lookup.owner.name) ||
           (lookup.is_explicit() && is_absent(lookup));
  });
  std::erase_if(result.registrations, [&](const RegisterNativesCall& call) {
    return absent_classes.contains(call.class_name);
  });
  for (RegisterNativesCall& call : result.registrations) {
    call.table.reset();
    std::erase_if(call.entries, is_absent);
    for (RegisteredNative& entry : call.entries) {
      entry = {entry.name, entry.descriptor, entry.has_fast_jni_prefix};
    }
  }
  return result;
}

const std::string& get_library_path(const LibraryIdentity* identity) {
  return identity->library->file->path;
}

/// `candidates` are sorted by path. Comparing only those near `path` keeps the work linear.
std::span<const LibraryIdentity* const> select_nearest(
    std::span<const LibraryIdentity* const> candidates, const std::string& path) {
  constexpr std::size_t radius = 32;
  const auto index = static_cast<std::size_t>(
      std::ranges::lower_bound(candidates, path, {}, get_library_path) - candidates.begin());
  candidates = candidates.subspan(index - std::min(index, radius));
  return candidates.first(std::min(candidates.size(), 2 * radius));
}

/// The best of `candidates` that is the same library as `identity`, or null.
const NativeLibrary* choose_fallback(const LibraryIdentity& identity, Identities candidates) {
  const NativeLibrary& library = *identity.library;
  const std::string& path = library.file->path;
  std::ranges::stable_sort(candidates, std::greater{}, [&](const LibraryIdentity* candidate) {
    const auto common_end = std::ranges::mismatch(path, get_library_path(candidate)).in1;
    return std::tuple{
        are_in_same_archive(library, *candidate->library),
        !identity.native_hashes.empty() && identity.native_hashes == candidate->native_hashes,
        std::count(path.begin(), common_end, '/'),
        library.get_packaged_target().os == candidate->library->get_packaged_target().os};
  });
  const auto best = std::ranges::find_if(candidates, [&](const LibraryIdentity* candidate) {
    return is_same_library(identity, *candidate);
  });
  return best == candidates.end() ? nullptr : (*best)->library;
}

void merge_registrations(const Registrations& fallback, const NativeLibrary& library,
                         Registrations& registrations) {
  std::set<std::string_view> static_entry_names;
  for (const TableEntry& entry : library.tables | std::views::join) {
    static_entry_names.insert(entry.name);
  }
  for (const auto& [native, status] : fallback.natives) {
    if (status < RegistrationStatus::registered ||
        !library.strings.classes.contains(get_class_name(*native))) {
      continue;
    }
    const std::string& name = native->method->name.text();
    const auto current = registrations.natives.find(native);
    if (current != registrations.natives.end()
            ? current->second == RegistrationStatus::ambiguous
            : !static_entry_names.contains(name) && library.strings.method_names.contains(name) &&
                  library.analysis.string_pool.contains(native->method->descriptor.text())) {
      registrations.add_status(*native, status);
    }
  }
}

}  // namespace

const LookupAnalysis& FallbackAnalyses::get_analysis(const NativeLibrary& library) const {
  const auto entry = analyses.find(&library);
  return entry == analyses.end() ? library.analysis : entry->second;
}

FallbackAnalyses find_fallback_analyses(const std::deque<NativeLibrary>& libraries) {
  const auto needs_fallback = [](const NativeLibrary& library) {
    return !library.analysis.string_pool.empty();
  };
  if (std::ranges::none_of(libraries, needs_fallback)) {
    return {};
  }
  std::vector<LibraryIdentity> analyzed;
  for (const NativeLibrary& library : libraries) {
    if (library.analysis.basis == LookupAnalysis::Basis::own_code && !needs_fallback(library)) {
      analyzed.push_back(identify_by_exports(library));
    }
  }
  std::ranges::stable_sort(analyzed, {}, [](const LibraryIdentity& identity) -> const auto& {
    return get_library_path(&identity);
  });
  std::map<std::vector<std::size_t>, Identities> by_natives;
  std::map<std::string_view, Identities> by_name;
  for (const LibraryIdentity& identity : analyzed) {
    if (!identity.native_hashes.empty()) {
      by_natives[identity.native_hashes].push_back(&identity);
    }
    by_name[identity.library->path.stem].push_back(&identity);
  }
  FallbackAnalyses fallbacks;
  for (const NativeLibrary& library : libraries | std::views::filter(needs_fallback)) {
    const LibraryIdentity identity = identify_by_exports(library);
    const std::string& path = library.file->path;
    Identities candidates;
    candidates.append_range(select_nearest(find_values(by_natives, identity.native_hashes), path));
    candidates.append_range(select_nearest(find_values(by_name, library.path.stem), path));
    const NativeLibrary* const fallback = choose_fallback(identity, std::move(candidates));
    if (fallback != nullptr && (library.analysis.basis == LookupAnalysis::Basis::none ||
                                fallback->analysis.registers_natives())) {
      fallbacks.analyses[&library] =
          transfer_analysis(fallback->analysis, library.analysis.string_pool);
    }
  }
  return fallbacks;
}

LibraryMap<Registrations> merge_fallback_registrations(LibraryMap<Registrations> registrations,
                                                       const std::deque<NativeLibrary>& libraries,
                                                       const FallbackAnalyses& fallbacks) {
  const auto is_analyzed = [&](const NativeLibrary& library) {
    return fallbacks.get_analysis(library).basis == LookupAnalysis::Basis::own_code;
  };
  std::map<std::pair<const Source*, std::string_view>, const NativeLibrary*> candidates;
  for (const NativeLibrary& library : libraries | std::views::filter(is_analyzed)) {
    candidates.try_emplace({library.source, library.path.stem}, &library);
  }
  for (const NativeLibrary& library : libraries | std::views::filter(std::not_fn(is_analyzed))) {
    const NativeLibrary* const fallback = candidates[{library.source, library.path.stem}];
    if (fallback != nullptr && !registrations.at(fallback).natives.empty() &&
        is_same_library(identify_by_exports(library), identify_by_exports(*fallback))) {
      merge_registrations(registrations.at(fallback), library, registrations.at(&library));
    }
  }
  return registrations;
}

}  // namespace jnisym
