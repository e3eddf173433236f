#include "cli/render/problem_printer.hpp"

#include <utility>

#include "cli/render/diagnostic_format.hpp"
#include "cli/render/wrapping.hpp"
#include "support/printable.hpp"

namespace jnisym::cli {
namespace {

void write_if_known(Json& json, std::string_view key, std::string_view value) {
  if (!value.empty()) {
    json.name(key, value);
  }
}

void append_line(std::string& out, std::string_view label, std::string_view line) {
  append_format(out, "  {:8} {}\n", label, terminal_safe(line));
}

void append_row(std::string& out, std::string_view label, std::string_view text) {
  constexpr std::size_t room = 89;
  for (const std::string_view line : wrapped(text, room)) {
    append_line(out, std::exchange(label, ""), line);
  }
}

void append_group(std::string& out, const DiagnosticGroup& group) {
  append_format(out, "    {}[{}]: {}\n", to_string(group.front().severity), group.format_label(),
                terminal_safe(group.format_headline()));
  const std::string body = format_body(group);
  for (const std::string_view line : split(body, '\n')) {
    append_format(out, "    {}\n", line);
  }
}

}  // namespace

void append_problem(std::string& out, const Problem& problem, const std::optional<Trace>& trace,
                    const Palette& palette) {
  const std::size_t start = out.size();
  append_format(out, "{} {}\n",
                palette.paint(MessageLevel::error, formatted("{}:", name_of(problem.kind))),
                terminal_safe(problem.message));
  append_line(out, "seen",
              formatted("{}, {}at line {}", counted(problem.count, "time"),
                        problem.count > 1 ? "first " : "", problem.line));
  append_line(out, "", replaced(problem.text, '\t', ' '));
  append_row(out, "in", terminal_safe(joined(problem.natives, ", ")));
  if (!trace || trace->groups.empty()) {
    append_row(out, "cause", terminal_safe(problem.cause));
    append_row(out, "fix", problem.fix);
  }
  if (trace) {
    append_row(out, "files", terminal_safe(trace->conclusion));
    for (const DiagnosticGroup& group : trace->groups) {
      append_group(out, group);
    }
  }
  out.replace(start, npos, escape_ci_commands(std::string_view{out}.substr(start)));
}

void append_problem_json(std::string& out, const Problem& problem,
                         const std::optional<Trace>& trace) {
  Json json{out};
  json.object();
  json.text("kind", name_of(problem.kind)).number("line", static_cast<std::int64_t>(problem.line));
  json.number("count", static_cast<std::int64_t>(problem.count)).text("text", problem.text);
  json.text("message", problem.message).text("cause", problem.cause);
  json.lines("fix", problem.fix);
  const Facts& facts = problem.facts;
  write_if_known(json, "class", facts.class_name);
  write_if_known(json, "name", facts.name);
  write_if_known(json, "descriptor", facts.descriptor);
  write_if_known(json, "symbol", facts.symbol);
  write_if_known(json, "library", facts.library);
  write_if_known(json, "needed", facts.needed);
  if (problem.code) {
    json.text("group", problem.code->group->name).number("value", problem.code->value);
    json.array("names").text({}, names_of(*problem.code)).end_array();
  }
  if (!problem.natives.empty()) {
    json.array("natives");
    for (const std::string& native : problem.natives) {
      json.name({}, native);
    }
    json.end_array();
  }
  if (trace) {
    json.text("conclusion", trace->conclusion).array("findings");
    for (const DiagnosticGroup& group : trace->groups) {
      write_group(json, group);
    }
    json.end_array();
  }
  json.end_object();
  out += '\n';
}

}  // namespace jnisym::cli
