#pragma once

#include <optional>
#include <string>

#include "cli/io/console.hpp"
#include "explain/trace.hpp"

namespace jnisym::cli {

/// A block of lines: what happened, where, its usual cause and its fix. Findings that account for
/// the problem are exact, so they take the place of the last two.
void append_problem(std::string& out, const Problem& problem, const std::optional<Trace>& trace,
                    const Palette& palette);

/// The same as one JSON object, on a line.
void append_problem_json(std::string& out, const Problem& problem,
                         const std::optional<Trace>& trace);

}  // namespace jnisym::cli
