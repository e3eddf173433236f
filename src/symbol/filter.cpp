#include "symbol/filter.hpp"

#include "jnisym/symbol/mangle.hpp"

namespace jnisym {
namespace {

/// Three names of the greatest length, every character escaped, and room for decorations.
constexpr std::size_t longest_symbol = 3 * (6 * longest_name) + 64;

std::size_t end_of_word(std::string_view text, std::size_t at) {
  static constexpr CharSet ends_word{[](char c) { return !is_identifier_char(c); }};
  return find_first(text, ends_word, at);
}

/// The most that is remembered of earlier text. It holds a 24-bit colour with a background.
constexpr std::size_t longest_colour = 64;

/// A terminal's colour code ends in 'm'. grep and GCC follow it with a code that ends in 'K'.
bool ends_in_colour(std::string_view text) {
  if (!text.ends_with('m') && !text.ends_with('K')) {
    return false;
  }
  text.remove_suffix(1);
  return text.substr(0, text.find_last_not_of("0123456789;:") + 1).ends_with("\x1b[");
}

/// Whether `rest` starts with "Java_" or "JavaCritical_", or ends before that is known.
bool may_start_symbol(std::string_view rest) {
  return rest.starts_with(jni_prefix) || rest.starts_with(critical_prefix) ||
         critical_prefix.starts_with(rest);
}

struct Extent {
  std::size_t end;       ///< After the word, and after "@8" if that follows it.
  std::size_t examined;  ///< The first byte that had no bearing on `end`.
};

Extent measure_symbol(std::string_view text, std::size_t at) {
  const std::size_t end = end_of_word(text, at);
  if (end == text.size() || text[end] != '@') {
    return {end, end};
  }
  constexpr std::size_t most_digits = 4;
  const std::size_t suffix_end = end_of_word(text.substr(0, end + most_digits + 2), end + 1);
  const std::string_view suffix = text.substr(end + 1, suffix_end - end - 1);
  const bool is_size =
      !suffix.empty() && suffix.size() <= most_digits && std::ranges::all_of(suffix, is_digit);
  return {is_size ? suffix_end : end, suffix_end};
}

}  // namespace

void SymbolFilter::feed(std::string_view piece, std::string& out) {
  // Only as much is joined to the held text as it takes to judge it; the rest is filtered in place.
  while (!held_.empty() && !piece.empty()) {
    const std::size_t count = std::min(end_of_word(piece, 0) + 1, piece.size());
    held_ += piece.substr(0, count);
    piece.remove_prefix(count);
    held_.erase(0, held_.size() - filter(held_, false, out));
  }
  if (!piece.empty()) {
    held_ = piece.substr(piece.size() - filter(piece, false, out));
  }
}

void SymbolFilter::finish(std::string& out) {
  filter(held_, true, out);
  held_.clear();
  before_.clear();
}

std::string SymbolFilter::recent(std::string_view text) const {
  const std::size_t from_text = std::min(text.size(), longest_colour);
  const std::size_t from_before = std::min(before_.size(), longest_colour - from_text);
  return before_.substr(before_.size() - from_before).append(text.substr(text.size() - from_text));
}

std::size_t SymbolFilter::filter(std::string_view text, bool is_last, std::string& out) {
  const auto starts_word = [&](std::size_t at) {
    const std::string_view before = at == 0 ? before_ : text.substr(0, at);
    return before.empty() || !is_identifier_char(before.back()) ||
           ends_in_colour(recent(text.substr(0, at)));
  };
  std::size_t copied = 0;
  std::size_t judged = text.size();
  if (!is_last && text.ends_with('_') && starts_word(text.size() - 1)) {
    --judged;
  }
  for (std::size_t at = text.find('J'); at != npos; at = text.find('J', at)) {
    const std::size_t start = at > 0 && text[at - 1] == '_' ? at - 1 : at;
    if (!may_start_symbol(text.substr(at)) || !starts_word(start)) {
      ++at;
      continue;
    }
    const Extent extent = measure_symbol(text, at);
    const std::string_view symbol = text.substr(start, extent.end - start);
    at = extent.end;
    if (symbol.size() > longest_symbol) {
      continue;
    }
    if (extent.examined == text.size() && !is_last) {
      judged = start;
      break;
    }
    if (const auto method = demangler_.demangle(symbol)) {
      out += text.substr(copied, start - copied);
      append_demangled(out, *method);
      copied = extent.end;
    }
  }
  out += text.substr(copied, judged - copied);
  before_ = recent(text.substr(0, judged));
  return text.size() - judged;
}

}  // namespace jnisym
