// The patterns share a trie, which is simulated as an NFA. With "a/*.f" and "a/B.*", the states
// after "a/" are that node and its wildcard successor. A wildcard state stays active to the end of
// the name.

#include "check/baseline/pattern_set.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "support/find_values.hpp"

namespace jnisym {

void PatternSet::add_pattern(std::string_view pattern, std::size_t index) {
  if (!pattern.contains('*')) {
    literals_[std::string{pattern}].push_back(index);
    return;
  }
  State state = 0;
  char previous = '\0';
  for (const char c : pattern) {
    if (std::exchange(previous, c) == '*' && c == '*') {
      continue;
    }
    State& next = c == '*' ? nodes_[state].wildcard_successor : edges_[make_edge_key(state, c)];
    if (next != 0) {
      state = next;
    } else {
      state = next = static_cast<State>(nodes_.size());
      nodes_.emplace_back();
    }
  }
  nodes_[state].accepted_patterns.push_back(index);
}

std::vector<std::size_t> PatternSet::find_matches(std::string_view name) const {
  std::vector<State> wildcard_states;
  std::vector<State> active_states;
  std::vector<State> previous_states;
  const auto activate = [&](State state) {
    active_states.push_back(state);
    if (const State wildcard = nodes_[state].wildcard_successor;
        wildcard != 0 && !std::ranges::contains(wildcard_states, wildcard)) {
      wildcard_states.push_back(wildcard);
      active_states.push_back(wildcard);
    }
  };
  activate(0);
  for (std::size_t index = 0; index < name.size() && !active_states.empty(); ++index) {
    previous_states.swap(active_states);
    active_states = wildcard_states;
    for (const State state : previous_states) {
      if (const auto next = edges_.find(make_edge_key(state, name[index])); next != edges_.end()) {
        activate(next->second);
      }
    }
  }
  std::vector matches(std::from_range, find_values(literals_, name));
  for (const State state : active_states) {
    matches.append_range(nodes_[state].accepted_patterns);
  }
  return matches;
}

}  // namespace jnisym
