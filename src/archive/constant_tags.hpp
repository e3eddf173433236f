#pragma once

#include <array>
#include <cstdint>

// The kinds of entry in a class file's constant pool (JVMS table 4.4-A).

namespace jnisym {

enum ConstantTag : std::uint8_t {
  utf8_tag = 1,
  integer_tag = 3,
  float_tag = 4,
  long_tag = 5,
  double_tag = 6,
  class_tag = 7,
  methodref_tag = 10,
  name_and_type_tag = 12,
};

inline constexpr std::array<std::uint8_t, 21> constant_sizes{0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4,
                                                             4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

/// The size of an entry after its tag; 0 where that varies or there is no such tag.
constexpr std::uint8_t constant_size(std::uint8_t tag) {
  return tag < constant_sizes.size() ? constant_sizes.at(tag) : 0;
}

constexpr bool takes_two_indexes(std::uint8_t tag) {
  return tag == long_tag || tag == double_tag;
}

}  // namespace jnisym
