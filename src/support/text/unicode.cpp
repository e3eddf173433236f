#include "support/text/unicode.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include <utf8.h>

#include "support/text/byte_scan.hpp"

namespace jnisym {
namespace {

constexpr unsigned byte_at(std::string_view bytes, std::size_t index) {
  return index < bytes.size() ? static_cast<unsigned char>(bytes[index]) : 0U;
}

constexpr bool continues(std::string_view bytes, std::size_t index) {
  return (byte_at(bytes, index) & 0xC0U) == 0x80U;
}

constexpr bool starts_with_surrogate(std::string_view bytes) {
  return byte_at(bytes, 0) == 0xED && byte_at(bytes, 1) >= 0xA0 && continues(bytes, 1) &&
         continues(bytes, 2);
}

char32_t take_code_point(std::string_view& name) {
  const auto* next = name.begin();
  const char32_t code_point = utf8::unchecked::next(next);
  name = {next, name.end()};
  return code_point;
}

}  // namespace

void append_unit(std::string& name, char16_t unit) {
  std::string_view last = std::string_view{name}.substr(name.size() - std::min(name.size(), 3UZ));
  if (unit >= 0xDC00 && unit <= 0xDFFF && starts_with_surrogate(last) && byte_at(last, 1) < 0xB0) {
    const std::array pair{static_cast<char16_t>(take_code_point(last)), unit};
    name.resize(name.size() - 3);
    utf8::unchecked::utf16to8(pair.begin(), pair.end(), std::back_inserter(name));
  } else {
    utf8::unchecked::append(unit, std::back_inserter(name));
  }
}

std::u16string take_character(std::string_view& name) {
  const auto* const start = name.begin();
  take_code_point(name);
  std::u16string units;
  utf8::unchecked::utf8to16(start, name.begin(), std::back_inserter(units));
  return units;
}

std::size_t start_of_character(std::string_view bytes, std::size_t at) {
  const std::size_t earliest = at - std::min<std::size_t>(at, 3);
  while (at > earliest && continues(bytes, at)) {
    --at;
  }
  return std::min(at, bytes.size());
}

std::size_t well_formed_length(std::string_view bytes) {
  std::string_view rest = bytes;
  while (true) {
    rest = {utf8::find_invalid(rest.begin(), rest.end()), rest.end()};
    if (!starts_with_surrogate(rest)) {
      return bytes.size() - rest.size();
    }
    rest.remove_prefix(3);
  }
}

bool is_ascii_without_nul(std::string_view bytes) {
  return !has_marked_byte(bytes, [](std::uint64_t word) { return word | (word - repeat_byte(1)); });
}

std::optional<std::string> from_modified_utf8(std::string_view bytes) {
  if (is_ascii_without_nul(bytes)) {
    return std::string{bytes};
  }
  std::string name;
  while (!bytes.empty()) {
    const unsigned lead = byte_at(bytes, 0);
    const bool whole = (lead > 0 && lead < 0x80) || (lead >> 5U == 0b110 && continues(bytes, 1)) ||
                       (lead >> 4U == 0b1110 && continues(bytes, 1) && continues(bytes, 2));
    if (!whole) {
      return std::nullopt;
    }
    append_unit(name, static_cast<char16_t>(take_code_point(bytes)));
  }
  return name;
}

std::string to_modified_utf8(std::string_view name) {
  if (is_ascii_without_nul(name)) {
    return std::string{name};
  }
  std::string bytes;
  while (!name.empty()) {
    for (const char16_t unit : take_character(name)) {
      if (unit == 0) {
        bytes += "\xC0\x80";
      } else {
        utf8::unchecked::append(unit, std::back_inserter(bytes));
      }
    }
  }
  return bytes;
}

}  // namespace jnisym
