#pragma once

#include <span>
#include <string>
#include <vector>

#include "check/report/grouping.hpp"
#include "explain/problem.hpp"
#include "project/project.hpp"

namespace jnisym {

/// What a check of some files makes of a problem in a log.
struct Trace {
  /// Those that account for the problem, each with only the members that do.
  std::vector<DiagnosticGroup> groups;
  std::string conclusion;
};

[[nodiscard]] Trace trace_problem(const Problem& problem, const Project& project,
                                  std::span<const DiagnosticGroup> groups);

}  // namespace jnisym
