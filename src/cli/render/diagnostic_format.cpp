#include "cli/render/diagnostic_format.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "check/baseline/baseline.hpp"
#include "cli/render/wrapping.hpp"
#include "jnisym/support/format.hpp"
#include "support/printable.hpp"
#include "support/text/word_lists.hpp"

namespace jnisym::cli {
namespace {

constexpr std::size_t max_list_row_count = 4;
constexpr std::size_t line_width = 100;
constexpr std::string_view fix_margin = "       ";

/// If `items` need more than `max_list_row_count` rows, the last row counts the omitted ones.
template <typename Item, typename Format>
void add_list_rows(std::vector<Detail>& rows, std::string_view label,
                   const std::vector<Item>& items, const Format& format_item) {
  const std::size_t count =
      items.size() <= max_list_row_count ? items.size() : max_list_row_count - 1;
  for (const Item& item : std::span{items}.first(count)) {
    rows.push_back({std::string{std::exchange(label, "")}, std::invoke(format_item, item)});
  }
  if (count < items.size()) {
    rows.push_back({"", formatted("and {} more, which --json lists", items.size() - count)});
  }
}

/// "linux-aarch64, linux-x86_64, macos-aarch64", or "linux-{aarch64,arm,x86,x86_64}" for many.
std::string format_targets(std::span<const Target> targets) {
  constexpr std::size_t max_unabbreviated_count = 4;
  std::vector<std::string> parts;
  for (const auto chunk : std::views::chunk_by(targets, [&](const Target& a, const Target& b) {
         return targets.size() > max_unabbreviated_count && a.os == b.os;
       })) {
    const std::string cpus = joined(
        std::views::transform(chunk, [](const Target& target) { return target.cpu.name(); }), ",");
    parts.push_back(
        Target{chunk.front().os, Cpu::named(chunk.size() > 1 ? "{" + cpus + "}" : cpus)}.name());
  }
  return joined(parts, ", ");
}

std::vector<Detail> collect_rows(const DiagnosticGroup& group) {
  const Diagnostic& first = group.front();
  const bool is_native = group.get_rule().subject_kind == SubjectKind::native;
  std::vector<Detail> rows;
  if (group.members.size() > max_list_row_count && first.fix.empty()) {
    rows.push_back({"such as", first.get_title()});
  } else if (group.members.size() > 1) {
    const std::string_view binding_label = is_native ? "methods" : "unused";
    add_list_rows(rows, group.get_rule().reports_problems() ? "namely" : binding_label,
                  group.members, &Diagnostic::get_title);
  } else if (first.cause == Cause::no_library) {
    rows.push_back({"because", "no library among the inputs serves its class or package"});
  }
  // The first of several natives shows what the library has instead, if it has anything.
  if (group.members.size() == 1 || (is_native && first.cause != Cause::absent)) {
    rows.append_range(first.details);
  }
  rows.append_range(first.group_details);
  add_list_rows(rows, "fails with", group.failing_libraries, std::identity{});
  const std::string targets = format_targets(group.targets);
  if (!first.container.empty()) {
    rows.push_back({"in", first.container + (targets.empty() ? "" : ", on " + targets)});
  } else if (!targets.empty()) {
    rows.push_back({"on", targets});
  }
  return rows;
}

/// The only line breaks in the result are those before the lines of `fix_continuation`.
std::string format_fix(const Diagnostic& diagnostic) {
  std::string fix = terminal_safe(diagnostic.fix);
  for (const std::string& line : diagnostic.fix_continuation) {
    fix += "\n" + terminal_safe(line);
  }
  return fix;
}

}  // namespace

std::string format_body(const DiagnosticGroup& group) {
  const std::vector<Detail> rows = collect_rows(group);
  std::size_t label_width = 0;
  for (const Detail& row : rows) {
    label_width = std::max(label_width, row.label.size());
  }
  std::string out;
  for (const auto& [label, text] : rows) {
    append_format(out, "  {:{}}  {}\n", terminal_safe(label), label_width, terminal_safe(text));
  }
  const std::string fix = format_fix(group.front());
  std::string_view margin = "  fix: ";
  for (const std::string_view line : wrapped(fix, line_width - margin.size())) {
    append_format(out, "{}{}\n", std::exchange(margin, fix_margin), line);
  }
  // If the subjects are too many to list, the first one's line is the example.
  const bool is_truncated = group.members.size() > max_list_row_count;
  for (const Diagnostic& member :
       std::span{group.members}.first(is_truncated ? 1 : group.members.size())) {
    if (!member.fix_line.empty()) {
      append_format(out, "{}{}\n", fix_margin, terminal_safe(member.fix_line));
    }
  }
  if (is_truncated && !group.front().fix_line.empty()) {
    const bool is_native = group.get_rule().subject_kind == SubjectKind::native;
    append_format(out, "{}{}\n", fix_margin,
                  is_native ? "'jnisym header' writes the rest." : "--json has the rest.");
  }
  return out;
}

std::string format_annotation(const DiagnosticGroup& group) {
  return std::string{trim(terminal_safe(group.format_headline()) + "\n" + format_body(group))};
}

void write_group(Json& json, const DiagnosticGroup& group) {
  const Diagnostic& first = group.front();
  json.object().text("kind", group.get_rule().id);
  json.text("cause", first.cause.transform([](Cause cause) { return to_string(cause); }));
  json.text("severity", to_string(first.severity)).array("subjects");
  std::string fix = format_fix(first);
  for (const Diagnostic& member : group.members) {
    json.text({}, escape_subject(to_string(member.subject)));
    fix += member.fix_line.empty() ? "" : "\n" + terminal_safe(member.fix_line);
  }
  json.end_array().text("source", unless_empty(first.container));
  json.text("library", unless_empty(first.library)).array("targets");
  for (const Target& target : group.targets) {
    json.text({}, target.name());
  }
  json.end_array().text("message", group.format_headline()).lines("fix", fix);
  json.boolean("waived", first.is_suppressed).end_object();
}

std::string escape_ci_commands(std::string_view text) {
  std::string out;
  bool is_line_start = true;
  for (; !text.empty(); text.remove_prefix(1)) {
    const char character = text.front();
    if ((is_line_start && text.starts_with("::")) ||
        (character == '#' && starts_with_any(text, "##[ ##vso[ ##teamcity["))) {
      append_format(out, "\\u{:04x}", static_cast<unsigned>(character));
    } else {
      out += character;
    }
    // A runner also skips Unicode spaces, whose bytes are not ASCII.
    is_line_start =
        character == '\n' || (is_line_start && (character == ' ' || !is_ascii(character)));
  }
  return out;
}

std::vector<LocatedGroup> split_by_location(const DiagnosticGroup& group,
                                            DeclarationFinder& declarations) {
  std::vector<LocatedGroup> parts;
  std::vector<Diagnostic> unlocated;
  for (const Diagnostic& member : group.members) {
    if (auto location = declarations.find_location(member.subject)) {
      parts.push_back({group.with_members({member}), std::move(location)});
    } else {
      unlocated.push_back(member);
    }
  }
  if (!unlocated.empty()) {
    parts.push_back({group.with_members(std::move(unlocated)), std::nullopt});
  }
  return parts;
}

}  // namespace jnisym::cli
