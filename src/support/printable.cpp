#include "support/printable.hpp"

#include <span>

#include <utf8.h>

#include "jnisym/support/text.hpp"
#include "support/text/byte_scan.hpp"
#include "support/text/unicode.hpp"

namespace jnisym {
namespace {

/// A name must read back as itself, so its backslashes and Unicode spaces are escaped too.
enum class TextKind : std::uint8_t { name, message };

struct CodePoints {
  char32_t first;
  char32_t last;
};

/// What shows as nothing, or reorders or breaks the text around it: Unicode 16's controls (Cc),
/// format characters (Cf), line and paragraph separators and surrogates, and the letters and marks
/// that it calls default-ignorable.
constexpr auto invisible = std::to_array<CodePoints>({
    {0x0000, 0x001F},   {0x007F, 0x009F},   {0x00AD, 0x00AD},   {0x034F, 0x034F},
    {0x0600, 0x0605},   {0x061C, 0x061C},   {0x06DD, 0x06DD},   {0x070F, 0x070F},
    {0x0890, 0x0891},   {0x08E2, 0x08E2},   {0x115F, 0x1160},   {0x17B4, 0x17B5},
    {0x180B, 0x180F},   {0x200B, 0x200F},   {0x2028, 0x202E},   {0x2060, 0x206F},
    {0x3164, 0x3164},   {0xD800, 0xDFFF},   {0xFE00, 0xFE0F},   {0xFEFF, 0xFEFF},
    {0xFFA0, 0xFFA0},   {0xFFF0, 0xFFFB},   {0x110BD, 0x110BD}, {0x110CD, 0x110CD},
    {0x13430, 0x1343F}, {0x1BCA0, 0x1BCA3}, {0x1D173, 0x1D17A}, {0xE0000, 0xE0FFF},
});

/// Unicode's White_Space outside ASCII.
constexpr auto unicode_spaces = std::to_array<CodePoints>({
    {0x0085, 0x0085},
    {0x00A0, 0x00A0},
    {0x1680, 0x1680},
    {0x2000, 0x200A},
    {0x2028, 0x2029},
    {0x202F, 0x202F},
    {0x205F, 0x205F},
    {0x3000, 0x3000},
});

/// The format characters that editors and web pages insert. javac ignores them in an identifier.
constexpr auto zero_width = std::to_array<CodePoints>({
    {0x00AD, 0x00AD},
    {0x061C, 0x061C},
    {0x180E, 0x180E},
    {0x200B, 0x200F},
    {0x202A, 0x202E},
    {0x2060, 0x206F},
    {0xFEFF, 0xFEFF},
});

bool is_in_ranges(char32_t code_point, std::span<const CodePoints> ranges) {
  const auto range = std::ranges::lower_bound(ranges, code_point, {}, &CodePoints::last);
  return range != ranges.end() && range->first <= code_point;
}

void append_escaped(std::string& out, std::string_view text, TextKind kind) {
  while (!text.empty()) {
    std::string_view name = text.substr(0, well_formed_length(text));
    text.remove_prefix(name.size());
    while (!name.empty()) {
      const std::string_view before = name;
      const std::u16string units = take_character(name);
      const char32_t code_point = utf8::unchecked::peek_next(before.begin());
      if (is_in_ranges(code_point, invisible) ||
          (kind == TextKind::name &&
           (code_point == '\\' || is_in_ranges(code_point, unicode_spaces)))) {
        for (const char16_t unit : units) {
          append_format(out, "\\u{:04x}", static_cast<unsigned>(unit));
        }
      } else {
        out += before.substr(0, before.size() - name.size());
      }
    }
    if (!text.empty()) {
      append_format(out, "\\x{:02x}", static_cast<unsigned char>(text[0]));
      text.remove_prefix(1);
    }
  }
}

}  // namespace

bool is_plain(std::string_view text) {
  // The terms mark bytes from 0x80, below ' ', 0x7F and '\'. A carry starts only in a marked byte.
  return !has_marked_byte(text, [](std::uint64_t word) {
    return word | (word - repeat_byte(' ')) | (word + repeat_byte(1)) |
           ((word ^ repeat_byte('\\')) - repeat_byte(1));
  });
}

void append_printable(std::string& out, std::string_view name) {
  if (is_plain(name)) {
    out += name;
  } else {
    append_escaped(out, name, TextKind::name);
  }
}

void append_terminal_safe(std::string& out, std::string_view text) {
  if (is_plain(text)) {
    out += text;
  } else {
    append_escaped(out, text, TextKind::message);
  }
}

std::string printable(std::string_view name) {
  std::string out;
  append_printable(out, name);
  return out;
}

std::string terminal_safe(std::string_view text) {
  std::string out;
  append_terminal_safe(out, text);
  return out;
}

std::string normalize_spaces(std::string_view text) {
  if (is_ascii_without_nul(text)) {
    return std::string{text};
  }
  std::string out;
  const auto* const valid_end = utf8::find_invalid(text.begin(), text.end());
  for (const auto* next = text.begin(); next != valid_end;) {
    const char32_t code_point = utf8::unchecked::next(next);
    if (!is_in_ranges(code_point, zero_width)) {
      utf8::unchecked::append(is_in_ranges(code_point, unicode_spaces) ? U' ' : code_point,
                              std::back_inserter(out));
    }
  }
  return out.append(valid_end, text.end());
}

bool has_unicode_space(std::string_view text) {
  return !is_ascii_without_nul(text) &&
         std::ranges::count(normalize_spaces(text), ' ') != std::ranges::count(text, ' ');
}

Expected<std::string_view> try_from_printable(std::string_view text, std::string& storage) {
  if (is_plain(text)) {
    return text;
  }
  if (const auto* bad = utf8::find_invalid(text.begin(), text.end()); bad != text.end()) {
    return make_error(in_text(text, static_cast<std::size_t>(bad - text.begin())),
                      "this is not UTF-8; convert the text, or write the character as \\uXXXX");
  }
  storage.clear();
  for (std::size_t at = 0; at < text.size();) {
    if (text[at] != '\\') {
      storage += text[at++];
      continue;
    }
    const bool fits = text.size() - at >= 6 && text[at + 1] == 'u';
    const auto unit = fits ? parse_digits(text.substr(at + 2, 4), 16) : std::nullopt;
    if (!unit) {
      return make_error(in_text(text, at), "a backslash must start an escape such as \\u005c");
    }
    append_unit(storage, static_cast<char16_t>(*unit));
    at += 6;
  }
  return storage;
}

}  // namespace jnisym
