// A class has been renamed, shaded, or split by Kotlin into Foo, FooKt and Foo$Companion. Say that
// init and run of n.New are unbound, and that the library has Java_a_A_init, Java_o_Old_init and
// Java_o_Old_run. Each function with a matching method name is a vote for its class, so o.Old wins
// by two to one, and init is matched with Java_o_Old_init.

#include <map>
#include <ranges>
#include <unordered_map>

#include "check/near_miss/matchers.hpp"
#include "jnisym/symbol/demangle.hpp"

namespace jnisym::near_miss {
namespace {

/// Equal for one method of Foo, FooKt and Foo$Companion in any package.
std::string make_method_key(std::string_view class_name, std::string_view name) {
  std::string_view simple_name = after_last(class_name, '/');
  for (const std::string_view suffix : {"$Companion", "$", "Kt"}) {
    simple_name.remove_suffix(simple_name.ends_with(suffix) ? suffix.size() : 0);
  }
  return concatenated({simple_name, ".", name});
}

class MovedMethodMatcher {
public:
  explicit MovedMethodMatcher(const MatchInput& input) : input_{&input} {
    StringSet unbound_keys;
    for (const Native* native : input.natives) {
      unbound_keys.insert(make_method_key(get_class_name(*native), native->method->name.text()));
    }
    Demangler demangler;
    for (const UnmatchedSymbol* symbol : input.get_exports()) {
      if (const auto method = demangler.demangle(symbol->function)) {
        methods_[symbol] = {std::string{method->owner},
                            method->parameters.transform(
                                [](const auto& types) { return std::string{types.text()}; })};
        // A function that matches a class of the same simple name is offered to no other class.
        const std::string key = make_method_key(method->owner, method->name);
        index_.add_symbol(unbound_keys.contains(key) ? key : method->name, symbol);
      }
    }
  }

  /// Appends the best function for each of `natives`, which are of one class, to `matches`, and
  /// the votes for that function's class to `vote_counts`.
  void match_class(std::span<const Native* const> natives, Matches& matches,
                   std::vector<std::size_t>& vote_counts) const {
    std::map<std::string_view, std::size_t> votes;
    for (const Native* native : natives) {
      for (const UnmatchedSymbol* symbol : matches.emplace_back(find_in_other_classes(*native))) {
        ++votes[methods_.at(symbol).class_name];
      }
    }
    for (auto&& [native, symbols] :
         std::views::zip(natives, std::span{matches}.last(natives.size()))) {
      const auto score_symbol = [&](const UnmatchedSymbol* symbol) {
        const auto& [class_name, parameters] = methods_.at(symbol);
        return std::pair{votes[class_name],
                         parameters == native->method->descriptor.parameters().text()};
      };
      if (!symbols.empty()) {
        symbols = {std::ranges::max(symbols, {}, score_symbol)};
      }
      vote_counts.push_back(symbols.empty() ? 0 : score_symbol(symbols.front()).first);
    }
  }

private:
  struct DemangledMethod {
    std::string class_name;
    std::optional<std::string> parameters;
  };

  [[nodiscard]] SymbolList find_in_other_classes(const Native& native) const {
    const std::string& name = native.method->name.text();
    SymbolList symbols = index_.find(make_method_key(get_class_name(native), name));
    symbols = symbols.empty() ? index_.find(name) : symbols;
    std::erase_if(symbols, [&](const UnmatchedSymbol* symbol) {
      return methods_.at(symbol).class_name == get_class_name(native);
    });
    return input_->filter_relevant(native, std::move(symbols));
  }

  const MatchInput* input_;
  SymbolIndex index_;
  std::unordered_map<const UnmatchedSymbol*, DemangledMethod> methods_;
};

/// A function that matches natives of several classes stays only with the highest vote count.
void drop_outvoted_matches(Matches& matches, const std::vector<std::size_t>& vote_counts) {
  std::unordered_map<const UnmatchedSymbol*, std::size_t> max_counts;
  for (const auto& [symbols, count] : std::views::zip(matches, vote_counts)) {
    for (const UnmatchedSymbol* symbol : symbols) {
      max_counts[symbol] = std::max(max_counts[symbol], count);
    }
  }
  for (auto&& [symbols, count] : std::views::zip(matches, vote_counts)) {
    std::erase_if(symbols,
                  [&](const UnmatchedSymbol* symbol) { return count < max_counts[symbol]; });
  }
}

/// Matches entries with the exact name and descriptor, in a table that is another class's.
void add_misplaced_entries(const MatchInput& input, Matches& matches) {
  SymbolIndex entries;
  for (const UnmatchedSymbol* symbol : input.symbols) {
    if (!symbol->class_name.empty()) {
      entries.add_symbol(concatenated({symbol->name, ".", symbol->descriptor}), symbol);
    }
  }
  for (auto&& [native, symbols] : std::views::zip(input.natives, matches)) {
    if (symbols.empty() && !entries.empty()) {
      const NativeMethod& method = *native->method;
      symbols = input.filter_relevant(
          *native, entries.find(concatenated({method.name.text(), ".", method.descriptor.text()})));
    }
  }
}

}  // namespace

Matches match_moved(const MatchInput& input) {
  const MovedMethodMatcher matcher{input};
  Matches matches;
  std::vector<std::size_t> vote_counts;
  for (const auto natives : std::views::chunk_by(
           input.natives, [](const Native* a, const Native* b) { return a->owner == b->owner; })) {
    matcher.match_class(natives, matches, vote_counts);
  }
  drop_outvoted_matches(matches, vote_counts);
  add_misplaced_entries(input, matches);
  return matches;
}

}  // namespace jnisym::near_miss
