#pragma once

#include <algorithm>

#include "check/near_miss/diagnosis.hpp"
#include "support/find_values.hpp"
#include "support/text/string_map.hpp"

// One matcher for each Cause. Each indexes the symbols, and then looks up every native.

namespace jnisym::near_miss {

using SymbolList = std::vector<const UnmatchedSymbol*>;

/// For each of `MatchInput::natives`, the symbols that explain it.
using Matches = std::vector<SymbolList>;

/// The natives and symbols that no earlier matcher has matched.
struct MatchInput {
  std::vector<const Native*> natives;
  SymbolList symbols;
  const RelevancePredicate& is_relevant;

  /// The exported functions, whatever their linkage.
  [[nodiscard]] SymbolList get_exports() const;
  [[nodiscard]] SymbolList filter_relevant(const Native& native, SymbolList matches) const;
  /// Calls `match` for each native, and filters its results.
  [[nodiscard]] Matches match_each(const std::function<SymbolList(const Native&)>& match) const;
};

[[nodiscard]] Matches match_not_exported(const MatchInput& input);
[[nodiscard]] Matches match_cxx_linkage(const MatchInput& input);
[[nodiscard]] Matches match_decoration(const MatchInput& input);
[[nodiscard]] Matches match_bad_escape(const MatchInput& input);
[[nodiscard]] Matches match_name_suffix(const MatchInput& input);
[[nodiscard]] Matches match_wrong_signature(const MatchInput& input);
[[nodiscard]] Matches match_moved(const MatchInput& input);
[[nodiscard]] Matches match_misspelled(const MatchInput& input);

/// Symbols by key. A bucket's size is bounded, so that a common key cannot make matching quadratic.
class SymbolIndex {
public:
  void add_symbol(std::string_view key, const UnmatchedSymbol* symbol) {
    constexpr std::size_t max_bucket_size = 32;
    SymbolList& bucket = buckets_[std::string{key}];
    if (bucket.size() < max_bucket_size && !std::ranges::contains(bucket, symbol)) {
      bucket.push_back(symbol);
    }
  }
  [[nodiscard]] bool empty() const { return buckets_.empty(); }
  [[nodiscard]] SymbolList find(std::string_view key) const {
    return {std::from_range, find_values(buckets_, key)};
  }

private:
  StringMap<SymbolList> buckets_;
};

/// `function` up to the "__" that starts its parameters.
[[nodiscard]] std::string_view strip_parameters(std::string_view function);

/// The letters and digits of `function`, in lower case, after decoding its escapes.
[[nodiscard]] std::string normalize_function_name(std::string_view function);

}  // namespace jnisym::near_miss
