// Comparing every native with every symbol would be quadratic. A typo leaves either the prefix or
// the suffix of a name intact, so only the neighbours in those two sort orders are compared.

#include "check/near_miss/matchers.hpp"
#include "support/text/similarity.hpp"

namespace jnisym::near_miss {
namespace {

using NamedSymbol = std::pair<std::string, const UnmatchedSymbol*>;

struct NearestSymbol {
  std::size_t max_distance;
  SymbolList symbols{};  ///< At most one.

  /// Considers the neighbours of `key` in the sorted `rows`.
  void search_neighbours(std::span<const NamedSymbol> rows, const std::string& key) {
    constexpr std::ptrdiff_t window_radius = 6;
    const auto middle = std::ranges::lower_bound(rows, key, {}, &NamedSymbol::first);
    for (const auto& [name, symbol] :
         std::span{std::ranges::prev(middle, window_radius, rows.begin()),
                   std::ranges::next(middle, window_radius, rows.end())}) {
      const std::size_t distance = edit_distance(key, name, max_distance);
      if (distance < max_distance || (distance == max_distance && symbols.empty())) {
        *this = {distance, {symbol}};
      }
    }
  }
};

}  // namespace

Matches match_misspelled(const MatchInput& input) {
  std::vector<NamedSymbol> by_prefix;
  std::vector<NamedSymbol> by_suffix;
  for (const UnmatchedSymbol* symbol : input.get_exports()) {
    const std::string name = normalize_function_name(strip_parameters(symbol->function));
    by_prefix.emplace_back(name, symbol);
    by_suffix.emplace_back(std::string{name.rbegin(), name.rend()}, symbol);
  }
  std::ranges::stable_sort(by_prefix, {}, &NamedSymbol::first);
  std::ranges::stable_sort(by_suffix, {}, &NamedSymbol::first);
  return input.match_each([&](const Native& native) {
    const auto length =
        static_cast<std::size_t>(std::ranges::count_if(native.method->name.text(), is_alnum));
    NearestSymbol nearest{std::min(length / 3, 2UZ)};
    if (native.names.is_looked_up(NameForm::long_name) && length > 0) {
      const std::string key = normalize_function_name(native.names.text(NameForm::short_name));
      nearest.search_neighbours(by_prefix, key);
      nearest.search_neighbours(by_suffix, {key.rbegin(), key.rend()});
    }
    return nearest.symbols;
  });
}

}  // namespace jnisym::near_miss
