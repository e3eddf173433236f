#include "support/text/similarity.hpp"

#include "jnisym/support/text.hpp"
#include "support/text/word_lists.hpp"

namespace jnisym {

// Branching at each difference costs 4^limit scans, which keeps long names linear.
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t limit) {
  while (!a.empty() && !b.empty() &&
         (a.front() == b.front() || to_lower(a.front()) == to_lower(b.front()))) {
    a.remove_prefix(1);
    b.remove_prefix(1);
  }
  const std::size_t gap = std::max(a.size(), b.size()) - std::min(a.size(), b.size());
  if (a.empty() || b.empty() || gap > limit || limit == 0) {
    return a.empty() || b.empty() ? std::min(gap, limit + 1) : limit + 1;
  }
  std::size_t rest = std::min({edit_distance(a.substr(1), b.substr(1), limit - 1),
                               edit_distance(a.substr(1), b, limit - 1),
                               edit_distance(a, b.substr(1), limit - 1)});
  if (a.size() > 1 && b.size() > 1 && to_lower(a[0]) == to_lower(b[1]) &&
      to_lower(a[1]) == to_lower(b[0])) {
    rest = std::min(rest, edit_distance(a.substr(2), b.substr(2), limit - 1));
  }
  return rest + 1;
}

std::optional<std::string_view> nearest(std::string_view typed,
                                        std::span<const std::string_view> choices) {
  const std::size_t limit = std::min<std::size_t>(3, (typed.size() + 1) / 3);
  std::optional<std::string_view> best;
  std::size_t best_distance = limit + 2;
  for (const std::string_view choice : choices) {
    const std::size_t distance = edit_distance(typed, choice, limit);
    const bool abbreviates = typed.size() > 2 && starts_with_ignoring_case(choice, typed);
    if ((distance <= limit || abbreviates) && distance < best_distance) {
      best = choice;
      best_distance = distance;
    }
  }
  return best;
}

}  // namespace jnisym
