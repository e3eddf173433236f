#pragma once

#include <vector>

#include "check/lookups/resolution.hpp"

namespace jnisym {

/// A lookup that is missing or unverified.
struct LookupFailure {
  const NativeLibrary* library;
  const Lookup* lookup;
  LookupResolution resolution;
};

/// A lookup that several libraries of a group or several functions make counts once.
struct LookupCoverage {
  std::size_t total_count = 0;
  std::size_t checked_count = 0;
  std::size_t untraced_name_count = 0;  ///< Strings that look like names, and are in no lookup.
};

struct LookupResults {
  LibraryList libraries{};  ///< Those whose JNI calls are checked.
  std::vector<LookupFailure> failures{};
  LookupCoverage coverage{};
};

/// Resolves what each library looks up against the classes, as a JVM would.
[[nodiscard]] LookupResults resolve_lookups(const Project& project);

/// False if `function` of `library` is reached only from natives that no class declares, as after
/// shrinking, or whose classes load another copy of the library.
[[nodiscard]] bool is_reachable(const CallingFunction& function, const NativeLibrary& library,
                                const Project& project);

}  // namespace jnisym
