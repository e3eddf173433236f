#pragma once

#include <deque>

#include "project/tables/registrations.hpp"

// Where the code of a library cannot be analyzed, the same library for another platform, its
// fallback library, supplies the results.

namespace jnisym {

/// The analyses that replace those of some libraries.
struct FallbackAnalyses {
  LibraryMap<LookupAnalysis> analyses{};

  /// The replacement for `library.analysis` if there is one, else `library.analysis`.
  [[nodiscard]] const LookupAnalysis& get_analysis(const NativeLibrary& library) const;
};

/// Each library whose analysis has a string pool takes from its fallback library the results whose
/// strings are in that pool. A fallback in the same archive is preferred, then one for the same OS.
[[nodiscard]] FallbackAnalyses find_fallback_analyses(const std::deque<NativeLibrary>& libraries);

/// A compiler may build a short table at run time for one CPU, and not for another. Returns
/// `registrations` with the natives that the same library in the same source registers, for each
/// library without an analysis of its own that has their class, name and descriptor as strings but
/// in no static table. The other library also resolves ambiguous entries.
[[nodiscard]] LibraryMap<Registrations> merge_fallback_registrations(
    LibraryMap<Registrations> registrations, const std::deque<NativeLibrary>& libraries,
    const FallbackAnalyses& fallbacks);

}  // namespace jnisym
