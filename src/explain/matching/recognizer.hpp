#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "explain/matching/keyword_search.hpp"
#include "explain/matching/pattern.hpp"
#include "explain/topics/topic.hpp"

namespace jnisym {

struct PatternIndex;

/// A line that is about a topic.
struct Match {
  const Topic* topic;
  Facts facts;
};

/// Tells which topic a line is about. A line without any pattern's keyword costs one quick pass.
class Recognizer {
public:
  enum class Scope : std::uint8_t {
    everything,
    native_methods,  ///< Only the messages and frames that name one.
  };

  explicit Recognizer(Scope scope = Scope::everything);

  /// Looks for keywords, and says whether the line is worth `match`.
  [[nodiscard]] bool scan(std::string_view line);
  /// The first topic that the line last scanned is about.
  [[nodiscard]] std::optional<Match> match(std::string_view line) const;
  /// The part of the line last scanned that may hold an error code; empty if none does.
  [[nodiscard]] std::string_view text_for_codes(std::string_view line) const;

private:
  const PatternIndex* index_;
  std::string lower_line_;
  std::vector<KeywordSearch::Hit> hits_;
};

}  // namespace jnisym
