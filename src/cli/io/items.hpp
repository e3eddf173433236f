#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "cli/args/arguments.hpp"
#include "cli/io/console.hpp"
#include "support/expected.hpp"

namespace jnisym::cli {

/// Why the answer is no; empty if there is an answer.
using Refusal = std::optional<std::string>;

/// Adds the answer for one item to the console, without a newline. Fails for a malformed item.
using Answer = std::function<Expected<Refusal>(std::string_view item)>;

using LinePredicate = std::function<bool(std::string_view line)>;

/// Answers each item, and for "-" each line of standard input, going on after those that fail.
/// Comment lines are skipped, and `answer` gets each item after `normalize_spaces`.
void answer_items(std::span<const std::string> items, const Arguments& arguments, Console& console,
                  const Answer& answer);

/// As `answer_items`, for an `answer` that calls `normalize_spaces` itself. A line for which
/// `is_message` holds is a runtime's, and so no comment, whatever it starts with.
void answer_raw_items(std::span<const std::string> items, const Arguments& arguments,
                      Console& console, const Answer& answer, const LinePredicate& is_message = {});

}  // namespace jnisym::cli
