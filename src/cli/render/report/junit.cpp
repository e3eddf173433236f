#include <algorithm>

#include "cli/render/report/formats.hpp"
#include "support/printable.hpp"

namespace jnisym::cli {
namespace {

/// `text` must be `terminal_safe` line by line. XML 1.0 also forbids U+FFFE and U+FFFF.
std::string escape_xml(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    if (consume(text, "\xEF\xBF\xBE")) {
      out += "\\ufffe";
    } else if (consume(text, "\xEF\xBF\xBF")) {
      out += "\\uffff";
    } else {
      const char c = text.front();
      const bool is_markup = std::string_view{"<>&\""}.contains(c);
      out += is_markup ? formatted("&#{};", static_cast<int>(c)) : std::string{c};
      text.remove_prefix(1);
    }
  }
  return out;
}

struct TestSuite {
  std::string cases{};
  std::size_t test_count = 0;
  std::size_t failure_count = 0;
  std::size_t skipped_count = 0;

  void add_case(std::string_view class_name, std::string_view name, std::string_view content) {
    ++test_count;
    append_format(cases, "    <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n",
                  escape_xml(terminal_safe(class_name)), escape_xml(terminal_safe(name)), content);
  }

  void add_group(const DiagnosticGroup& group, Strictness strictness) {
    const Diagnostic& first = group.front();
    const std::string headline = escape_xml(terminal_safe(group.format_headline()));
    const std::string body = escape_xml(format_body(group));
    std::string content = formatted("<system-out>warning: {}\n{}</system-out>", headline, body);
    if (first.is_suppressed) {
      ++skipped_count;
      content = "<skipped message=\"waived\"/>";
    } else if (first.is_error(strictness)) {
      ++failure_count;
      content = formatted("<failure type=\"{}\" message=\"{}\">{}</failure>", group.format_label(),
                          headline, body);
    }
    // Viewers merge the cases that have the same name.
    const std::string suffix = group.targets.empty() ? "" : " on " + group.targets.front().name();
    add_case(or_else(first.container, "jnisym"),
             formatted("{}: {}{}", group.format_label(), to_string(first.subject), suffix),
             content);
  }
};

}  // namespace

void append_junit_report(std::string& out, const Report& report) {
  TestSuite suite;
  for (const DiagnosticGroup& group : report.groups) {
    suite.add_group(group, report.strictness);
  }
  for (const TargetReport& target : report.targets) {
    if (std::ranges::none_of(report.groups, [&](const DiagnosticGroup& group) {
          return group.front().is_failure(report.strictness) &&
                 std::ranges::contains(group.targets, target.target);
        })) {
      suite.add_case("jnisym", target.target.name(),
                     formatted("<system-out>{}</system-out>", format_summary_line(target, report)));
    }
  }
  const std::string counts = formatted(R"(tests="{}" failures="{}" errors="0" skipped="{}")",
                                       suite.test_count, suite.failure_count, suite.skipped_count);
  append_format(out,
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"jnisym\" {0}>\n"
                "  <testsuite name=\"jnisym check\" {0}>\n{1}  </testsuite>\n</testsuites>\n",
                counts, suite.cases);
}

}  // namespace jnisym::cli
