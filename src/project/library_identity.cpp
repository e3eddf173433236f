#include "project/library_identity.hpp"

#include <algorithm>
#include <iterator>

#include "jnisym/symbol/demangle.hpp"
#include "support/sorting.hpp"
#include "support/text/word_lists.hpp"
#include "symbol/decoration.hpp"

namespace jnisym {
namespace {

/// Whether `pool` has most of the application classes that `analysis` looks up, if there are any.
std::optional<bool> has_most_classes(const StringPool& pool, const LookupAnalysis& analysis) {
  std::set<std::string_view> names;
  for (const Lookup& lookup : analysis.lookups) {
    if (lookup.kind == Lookup::Kind::type &&
        !starts_with_any(lookup.owner.name, "java/ android/ [") &&
        !std::ranges::binary_search(analysis.computed_strings, lookup.owner.name)) {
      names.insert(lookup.owner.name);
    }
  }
  const auto shared_count = std::ranges::count_if(
      names, [&](std::string_view name) { return pool.contains_class_name(name); });
  return names.empty() ? std::nullopt : std::optional{2 * shared_count > std::ssize(names)};
}

/// Whether `pool` has most of the member names that `analysis` looks up or registers.
bool has_most_members(const StringPool& pool, const LookupAnalysis& analysis) {
  std::ptrdiff_t balance = 0;
  for (const Lookup& lookup : analysis.lookups) {
    if (!lookup.name.empty()) {
      balance += pool.contains(lookup.name) ? 1 : -1;
    }
  }
  for (const RegisterNativesCall& registration : analysis.registrations) {
    for (const RegisteredNative& entry : registration.entries) {
      balance += pool.contains(entry.name) ? 1 : -1;
    }
  }
  return balance > 0;
}

bool has_matching_strings(const NativeLibrary& library, const NativeLibrary& candidate) {
  const StringPool& pool = library.analysis.string_pool;
  if (const auto has_classes = has_most_classes(pool, candidate.analysis)) {
    return *has_classes;
  }
  return has_most_members(pool, candidate.analysis) || are_in_same_archive(library, candidate);
}

}  // namespace

LibraryIdentity identify_by_exports(const NativeLibrary& library) {
  LibraryIdentity identity{&library};
  Demangler demangler;
  for (const std::string& symbol : library.exports) {
    if (const auto method = is_method_symbol(symbol) ? demangler.demangle(symbol) : std::nullopt) {
      if (!identity.classes.contains(method->owner)) {
        identity.classes.emplace(method->owner);
      }
      identity.native_hashes.push_back(std::hash<std::string_view>{}(undecorated(symbol)));
    }
  }
  sort_and_drop_repeats(identity.native_hashes);
  return identity;
}

bool is_same_library(const LibraryIdentity& identity, const LibraryIdentity& candidate) {
  const bool has_same_name = identity.library->path.stem == candidate.library->path.stem;
  if (identity.classes.empty() || candidate.classes.empty()) {
    return has_same_name && has_matching_strings(*identity.library, *candidate.library);
  }
  if (has_same_name) {
    return std::ranges::any_of(identity.classes, [&](const std::string& name) {
      return candidate.classes.contains(name);
    });
  }
  // The classes matter: netty's epoll and kqueue libraries share most natives.
  std::vector<std::size_t> shared;
  std::ranges::set_intersection(identity.native_hashes, candidate.native_hashes,
                                std::back_inserter(shared));
  return 2 * shared.size() >
             std::max(identity.native_hashes.size(), candidate.native_hashes.size()) &&
         std::ranges::includes(candidate.classes, identity.classes);
}

bool are_in_same_archive(const NativeLibrary& a, const NativeLibrary& b) {
  const auto get_archive_path = [](std::string_view path) {
    return path.substr(0, path.contains("!/") ? path.rfind("!/") : 0);
  };
  return get_archive_path(a.file->path) == get_archive_path(b.file->path);
}

}  // namespace jnisym
