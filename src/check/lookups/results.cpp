#include "check/lookups/results.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "jni/resolve/declared_types.hpp"
#include "jnisym/symbol/mangle.hpp"

namespace jnisym {
namespace {

/// Resolves the lookups of one group, whose libraries and functions repeat most of them.
class GroupLookupResolver {
public:
  GroupLookupResolver(const LibraryGroup& group, const Project& project, MemberResolver& members,
                      ContainerClassCache& cache)
      : project_{&project}, members_{&members}, scope_{group, project, cache} {}

  [[nodiscard]] std::vector<LookupFailure> find_failures(const NativeLibrary& library) {
    const LookupAnalysis& analysis = project_->get_analysis(library);
    std::vector<LookupFailure> failures;
    std::set<std::size_t> satisfied_fallback_groups;
    for (const Lookup& lookup : analysis.lookups) {
      const bool has_name = lookup.is_explicit() || lookup.kind == Lookup::Kind::throw_new;
      if (!has_name || !is_reachable(analysis.functions[lookup.function], library, *project_)) {
        continue;
      }
      const ClassConstraint owner = resolve_declared_class(lookup, analysis, project_->classes);
      const LookupResolution& resolution = get_resolution(lookup, owner);
      if (resolution.status >= LookupStatus::unverified) {
        failures.push_back({&library, &lookup, resolution});
      } else if (resolution.status == LookupStatus::found || is_runtime_class(owner.name) ||
                 owner.name.empty()) {
        satisfied_fallback_groups.insert(lookup.fallback_group);
      }
    }
    for (auto& [unused_library, lookup, resolution] : failures) {
      if (lookup->fallback_group != 0 &&
          satisfied_fallback_groups.contains(lookup->fallback_group)) {
        resolution.status = LookupStatus::unverified;
        resolution.harmless_if = HarmlessIf::alternative_succeeds;
      } else if (lookup->is_optional && !scope_.is_obfuscated()) {
        resolution.status = LookupStatus::unverified;
        resolution.harmless_if = HarmlessIf::exception_cleared;
      }
    }
    return failures;
  }

  void add_coverage(LookupCoverage& coverage) const {
    for (const bool is_checked : std::views::values(is_checked_)) {
      ++coverage.total_count;
      coverage.checked_count += is_checked ? 1 : 0;
    }
  }

private:
  /// The kind, class, name and descriptor.
  using Signature = std::tuple<Lookup::Kind, std::string, std::string_view, std::string_view>;

  const LookupResolution& get_resolution(const Lookup& lookup, const ClassConstraint& owner) {
    const Signature signature{lookup.kind, owner.name, lookup.name, lookup.descriptor};
    const auto [entry, is_new] =
        resolutions_.try_emplace({signature, owner.kind, lookup.owner.is_named()});
    if (is_new) {
      entry->second = resolve_lookup(lookup, owner, project_->classes, *members_, scope_);
      if (lookup.is_explicit()) {
        is_checked_[signature] |= entry->second.status != LookupStatus::unchecked;
      }
    }
    return entry->second;
  }

  const Project* project_;
  MemberResolver* members_;
  ClassSearchScope scope_;
  /// The key is all that a resolution depends on.
  std::map<std::tuple<Signature, ClassConstraint::Kind, bool>, LookupResolution> resolutions_;
  std::map<Signature, bool> is_checked_;
};

}  // namespace

bool is_reachable(const CallingFunction& function, const NativeLibrary& library,
                  const Project& project) {
  const auto loads_library = [&](const Native* native) {
    return !std::ranges::contains(project.get_class(*native).foreign_copies,
                                  project.get_group(library));
  };
  return function.has_other_callers ||
         std::ranges::any_of(function.entry_points, [&](const std::string& symbol) {
           return !symbol.starts_with(jni_prefix) ||
                  std::ranges::any_of(project.natives.find_by_jni_name(symbol), loads_library);
         });
}

LookupResults resolve_lookups(const Project& project) {
  LookupResults results;
  MemberResolver members{project.classes};
  ContainerClassCache cache{project.inputs};
  for (const LibraryGroup& group : project.groups) {
    std::optional<GroupLookupResolver> resolver;
    std::set<std::string_view> untraced_names;
    for (const NativeLibrary* const library : group.libraries) {
      if (!library->matches_path || project.inputs.classes.empty()) {
        continue;
      }
      results.libraries.push_back(library);
      const LookupAnalysis& analysis = project.get_analysis(*library);
      untraced_names.insert_range(analysis.unmatched_strings);
      untraced_names.insert_range(analysis.unnamed_descriptors);
      if (!resolver && !analysis.lookups.empty()) {
        resolver.emplace(group, project, members, cache);
      }
      if (resolver) {
        results.failures.append_range(resolver->find_failures(*library));
      }
    }
    results.coverage.untraced_name_count += untraced_names.size();
    if (resolver) {
      resolver->add_coverage(results.coverage);
    }
  }
  return results;
}

}  // namespace jnisym
