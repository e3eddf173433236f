#include "jnisym/support/text.hpp"

#include <charconv>

namespace jnisym {

std::string lower_case(std::string_view text) {
  std::string result{text};
  std::ranges::transform(result, result.begin(), [](char c) { return to_lower(c); });
  return result;
}

std::string replaced(std::string_view text, char from, char to) {
  std::string result;
  append_replaced(result, text, from, to);
  return result;
}

void append_replaced(std::string& out, std::string_view text, char from, char to) {
  const std::size_t start = out.size();
  out.resize(start + text.size());
  std::ranges::replace_copy(text, &out[start], from, to);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    parts.push_back(take_until(text, separator));
  }
  return parts;
}

std::string concatenated(std::initializer_list<std::string_view> parts) {
  return joined(parts, "");
}

std::optional<std::uint64_t> parse_digits(std::string_view digits, int base) {
  std::uint64_t value = 0;
  const char* const end = digits.data() + digits.size();
  const auto result = std::from_chars(digits.data(), end, value, base);
  if (result.ec != std::errc{} || result.ptr != end) {
    return std::nullopt;
  }
  return value;
}

std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count) + " " + std::string{noun} + (count == 1 ? "" : "s");
}

}  // namespace jnisym
