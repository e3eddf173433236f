#pragma once

#include <algorithm>
#include <array>

#include "codes/parsing/error_keywords.hpp"
#include "explain/matching/keyword_search.hpp"
#include "explain/matching/pattern.hpp"
#include "explain/topics/all_topics.hpp"

namespace jnisym {

/// The patterns of some topics in lower case, and their keywords. It is made at compile time, and
/// holds no pointer, since each would have to be relocated at every start of the program.
struct PatternIndex {
  struct Pattern {
    std::uint16_t topic;  ///< In `all_topics`.
    std::uint16_t start;  ///< In `letters`.
    std::uint16_t size;
  };

  std::array<char, 32'000> letters{};
  /// First those that have a keyword, numbered as in `keywords`. The rest are tied to the start of
  /// a line, and are too short to have one.
  std::array<Pattern, 512> patterns{};
  std::uint16_t with_keyword = 0;
  std::uint16_t count = 0;
  KeywordSearch keywords;  ///< Those of the patterns, and then any that mark an error code.

  static consteval PatternIndex of_topics(bool (*is_wanted)(const Topic&), std::uint16_t stride) {
    PatternIndex index{.keywords = KeywordSearch{stride}};
    index.add_patterns(is_wanted, false);
    index.with_keyword = index.count;
    index.add_patterns(is_wanted, true);
    for (std::size_t pattern = 0; pattern < index.with_keyword; ++pattern) {
      index.keywords.add(keyword_of(index.text_of(pattern)));
    }
    return index;
  }

  static consteval PatternIndex of_all_topics_and_codes() {
    PatternIndex index = of_topics([](const Topic& /*topic*/) { return true; }, 1);
    for_each_error_keyword([&](std::string_view keyword) { index.keywords.add(keyword); });
    return index;
  }

  [[nodiscard]] constexpr std::string_view text_of(std::size_t pattern) const {
    return {&letters[patterns[pattern].start], patterns[pattern].size};
  }

private:
  constexpr void add_patterns(bool (*is_wanted)(const Topic&), bool at_line_start) {
    for (std::uint16_t topic = 0; const Topic& row : all_topics) {
      for (std::string_view lines = is_wanted(row) ? row.patterns : ""; !lines.empty();) {
        if (const std::string_view text = take_until(lines, '\n');
            text.starts_with('^') == at_line_start) {
          add_pattern(topic, text);
        }
      }
      ++topic;
    }
  }

  constexpr void add_pattern(std::uint16_t topic, std::string_view text) {
    const int start = count == 0 ? 0 : patterns[count - 1U].start + patterns[count - 1U].size;
    std::ranges::transform(text, letters.begin() + start, to_lower);
    patterns.at(count++) = {topic, static_cast<std::uint16_t>(start),
                            static_cast<std::uint16_t>(text.size())};
  }
};

}  // namespace jnisym
