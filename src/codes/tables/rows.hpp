#pragma once

#include "jnisym/codes/group.hpp"
#include "jnisym/support/text.hpp"

// Short forms for the unusual rows of the tables.

namespace jnisym::rows {

// The bits of `Requirements::phases`.
inline constexpr std::uint8_t onload = 1;
inline constexpr std::uint8_t primordial = 2;
inline constexpr std::uint8_t start = 4;
inline constexpr std::uint8_t live = 8;
inline constexpr std::uint8_t dead = 16;
inline constexpr std::uint8_t onload_or_live = onload | live;
inline constexpr std::uint8_t start_or_live = start | live;
inline constexpr std::uint8_t primordial_to_live = primordial | start | live;
inline constexpr std::uint8_t any_phase = onload | primordial_to_live | dead;

/// The text lies in the row, since a pointer would have to be relocated at every start.
struct FunctionRow {
  std::int64_t number = 0;
  char prototype[200];
  Requirements requirements{};
  unsigned since = 0;

  [[nodiscard]] constexpr std::string_view name() const {
    std::string_view rest = prototype;
    const std::string_view head = take_until(rest, '(');
    return head.substr(head.find_last_of(" *") + 1);
  }
};

consteval FunctionRow added_in(unsigned jdk, FunctionRow function) {
  function.since = jdk;
  return function;
}

consteval Constant needing(Requirements requirements, Constant constant) {
  constant.requirements = requirements;
  return constant;
}

consteval Constant since(unsigned jdk, Constant constant) {
  constant.since = jdk;
  return constant;
}

consteval Constant alias(Constant constant) {
  constant.is_alias = true;
  return constant;
}

consteval Constant whole_name(Constant constant) {
  constant.is_whole_name = true;
  return constant;
}

consteval std::int64_t bit(unsigned index) {
  return std::int64_t{1} << index;
}

}  // namespace jnisym::rows
