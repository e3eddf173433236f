#include "codes/parsing/number.hpp"

#include <charconv>
#include <limits>

#include "jnisym/support/text.hpp"

namespace jnisym {
namespace {

template <typename Integer>
void append_digits(std::string& out, Integer value, int base) {
  std::array<char, 24> digits{};
  const char* const end =
      std::to_chars(digits.data(), digits.data() + digits.size(), value, base).ptr;
  out.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
}

}  // namespace

Expected<std::optional<std::int64_t>> parse_number(std::string_view text) {
  std::string_view digits = text;
  const bool negative = consume(digits, "-");
  if (!negative) {
    consume(digits, "+");
  }
  if (digits.empty() || !is_digit(digits[0])) {
    return std::nullopt;
  }
  const int base = consume(digits, "0x") || consume(digits, "0X") ? 16 : 10;
  std::uint64_t size = 0;
  const char* const end = digits.data() + digits.size();
  const auto result = std::from_chars(digits.data(), end, size, base);
  if (result.ptr != end || digits.empty()) {
    return make_error(in_text(text, static_cast<std::size_t>(result.ptr - text.data())),
                      "expected a decimal number, or hex digits after 0x");
  }
  if (result.ec != std::errc{} || size > std::numeric_limits<std::int64_t>::max()) {
    return make_error(in_text(text, 0), "this number does not fit in 63 bits");
  }
  return negative ? -static_cast<std::int64_t>(size) : static_cast<std::int64_t>(size);
}

std::int64_t as_jint(std::int64_t value) {
  return value >= 0 && value <= std::numeric_limits<std::uint32_t>::max()
             ? static_cast<std::int32_t>(value)
             : value;
}

void append_decimal(std::string& out, std::int64_t value) {
  append_digits(out, value, 10);
}

void append_hex(std::string& out, std::int64_t value) {
  out += "0x";
  append_digits(out, static_cast<std::uint64_t>(value), 16);
}

}  // namespace jnisym
