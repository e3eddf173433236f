#pragma once

#include <string>
#include <vector>

#include "jnisym/support/text.hpp"

namespace jnisym {

/// "a, b, c, and 7 more", for a message.
template <typename Texts>
[[nodiscard]] std::string first_few(const Texts& texts) {
  constexpr std::size_t most_named = 3;
  std::vector<std::string> shown{texts.begin(), texts.end()};
  if (shown.size() > most_named + 1) {
    shown.resize(most_named);
    shown.push_back("and " + std::to_string(texts.size() - most_named) + " more");
  }
  return joined(shown, ", ");
}

}  // namespace jnisym
