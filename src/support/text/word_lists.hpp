#pragma once

#include <string_view>

#include "jnisym/support/text.hpp"

// A list here is one text with spaces between its words: "libc. libm. libdl.".

namespace jnisym {

template <typename Test>
constexpr bool any_word(std::string_view list, const Test& test) {
  while (!list.empty()) {
    if (test(take_until(list, ' '))) {
      return true;
    }
  }
  return false;
}

constexpr bool is_one_of(std::string_view text, std::string_view list) {
  return any_word(list, [&](std::string_view word) { return text == word; });
}

constexpr bool is_one_of_ignoring_case(std::string_view text, std::string_view list) {
  return any_word(list, [&](std::string_view word) { return equals_ignoring_case(text, word); });
}

constexpr bool starts_with_ignoring_case(std::string_view text, std::string_view prefix) {
  return equals_ignoring_case(text.substr(0, prefix.size()), prefix);
}

constexpr bool starts_with_any(std::string_view text, std::string_view list) {
  return any_word(list, [&](std::string_view prefix) { return text.starts_with(prefix); });
}

}  // namespace jnisym
