#include <algorithm>
#include <map>
#include <set>

#include "cli/render/report/formats.hpp"
#include "support/printable.hpp"

namespace jnisym::cli {
namespace {

struct ContainerTotals {
  std::size_t native_count = 0;
  std::set<std::string_view> library_paths{};
  std::size_t error_count = 0;
  std::size_t warning_count = 0;
};

/// A row for each container with natives or libraries, if there are several.
void append_container_table(std::string& out, const Report& report) {
  std::map<std::string_view, ContainerTotals> totals;
  for (const NativeClass* type : report.classes) {
    totals[type->source->path].native_count += type->natives.size();
  }
  for (const TargetReport& target : report.targets) {
    for (const NativeLibrary* library : target.libraries) {
      // A library that is an argument is named in its diagnostics, and needs no row.
      if (library->is_input() && !library->file->is_argument) {
        totals[library->source->path].library_paths.insert(library->file->path);
      }
    }
  }
  if (totals.size() < 2) {
    return;
  }
  for (const DiagnosticGroup& group : report.groups) {
    const Diagnostic& first = group.front();
    if (const auto row = totals.find(first.container);
        row != totals.end() && !first.is_suppressed) {
      ++(first.is_error(report.strictness) ? row->second.error_count : row->second.warning_count);
    }
  }
  out += "natives  libraries  errors  warnings  source\n";
  for (const auto& [path, row] : totals) {
    append_format(out, "{:7}  {:9}  {:6}  {:8}  {}\n", row.native_count, row.library_paths.size(),
                  row.error_count, row.warning_count, terminal_safe(path));
  }
  out += '\n';
}

void append_minimum_versions(std::string& out, const TargetReport& target) {
  std::vector<std::string> versions;
  for (const auto& [system, version] : target.minimum_versions) {
    versions.push_back(formatted("{} {}", to_string(system), format_version(system, version)));
  }
  if (!versions.empty()) {
    append_format(out, "{} needs {}\n", target.target.name(), joined(versions, ", "));
  }
}

void append_lookup_coverage(std::string& out, const LookupCoverage& coverage) {
  if (coverage.total_count > 0) {
    append_format(out, "lookups: {} of {} checked{}\n", coverage.checked_count,
                  coverage.total_count,
                  coverage.checked_count < coverage.total_count
                      ? "; the classes of the rest are unknown or not among the inputs"
                      : "");
  }
  if (coverage.untraced_name_count > 0) {
    append_format(out, "lookups: more may be made with {} that could not be followed\n",
                  counted(coverage.untraced_name_count, "name"));
  }
}

std::string format_suppressed_count(std::size_t count) {
  return count > 0 ? formatted("; {} waived", count) : "";
}

void append_natives_without_target(std::string& out, const Report& report) {
  std::size_t count = 0;
  std::size_t suppressed_count = 0;
  for (const DiagnosticGroup& group : report.groups) {
    if (group.targets.empty() && group.get_rule().subject_kind == SubjectKind::native) {
      count += group.members.size();
      suppressed_count += group.front().is_suppressed ? group.members.size() : 0;
    }
  }
  if (count > 0) {
    append_format(out, "no library: {}{}\n", counted(count, "native"),
                  format_suppressed_count(suppressed_count));
  }
}

}  // namespace

std::string format_summary_line(const TargetReport& target, const Report& report) {
  std::string line =
      formatted("{}: {}", target.target.name(), counted(target.natives.size(), "native"));
  std::string_view separator = ":";
  for (std::size_t index = 0; index < binding_status_names.size(); ++index) {
    if (const auto count = target.count_natives(static_cast<BindingStatus>(index)); count > 0) {
      append_format(line, "{} {} {}", std::exchange(separator, ","), count,
                    binding_status_names.at(index));
    }
  }
  const std::size_t orphan_count = target.orphans.size() - count_suppressed(target.orphans);
  std::size_t suppressed_count =
      count_suppressed(target.orphans) + count_suppressed(target.natives);
  std::size_t problem_count = 0;
  for (const DiagnosticGroup& group : report.groups) {
    if (group.get_rule().reports_problems() &&
        std::ranges::contains(group.targets, target.target)) {
      (group.front().is_suppressed ? suppressed_count : problem_count) += group.members.size();
    }
  }
  line += orphan_count > 0 ? "; " + counted(orphan_count, "unused export") : "";
  line += problem_count > 0 ? "; " + counted(problem_count, "problem") : "";
  return line + format_suppressed_count(suppressed_count);
}

void append_text_report(std::string& out, const Report& report, const Palette& palette) {
  std::string text;
  for (const DiagnosticGroup& group : condense_groups(report.groups, report.strictness)) {
    const bool is_error = group.front().is_error(report.strictness);
    const std::string label =
        formatted("{}[{}]:", is_error ? "error" : "warning", group.format_label());
    append_format(text, "{} {}\n{}\n",
                  palette.paint(is_error ? MessageLevel::error : MessageLevel::warning, label),
                  terminal_safe(group.format_headline()), format_body(group));
  }
  append_container_table(text, report);
  const std::size_t summary_offset = text.size();
  for (const TargetReport& target : report.targets) {
    append_minimum_versions(text, target);
  }
  append_lookup_coverage(text, report.lookup_coverage);
  append_natives_without_target(text, report);
  for (const TargetReport& target : report.targets) {
    text += format_summary_line(target, report) + "\n";
  }
  text += text.size() == summary_offset ? "no natives and no libraries\n" : "";
  out += escape_ci_commands(text);
}

}  // namespace jnisym::cli
