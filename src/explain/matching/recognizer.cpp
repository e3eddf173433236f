#include "explain/matching/recognizer.hpp"

#include "explain/matching/pattern_index.hpp"
#include "jnisym/support/text.hpp"

namespace jnisym {
namespace {

/// Only so much on each side of a keyword is matched, so that a huge line costs little more.
constexpr std::size_t max_match_length = std::size_t{16} << 10U;

constexpr bool names_native(const Topic& topic) {
  return topic.kind == ProblemKind{RuleId::missing} ||
         topic.kind == ProblemKind{RuleId::stale_entry} || topic.role == LineRole::native_frame ||
         topic.role == LineRole::jni_frame;
}

constexpr PatternIndex index_of_everything = PatternIndex::of_all_topics_and_codes();
constexpr PatternIndex index_of_native_methods = PatternIndex::of_topics(names_native, 3);

std::size_t start_of_window(std::size_t offset) {
  return offset - std::min(offset, max_match_length);
}

bool starts_as(std::string_view pattern, std::string_view lower_line) {
  return lower_line.size() > 1 && lower_line[0] == pattern[1] &&
         (pattern[2] == '{' || lower_line[1] == pattern[2]);
}

/// As rfind, but by way of memchr, which is far quicker where `c` is rare.
std::size_t find_last(std::string_view text, char c) {
  std::size_t last = npos;
  for (std::size_t at = text.find(c); at != npos; at = text.find(c, at + 1)) {
    last = at;
  }
  return last;
}

/// Most lines of a Java log end in "at a.B.f(B.java:12)", whose names mean nothing here.
std::string_view without_java_frame(std::string_view line) {
  if (line.size() < 2 || line.back() != ')' || !is_digit(line[line.size() - 2]) ||
      !line.substr(find_last(line, '(') + 1).contains('.')) {
    return line;
  }
  const std::string_view before = line.substr(0, find_last(line, ' ') + 1);
  return before == "at " || before.ends_with("\tat ") || before.ends_with("  at ") ? before : line;
}

}  // namespace

Recognizer::Recognizer(Scope scope)
    : index_{scope == Scope::everything ? &index_of_everything : &index_of_native_methods} {}

bool Recognizer::scan(std::string_view line) {
  lower_line_.resize(line.size());
  std::ranges::transform(line, lower_line_.begin(), [](char c) { return to_lower(c); });
  index_->keywords.find(without_java_frame(lower_line_), hits_);
  std::ranges::sort(hits_, {}, &KeywordSearch::Hit::keyword);
  bool is_worth_matching = !hits_.empty();
  for (std::size_t pattern = index_->with_keyword; pattern < index_->count; ++pattern) {
    is_worth_matching = is_worth_matching || starts_as(index_->text_of(pattern), lower_line_);
  }
  return is_worth_matching;
}

std::optional<Match> Recognizer::match(std::string_view line) const {
  std::optional<Match> match{std::in_place};
  const auto matches = [&](std::size_t pattern, std::size_t start) {
    match->topic = &all_topics.at(index_->patterns.at(pattern).topic);
    return match_pattern(index_->text_of(pattern), line.substr(start, 2 * max_match_length),
                         std::string_view{lower_line_}.substr(start, 2 * max_match_length),
                         match->facts);
  };
  bool is_found = std::ranges::any_of(hits_, [&](const KeywordSearch::Hit& hit) {
    return hit.keyword < index_->with_keyword && matches(hit.keyword, start_of_window(hit.offset));
  });
  for (std::size_t pattern = index_->with_keyword; pattern < index_->count; ++pattern) {
    is_found =
        is_found || (starts_as(index_->text_of(pattern), lower_line_) && matches(pattern, 0));
  }
  if (!is_found) {
    match.reset();
  }
  return match;
}

std::string_view Recognizer::text_for_codes(std::string_view line) const {
  const bool may_hold_code = !hits_.empty() && hits_.back().keyword >= index_->with_keyword;
  return may_hold_code ? line.substr(start_of_window(hits_.back().offset), 2 * max_match_length)
                       : "";
}

}  // namespace jnisym
