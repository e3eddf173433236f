#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

namespace jnisym {

/// `byte` in each byte of a word.
consteval std::uint64_t repeat_byte(std::uint8_t byte) {
  return byte * std::uint64_t{0x0101010101010101};
}

/// Whether `mark` sets the top bit of any byte, when given `text` eight bytes at a time. It must
/// not mark a letter. A vectorized loop is slower here, since on short texts it runs only its
/// scalar tail.
bool has_marked_byte(std::string_view text, const auto& mark) {
  const auto load_word = [&](std::size_t offset, std::size_t size) {
    std::uint64_t word = repeat_byte('a');
    std::memcpy(&word, text.data() + offset, size);
    return word;
  };
  if (text.size() < 8) {
    return !text.empty() && (mark(load_word(0, text.size())) & repeat_byte(0x80)) != 0;
  }
  std::uint64_t matches = mark(load_word(text.size() - 8, 8));
  for (std::size_t offset = 0; offset + 8 < text.size(); offset += 8) {
    matches |= mark(load_word(offset, 8));
  }
  return (matches & repeat_byte(0x80)) != 0;
}

}  // namespace jnisym
