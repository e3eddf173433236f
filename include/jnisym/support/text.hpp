#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// ASCII text helpers. Unlike <cctype>, they give the same answer in every locale.

namespace jnisym {

inline constexpr std::size_t npos = std::string_view::npos;

constexpr bool is_digit(char c) {
  return c >= '0' && c <= '9';
}
constexpr bool is_lower(char c) {
  return c >= 'a' && c <= 'z';
}
constexpr bool is_upper(char c) {
  return c >= 'A' && c <= 'Z';
}
constexpr bool is_alnum(char c) {
  return is_digit(c) || is_lower(c) || is_upper(c);
}
constexpr bool is_space(char c) {
  return c == ' ' || (c >= '\t' && c <= '\r');
}
constexpr bool is_ascii(char c) {
  return static_cast<unsigned char>(c) < 0x80;
}
constexpr char to_lower(char c) {
  return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c;
}
constexpr char to_upper(char c) {
  return is_lower(c) ? static_cast<char>(c - 'a' + 'A') : c;
}

/// A character of a C identifier, as compilers accept them.
constexpr bool is_identifier_char(char c) {
  return is_alnum(c) || c == '_' || c == '$';
}

/// The bytes that pass a test, as a table that is filled at compile time. With the tests run in its
/// place, `mangle -` on Java declarations takes 1.35 times as long.
class CharSet {
public:
  template <typename Test>
  explicit consteval CharSet(Test test) {
    for (std::size_t byte = 0; byte < members_.size(); ++byte) {
      members_.at(byte) = test(static_cast<char>(byte));
    }
  }
  explicit consteval CharSet(const char* members) {
    for (const char c : std::string_view{members}) {
      members_.at(static_cast<unsigned char>(c)) = true;
    }
  }
  constexpr bool operator()(char c) const { return members_[static_cast<unsigned char>(c)]; }

private:
  std::array<bool, 256> members_{};
};

/// The offset of the first byte from `start` on that is in `set`, or the size of `text`.
constexpr std::size_t find_first(std::string_view text, const CharSet& set, std::size_t start = 0) {
  const std::string_view::const_iterator from = text.begin() + std::min(start, text.size());
  return static_cast<std::size_t>(std::find_if(from, text.end(), [&](char c) { return set(c); }) -
                                  text.begin());
}

// For users of C++20, which lacks `string_view::contains` and `ranges::contains`.
// NOLINTBEGIN(readability-container-contains)
constexpr bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != npos;
}
constexpr bool contains(std::string_view text, char c) {
  return text.find(c) != npos;
}
// NOLINTEND(readability-container-contains)

constexpr bool equals_ignoring_case(std::string_view one, std::string_view other) {
  return std::ranges::equal(one, other, {}, to_lower, to_lower);
}

/// Whether a list holds `value`.
template <typename Range, typename Value>
constexpr bool is_among(const Value& value, const Range& list) {
  return std::find(std::begin(list), std::end(list), value) != std::end(list);
}

constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) {
    text.remove_prefix(1);
  }
  while (!text.empty() && is_space(text.back())) {
    text.remove_suffix(1);
  }
  return text;
}

constexpr std::string_view or_else(std::string_view text, std::string_view if_empty) {
  return text.empty() ? if_empty : text;
}

/// Removes `prefix` from `text` if it is there, and says whether it was.
constexpr bool consume(std::string_view& text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  text.remove_prefix(found ? prefix.size() : 0);
  return found;
}

/// Removes and returns everything before the first `separator`, which goes too.
constexpr std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view head = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(head.size() + 1, text.size()));
  return head;
}

/// Everything after the last `separator`, or all of `text`.
constexpr std::string_view after_last(std::string_view text, char separator) {
  return text.substr(text.rfind(separator) + 1);
}

/// A path up to its last slash, which stays; empty if it has none.
constexpr std::string_view folder_of(std::string_view path) {
  return path.substr(0, path.rfind('/') + 1);
}

/// A byte-order mark, as editors put it at the start of UTF-8 files.
inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

[[nodiscard]] std::string lower_case(std::string_view text);
[[nodiscard]] std::string replaced(std::string_view text, char from, char to);
/// `text` must not be a part of `out`.
void append_replaced(std::string& out, std::string_view text, char from, char to);
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);

template <typename Texts>
[[nodiscard]] std::string joined(const Texts& texts, std::string_view separator) {
  std::string out;
  std::string_view before;
  for (const auto& text : texts) {
    out.append(before).append(text);
    before = separator;
  }
  return out;
}

[[nodiscard]] std::string concatenated(std::initializer_list<std::string_view> parts);

/// The value of `digits`, if all of it is a number in `base` that fits.
[[nodiscard]] std::optional<std::uint64_t> parse_digits(std::string_view digits, int base);

/// "1 native", "2 natives".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

}  // namespace jnisym
