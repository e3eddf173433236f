#include "check/near_miss/diagnosis.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_set>

#include "check/near_miss/matchers.hpp"
#include "jnisym/symbol/demangle.hpp"
#include "symbol/decoration.hpp"

namespace jnisym {
namespace {

constexpr std::array near_miss_matchers{
    std::pair{Cause::not_exported, &near_miss::match_not_exported},
    std::pair{Cause::cxx_linkage, &near_miss::match_cxx_linkage},
    std::pair{Cause::decoration, &near_miss::match_decoration},
    std::pair{Cause::bad_escape, &near_miss::match_bad_escape},
    std::pair{Cause::name_suffix, &near_miss::match_name_suffix},
    std::pair{Cause::wrong_signature, &near_miss::match_wrong_signature},
    std::pair{Cause::moved, &near_miss::match_moved},
    std::pair{Cause::misspelled, &near_miss::match_misspelled},
};

std::string_view strip_leading(std::string_view symbol, std::string_view characters) {
  return symbol.substr(std::min(symbol.find_first_not_of(characters), symbol.size()));
}

/// The Java_ name inside "?Java_a_f@@YAXXZ", "_ZN2ns8Java_a_fEv" or "_RNvCs1_2ex8Java_a_f". Returns
/// "" if a mangled `symbol` has none, and nullopt if `symbol` is not mangled.
std::optional<std::string_view> extract_mangled_function(std::string_view symbol) {
  if (consume(symbol, "?")) {
    return take_until(symbol, '@');
  }
  symbol = strip_leading(undecorated(symbol), "_");
  if (!symbol.starts_with('Z') && !symbol.starts_with("RN")) {
    return std::nullopt;
  }
  // The name follows its length, which may itself follow a name that ends in digits.
  const std::size_t start = std::min(symbol.find(jni_prefix), symbol.size());
  const std::string_view rest = symbol.substr(start);
  std::string_view function;
  for (std::size_t count = 1; count <= start && is_digit(symbol[start - count]); ++count) {
    const auto length = parse_digits(symbol.substr(start - count, count), 10);
    if (length && *length <= rest.size()) {
      function = rest.substr(0, static_cast<std::size_t>(*length));
    }
  }
  return function;
}

std::vector<Candidate> to_candidates(const near_miss::SymbolList& symbols) {
  constexpr std::size_t max_candidate_count = 5;
  std::vector<Candidate> candidates;
  for (const UnmatchedSymbol* symbol : symbols) {
    Candidate candidate{concatenated({symbol->name, symbol->descriptor}), symbol->library,
                        symbol->kind == UnmatchedSymbol::Kind::table_entry};
    if (candidates.size() < max_candidate_count && !std::ranges::contains(candidates, candidate)) {
      candidates.push_back(std::move(candidate));
    }
  }
  return candidates;
}

}  // namespace

UnmatchedSymbol parse_unmatched_symbol(UnmatchedSymbol::Kind kind, std::string_view name,
                                       const NativeLibrary* library) {
  const auto demangled = extract_mangled_function(name);
  return {kind, name, library, strip_leading(demangled.value_or(undecorated(name)), "_@"),
          demangled.has_value()};
}

UnmatchedSymbols collect_unmatched_symbols(LibrarySpan libraries,
                                           const LibraryMap<Registrations>& registrations,
                                           const ExportPredicate& is_unused) {
  using enum UnmatchedSymbol::Kind;
  UnmatchedSymbols symbols;
  for (const NativeLibrary* library : libraries) {
    for (const NamedExport& named : library->get_named_exports()) {
      if (is_unused(*library, named) && !undecorated(named.symbol).starts_with(critical_prefix)) {
        symbols.push_back(parse_unmatched_symbol(exported, named.symbol, library));
      }
    }
    for (const auto* names : {&library->hidden_symbols, &library->exported_variables}) {
      for (const std::string& name : *names) {
        symbols.push_back(parse_unmatched_symbol(hidden, name, library));
      }
    }
    for (const auto& [entry, type, is_stale] : registrations.at(library).unmatched_entries) {
      symbols.push_back({table_entry,
                         entry.name,
                         library,
                         {},
                         false,
                         entry.descriptor,
                         type == nullptr ? std::string_view{} : type->name.internal_form()});
    }
  }
  std::ranges::stable_sort(symbols, {}, &UnmatchedSymbol::kind);
  return symbols;
}

std::vector<Diagnosis> diagnose_natives(std::span<const Native* const> natives,
                                        const UnmatchedSymbols& symbols,
                                        const RelevancePredicate& is_relevant) {
  near_miss::MatchInput input{{}, {}, is_relevant};
  for (const UnmatchedSymbol& symbol : symbols) {
    if (!symbol.function.empty() || symbol.kind == UnmatchedSymbol::Kind::table_entry) {
      input.symbols.push_back(&symbol);
    }
  }
  std::vector<Diagnosis> diagnoses(natives.size());
  std::vector pending_indexes(std::from_range, std::views::iota(0UZ, natives.size()));
  for (const auto& [cause, match] : near_miss_matchers) {
    if (pending_indexes.empty() || input.symbols.empty()) {
      break;
    }
    input.natives.clear();
    for (const std::size_t index : pending_indexes) {
      input.natives.push_back(natives[index]);
    }
    std::unordered_set<const UnmatchedSymbol*> matched_symbols;
    for (const auto& [index, matches] : std::views::zip(pending_indexes, match(input))) {
      if (!matches.empty()) {
        diagnoses[index] = {cause, to_candidates(matches)};
        matched_symbols.insert_range(matches);
      }
    }
    std::erase_if(pending_indexes,
                  [&](std::size_t index) { return diagnoses[index].cause != Cause::absent; });
    std::erase_if(input.symbols,
                  [&](const UnmatchedSymbol* symbol) { return matched_symbols.contains(symbol); });
  }
  return diagnoses;
}

std::vector<SimilarSymbols> find_similar_symbols(std::span<const Native* const> natives,
                                                 const DependencyGraph& graph,
                                                 const LibraryMap<Registrations>& registrations,
                                                 const ExportPredicate& is_unused) {
  LibraryList libraries;
  for (const NativeLibrary& library : graph.libraries) {
    libraries.push_back(&library);
  }
  std::vector<SimilarSymbols> results;
  for (const auto& [cause, candidates] :
       diagnose_natives(natives, collect_unmatched_symbols(libraries, registrations, is_unused))) {
    results.push_back({.is_in_other_class = cause == Cause::moved});
    for (const Candidate& candidate : candidates) {
      results.back().symbols.emplace_back(candidate.symbol, candidate.library);
    }
  }
  return results;
}

bool is_rust_symbol(std::string_view symbol) {
  // The legacy scheme is C++'s with a hash at the end: "17h", 16 hex digits and "E".
  constexpr std::size_t hash_size = 20;
  symbol = strip_leading(symbol.substr(0, symbol.find(".llvm.")), "_");
  return symbol.starts_with("RN") || (symbol.starts_with("ZN") && symbol.size() > hash_size &&
                                      symbol.substr(symbol.size() - hash_size).starts_with("17h"));
}

}  // namespace jnisym
