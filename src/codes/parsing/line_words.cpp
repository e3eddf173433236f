#include "codes/parsing/line_words.hpp"

#include <limits>

#include "jnisym/support/text.hpp"

namespace jnisym {
namespace {

constexpr CharSet is_word_char{[](char c) { return is_alnum(c) || c == '_'; }};
constexpr CharSet is_gap_char{[](char c) { return !is_word_char(c); }};

std::optional<std::int64_t> value_of(std::string_view word) {
  const bool is_hex = consume(word, "0x") || consume(word, "0X");
  const auto value = parse_digits(word, is_hex ? 16 : 10);
  // A register holds a negative jint in 64 bits.
  const bool fits = value && (is_hex || *value <= std::numeric_limits<std::int64_t>::max());
  return fits ? std::optional{static_cast<std::int64_t>(*value)} : std::nullopt;
}

/// As in "12:00:01", "1.2", "pool-3", "util.c:840", "/proc/112" and "$1".
bool is_part_of_something(const LineWord& word, std::string_view before) {
  const std::string_view rest = word.rest;
  if (rest.size() > 1 && std::string_view{".:-/,"}.contains(rest[0]) && is_word_char(rest[1])) {
    return true;
  }
  if (word.gap.size() == 1 && !before.empty() && std::string_view{".-/@\\"}.contains(word.gap[0])) {
    return true;
  }
  if (!before.empty() && (word.gap.ends_with('+') || word.gap.ends_with(" + "))) {
    return true;  // An offset, as in "f()+0xcf" and "f + 112".
  }
  const std::string_view token = before.substr(before.find_last_of(" \t") + 1);
  const bool follows_digit = !before.empty() && is_digit(before.back());
  return word.gap.ends_with('$') || (word.gap == "," && follows_digit) ||
         (word.gap == ":" && (follows_digit || token.contains('.')));
}

/// As in logcat's "E/agent(  112): ", syslog's "java[112]: " and Spring's "ERROR 112 --- ", or a
/// quantity such as "112 ms" or "20 classes".
bool is_process_id_or_quantity(const LineWord& word, std::string_view line) {
  const std::string_view rest = word.rest;
  const std::string_view before = line.substr(0, line.size() - rest.size());
  const std::string_view tag = before.substr(0, before.rfind('('));
  const bool is_logcat_tag = tag.contains('/') && !tag.contains(": ");
  if ((rest.starts_with("):") && is_logcat_tag) || rest.starts_with("]:") ||
      rest.starts_with(" ---") || rest.starts_with('%')) {
    return true;
  }
  const std::string_view next = trim(rest.substr(0, 24));
  const std::string_view unit = next.substr(0, find_first(next, is_gap_char));
  const bool is_plural = unit.ends_with('s') && is_lower(unit[0]) && rest.starts_with(' ');
  return is_plural && unit != "is" && unit != "as" && unit != "was" && unit != "means";
}

/// The length of the date, time, process and thread that logcat and many other logs start with.
std::size_t length_of_numeric_prefix(std::string_view line) {
  const std::size_t end = std::min(line.find_first_not_of("0123456789-:.,/TZ[] \t"), line.size());
  return line.substr(0, end).contains(':') && end < line.size() ? end : 0;
}

}  // namespace

std::vector<LineWord> words_of_line(std::string_view line) {
  // Only so much is searched for what comes before a number, which keeps the work linear.
  constexpr std::size_t context = 80;
  const std::size_t prefix = length_of_numeric_prefix(line);
  std::vector<LineWord> words;
  for (std::size_t end = 0;;) {
    const std::size_t gap_start = end;
    const std::size_t start = find_first(line, is_word_char, gap_start);
    if (start == line.size()) {
      return words;
    }
    end = find_first(line, is_gap_char, start);
    LineWord word{line.substr(start, end - start), line.substr(gap_start, start - gap_start),
                  line.substr(end), std::nullopt};
    const std::size_t from = gap_start - std::min(gap_start, context);
    const auto value = is_digit(word.text[0]) ? value_of(word.text) : std::nullopt;
    if (value && start >= prefix &&
        !is_part_of_something(word, line.substr(from, gap_start - from)) &&
        !is_process_id_or_quantity(word, line.substr(from))) {
      word.number = word.gap.ends_with('-') && *value > 0 ? -*value : *value;
    }
    words.push_back(word);
  }
}

}  // namespace jnisym
