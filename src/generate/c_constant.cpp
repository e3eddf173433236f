#include "generate/c_constant.hpp"

#include <array>
#include <bit>
#include <charconv>
#include <cmath>

#include "support/bytes/byte_reader.hpp"

namespace jnisym {
namespace {

template <typename Float, typename... Precision>
std::string scientific(Float value, Precision... precision) {
  std::array<char, 40> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value,
                                     std::chars_format::scientific, precision...)
                           .ptr};
}

/// Double.toString or Float.toString, as specified since JDK 19, for a finite value that is not
/// negative.
template <typename Float>
std::string java_text(Float value) {
  std::string shortest = scientific(value);
  if (shortest[1] != '.') {
    shortest = scientific(value, 1);  // Java takes the closest of all with two digits: 4.9E-324.
  }
  const std::size_t e = shortest.find('e');
  const int exponent = std::stoi(shortest.substr(e + 1));
  std::string digits = shortest.substr(0, e).erase(1, 1);
  const bool is_plain = exponent >= -3 && exponent < 7;
  digits.insert(0, is_plain ? static_cast<std::size_t>(std::max(-exponent, 0)) : 0, '0');
  const std::size_t point = is_plain ? static_cast<std::size_t>(std::max(exponent, 0)) + 1 : 1;
  digits.resize(std::max(digits.find_last_not_of('0') + 1, point + 1), '0');
  return formatted("{}.{}{}", digits.substr(0, point), digits.substr(point),
                   is_plain ? "" : formatted("E{}", exponent));
}

/// An overflowing product needs no header, and unlike a division by zero it draws no warning.
template <typename Float>
std::string float_constant(Float value, std::string_view type, std::string_view suffix) {
  const std::string_view sign = std::signbit(value) ? "-" : "";
  if (std::isnan(value)) {
    return formatted("(({})(1e300 * 1e300 * 0.0))", type);
  }
  if (std::isinf(value)) {
    return formatted("(({})({}1e300 * 1e300))", type, sign);
  }
  return formatted("{}{}{}", sign, java_text(std::abs(value)), suffix);
}

}  // namespace

std::string c_constant(const ConstantField& field) {
  switch (field.tag) {
    case 'F':
      return float_constant(std::bit_cast<float>(static_cast<std::uint32_t>(field.bits)), "float",
                            "f");
    case 'D':
      return float_constant(std::bit_cast<double>(field.bits), "double", "");
    case 'J':
      return formatted("{}LL", sign_extend(field.bits, 64));
    case 'C':
      return formatted("{}L", field.bits & 0xFFFFU);
    case 'Z':
      return field.bits == 0 ? "0L" : "1L";
    default:
      return formatted("{}L", sign_extend(field.bits, 32));
  }
}

}  // namespace jnisym
