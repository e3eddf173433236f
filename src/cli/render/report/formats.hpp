#pragma once

#include <string>

#include "check/report/report.hpp"
#include "cli/io/console.hpp"
#include "cli/render/diagnostic_format.hpp"

// The output formats of a report. Each appends whole lines to `out`.

namespace jnisym::cli {

/// For a build log: each diagnostic group with its fix, then a line for each target.
void append_text_report(std::string& out, const Report& report, const Palette& palette);

/// One document on one line.
void append_json_report(std::string& out, const Report& report);

/// SARIF 2.1.0, which includes suppressed diagnostics as suppressed results.
void append_sarif_report(std::string& out, const Report& report, DeclarationFinder& declarations);

/// GitHub Actions' workflow commands, and then the text report's summary lines.
void append_github_report(std::string& out, const Report& report, DeclarationFinder& declarations);

/// JUnit's XML, with a test case for each diagnostic group and for each target that passes.
void append_junit_report(std::string& out, const Report& report);

/// "linux-x86_64: 2 natives: 1 bound, 1 missing; 1 unused export". It contains no input text.
[[nodiscard]] std::string format_summary_line(const TargetReport& target, const Report& report);

}  // namespace jnisym::cli
