#include "jni/names.hpp"

#include <algorithm>

#include "jnisym/support/text.hpp"
#include "support/text/unicode.hpp"

namespace jnisym {
namespace {

using NameVisitor = std::function<void(std::string_view)>;

/// Any byte beyond ASCII may be part of a name in UTF-8.
constexpr CharSet is_name_char{
    [](char c) { return !is_ascii(c) || is_identifier_char(c) || c == '/' || c == '-'; }};

/// The offset offset which the name that `text` ends with starts.
std::size_t find_last_name(std::string_view text) {
  return static_cast<std::size_t>(text.rend() -
                                  std::find_if_not(text.rbegin(), text.rend(), is_name_char));
}

/// The offset after the last byte that no C string of a name could contain, or 0.
std::size_t find_end_of_binary(std::string_view text) {
  std::size_t end = 0;
  if (!std::ranges::all_of(text, is_ascii)) {
    for (std::size_t offset = well_formed_length(text); offset < text.size();
         offset += well_formed_length(text.substr(offset))) {
      end = ++offset;
    }
  }
  return end;
}

/// A string may directly follow code or numbers, whose last bytes can look like letters.
void visit_names_after_binary(std::string_view text, char previous, const NameVisitor& visit) {
  constexpr std::size_t max_skipped_bytes = 8;
  const std::string_view first_part = text.substr(0, text.find('/'));
  const std::size_t start = find_end_of_binary(first_part);
  const bool follows_binary =
      start > 0 || (previous > '\0' && previous < ' ' && !is_space(previous));
  const std::size_t last = follows_binary && first_part != text ? start + max_skipped_bytes : start;
  for (std::size_t offset = std::max<std::size_t>(start, 1);
       offset <= last && offset < first_part.size(); ++offset) {
    visit(text.substr(offset));
  }
}

}  // namespace

void for_each_name(std::string_view bytes, const NameVisitor& visit) {
  for (std::size_t nul = 1; nul < bytes.size(); ++nul) {
    // A character of UTF-8 never ends in one of the highest bytes.
    const char last = bytes[nul - 1];
    if (bytes[nul] == '\0' && is_name_char(last) && static_cast<unsigned char>(last) < 0xC0) {
      const std::size_t first = find_last_name(bytes.substr(0, nul));
      const std::string_view text = bytes.substr(first, nul - first);
      visit(text);
      visit_names_after_binary(text, first > 0 ? bytes[first - 1] : '\0', visit);
    }
  }
}

}  // namespace jnisym
