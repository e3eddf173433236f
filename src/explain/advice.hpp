#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "explain/matching/recognizer.hpp"
#include "explain/problem.hpp"

namespace jnisym {

/// What happened, in one line. Two lines with the same message are the same problem.
[[nodiscard]] std::string message_for(const Match& match);

/// The problem with its message, usual cause and fix.
[[nodiscard]] Problem problem_for(const Match& match);

/// The same for an error code. The function or event that `line` names makes the fix exact.
[[nodiscard]] Problem problem_for(const Code& code, std::string_view line);

/// Revises a problem that Java code can cause too, now that the top frame of its trace is known.
void note_top_frame(Problem& problem, std::string_view frame);

/// Whether the class, named with dots or slashes, would be the JDK's, which no shrinker changes.
[[nodiscard]] bool is_jdk_class(std::string_view name);

}  // namespace jnisym
