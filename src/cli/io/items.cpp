#include "cli/io/items.hpp"

#include <algorithm>
#include <array>

#include "cli/io/json.hpp"
#include "cli/io/standard_input.hpp"
#include "jnisym/support/text.hpp"
#include "support/printable.hpp"
#include "support/text/unicode.hpp"

namespace jnisym::cli {
namespace {

/// An argument is line 0. A line that fails leaves an empty one, so that output stays aligned.
void answer_item(const Line& item, const Answer& answer, bool json, Console& console) {
  constexpr std::size_t echoed_of_cut_line = 100;
  std::string& out = console.out();
  const std::size_t start = out.size();
  console.set_line(item.number);
  const Expected<Refusal> result =
      item.is_cut ? make_error({}, "over the limit of 2 MiB for a line") : answer(item.text);
  const bool failed = !result || result->has_value();
  if (failed) {
    const std::string& message = result ? **result : result.error().message;
    result ? console.refuse(message) : console.fail(message, result.error().location);
    out.resize(start);
    if (json) {
      append_failure(out, item.text.substr(0, item.is_cut ? echoed_of_cut_line : npos), message);
    }
  }
  console.set_line(0);
  if (!failed || json || item.number != 0) {
    out += '\n';
  }
  console.flush_if_full();
}

/// In a log, '#' also starts a debugger's frame ("#0 "), and a crash report's frame or error.
bool is_comment(std::string_view line) {
  if (!consume(line, "#")) {
    return line.starts_with("//");
  }
  constexpr std::array crash_report_prefixes{
      " C  ",          " j  ",         " J ",       " V  ",    " v  ", "  Internal Error",
      "  fatal error", "  guarantee(", "  assert(", "  Error:"};
  const bool is_numbered_frame = !line.empty() && is_digit(line.front());
  return !is_numbered_frame && std::ranges::none_of(crash_report_prefixes, [&](const char* prefix) {
    return line.starts_with(prefix);
  });
}

bool is_blank_or_comment(std::string_view line, const LinePredicate& is_message) {
  if (is_ascii(line.front()) && line.front() != '#' && line.front() != '/') {
    return false;  // The usual case needs no copy.
  }
  const std::string normalized = normalize_spaces(line);
  const std::string_view text = trim(normalized);
  return text.empty() || (is_comment(text) && !(is_message && is_message(text)));
}

}  // namespace

void answer_items(std::span<const std::string> items, const Arguments& arguments, Console& console,
                  const Answer& answer) {
  answer_raw_items(items, arguments, console, [&](std::string_view item) {
    return is_ascii_without_nul(item) ? answer(item) : answer(trim(normalize_spaces(item)));
  });
}

void answer_raw_items(std::span<const std::string> items, const Arguments& arguments,
                      Console& console, const Answer& answer, const LinePredicate& is_message) {
  const bool json = arguments.has(json_option);
  for (const std::string& item : items) {
    if (item != "-") {
      answer_item({trim(item), 0, false}, answer, json, console);
      continue;
    }
    const auto answer_line = [&](const Line& line) {
      if (!is_blank_or_comment(line.text, is_message)) {
        answer_item(line, answer, json, console);
      }
    };
    read_standard_input_lines(answer_line, &console);
  }
}

}  // namespace jnisym::cli
