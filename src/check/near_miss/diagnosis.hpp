#pragma once

#include <array>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "project/native_classes.hpp"

// Near misses: symbols and table entries that were probably meant for an unbound native.

namespace jnisym {

/// Why a native is missing or unverified. Those before `absent` are tried in this order.
enum class Cause : std::uint8_t {
  not_exported,
  cxx_linkage,
  decoration,
  bad_escape,
  name_suffix,
  wrong_signature,
  moved,
  misspelled,
  absent,
  no_library,
  other_os,
  framework,
};

inline constexpr auto cause_names = std::to_array<std::string_view>(
    {"not-exported", "cxx-linkage", "decoration", "bad-escape", "name-suffix", "wrong-signature",
     "moved", "misspelled", "absent", "no-library", "other-os", "framework"});
static_assert(cause_names.size() == std::to_underlying(Cause::framework) + 1);

constexpr std::string_view to_string(Cause cause) {
  return cause_names.at(std::to_underlying(cause));
}

/// A symbol or table entry that no native uses. Borrows its texts.
struct UnmatchedSymbol {
  /// `hidden` includes the exports that are not functions.
  enum class Kind : std::uint8_t { exported, hidden, table_entry };

  Kind kind;
  std::string_view name;  ///< As the library spells it; for a table entry, the method's name.
  const NativeLibrary* library = nullptr;
  std::string_view function{};    ///< A symbol's name in source: undecorated and demangled.
  bool is_mangled = false;        ///< By a C++ or Rust compiler.
  std::string_view descriptor{};  ///< Of a table entry.
  std::string_view class_name{};  ///< Of a table entry's table, or "" if it is unknown.
};

using UnmatchedSymbols = std::vector<UnmatchedSymbol>;

/// Derives `function` and `is_mangled` from the symbol `name`.
[[nodiscard]] UnmatchedSymbol parse_unmatched_symbol(UnmatchedSymbol::Kind kind,
                                                     std::string_view name,
                                                     const NativeLibrary* library);

/// The exports that pass `is_unused`, then the hidden symbols, then the unmatched table entries.
[[nodiscard]] UnmatchedSymbols collect_unmatched_symbols(
    LibrarySpan libraries, const LibraryMap<Registrations>& registrations,
    const ExportPredicate& is_unused);

struct Candidate {
  std::string symbol;  ///< For a table entry, its name and descriptor.
  const NativeLibrary* library;
  bool is_table_entry = false;
  friend bool operator==(const Candidate&, const Candidate&) = default;
};

struct Diagnosis {
  Cause cause = Cause::absent;
  std::vector<Candidate> candidates{};
};

/// Whether the symbols of a library may be meant for a native. If it is empty, all may.
using RelevancePredicate = std::function<bool(const NativeLibrary&, const Native&)>;

/// Returns one Diagnosis for each of `natives`, in which those of one class must be adjacent. A
/// symbol that explains one native is not offered for a later cause. Takes linear time.
[[nodiscard]] std::vector<Diagnosis> diagnose_natives(std::span<const Native* const> natives,
                                                      const UnmatchedSymbols& symbols,
                                                      const RelevancePredicate& is_relevant = {});

/// The SimilarSymbolFinder for `load_project`.
[[nodiscard]] std::vector<SimilarSymbols> find_similar_symbols(
    std::span<const Native* const> natives, const DependencyGraph& graph,
    const LibraryMap<Registrations>& registrations, const ExportPredicate& is_unused);

/// Whether the Rust compiler mangled `symbol`.
[[nodiscard]] bool is_rust_symbol(std::string_view symbol);

}  // namespace jnisym
