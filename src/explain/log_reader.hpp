#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "explain/matching/recognizer.hpp"
#include "explain/problem.hpp"
#include "support/text/string_map.hpp"

namespace jnisym {

inline constexpr std::size_t most_problems = 200;

/// Turns the lines of a log into its distinct problems, in memory that does not grow with the log.
class LogReader {
public:
  /// `line` has no spaces at its ends, and may hold any bytes.
  void read(std::string_view line, std::uint64_t number);

  /// In the order of their first appearance.
  [[nodiscard]] const std::vector<Problem>& problems() const { return problems_; }
  /// The lines whose problems were left out, because `most_problems` had been reached.
  [[nodiscard]] std::uint64_t lines_left_out() const { return lines_left_out_; }

private:
  enum class Crash : std::uint8_t { none, awaits_jni_frame, explained };

  void read_plain(std::string_view line);
  void read_match(const Match& match, std::string_view line);
  void read_jni_frame(const Match& match, std::string_view line);
  bool read_codes(std::string_view line);
  void add(const Match& match, std::string_view line);
  /// Returns false if the problem has not been seen before.
  bool count_again(const std::string& message);
  void add_new(Problem problem, std::string_view line);
  void withdraw_provisional_for(const Problem& next);
  void add_native_to_latest(const Facts& frame);

  Recognizer recognizer_;
  std::vector<Problem> problems_;
  StringMap<std::size_t> indexes_by_message_;
  std::uint64_t lines_left_out_ = 0;

  std::uint64_t line_number_ = 0;
  std::optional<std::size_t> latest_;  ///< The problem that the next frames belong to.
  std::uint64_t latest_line_ = 0;
  bool awaits_top_frame_ = false;
  bool last_is_provisional_ = false;
  Crash crash_ = Crash::none;
};

}  // namespace jnisym
