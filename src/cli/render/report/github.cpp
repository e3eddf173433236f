#include "cli/render/report/formats.hpp"
#include "support/printable.hpp"

namespace jnisym::cli {
namespace {

constexpr std::string_view reserved_in_message = "%\r\n";
constexpr std::string_view reserved_in_property = "%\r\n:,";

std::string percent_encode(std::string_view text, std::string_view reserved) {
  std::string out;
  for (const char c : text) {
    if (reserved.contains(c)) {
      append_format(out, "%{:02X}", static_cast<unsigned char>(c));
    } else {
      out += c;
    }
  }
  return out;
}

}  // namespace

void append_github_report(std::string& out, const Report& report, DeclarationFinder& declarations) {
  for (const DiagnosticGroup& group : report.groups) {
    if (group.front().is_suppressed) {
      continue;
    }
    for (const auto& [part, location] : split_by_location(group, declarations)) {
      append_format(out, "::{} ", part.front().is_error(report.strictness) ? "error" : "warning");
      if (location) {
        append_format(out, "file={},line={},",
                      percent_encode(terminal_safe(location->path), reserved_in_property),
                      location->line);
      }
      append_format(out, "title=jnisym {}::{}\n", part.format_label(),
                    percent_encode(format_annotation(part), reserved_in_message));
    }
  }
  for (const TargetReport& target : report.targets) {
    out += format_summary_line(target, report) + "\n";
  }
}

}  // namespace jnisym::cli
