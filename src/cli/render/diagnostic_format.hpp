#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "check/declarations/declarations.hpp"
#include "check/report/grouping.hpp"
#include "cli/io/json.hpp"

// One DiagnosticGroup, as the report formats and `explain` show it.

namespace jnisym::cli {

/// The rows and the fix that follow the first line, indented and safe for a terminal.
[[nodiscard]] std::string format_body(const DiagnosticGroup& group);

/// The first line and the body, without a final line break.
[[nodiscard]] std::string format_annotation(const DiagnosticGroup& group);

/// Adds `group` as an object to an array.
void write_group(Json& json, const DiagnosticGroup& group);

/// Escapes the first character of whatever a CI runner would execute as a logging command: "::" at
/// the start of a line, where wrapping or a list can put a name, and "##[" and its like anywhere.
[[nodiscard]] std::string escape_ci_commands(std::string_view text);

struct LocatedGroup {
  DiagnosticGroup group;
  std::optional<FileLine> location;
};

/// One group for each member whose source location is known, and one for all other members.
[[nodiscard]] std::vector<LocatedGroup> split_by_location(const DiagnosticGroup& group,
                                                          DeclarationFinder& declarations);

}  // namespace jnisym::cli
