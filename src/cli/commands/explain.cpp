#include <limits>

#include "check/report/pipeline.hpp"
#include "cli/args/commands.hpp"
#include "cli/io/reading.hpp"
#include "cli/io/standard_input.hpp"
#include "cli/render/problem_printer.hpp"
#include "explain/log_reader.hpp"
#include "inputs/file_role.hpp"
#include "support/printable.hpp"
#include "support/text/lines.hpp"

namespace jnisym::cli::explain_command {
namespace {

constexpr Option json_problems_option{.name = "--json",
                                      .help = "print one JSON object for each problem"};
constexpr Option in_option{.name = "--in",
                           .help = "check these files for the cause; may be repeated",
                           .value = "INPUT",
                           .completion = Completion::files,
                           .repeats = true};
constexpr std::array options{in_option, json_problems_option};

/// In "--in a.jar libex.so" the second path is an operand, and would be read as a message.
void reject_stray_operands(std::span<const std::string> texts, const Arguments& arguments) {
  const bool reads_log = std::ranges::contains(texts, "-");
  for (const std::string& text : texts) {
    const bool is_input =
        arguments.has(in_option) && role_by_name(text) != Role::none && os::find(text);
    if (is_input || (reads_log && text != "-")) {
      throw UsageError{"'{}' {}; to check several files, repeat --in before each", text,
                       is_input ? "is a file, not a message" : "cannot be given beside -"};
    }
  }
}

/// Each text starts a line, and "-" is standard input.
void read_texts(std::span<const std::string> texts, LogReader& reader) {
  LineSplitter lines{
      "the log",
      [&](const Line& line) { reader.read(trim(normalize_spaces(line.text)), line.number); },
      std::numeric_limits<std::size_t>::max()};
  for (const std::string& text : texts) {
    if (text == "-") {
      read_standard_input([&](std::string_view piece) { lines.feed(piece); });
    } else {
      lines.feed(text);
    }
    lines.finish();
  }
}

std::string describe_unrecognized_input(std::span<const std::string> texts) {
  const std::string& first = texts.front();
  const std::string_view message = "no message of JNI, JVMTI, JDWP or a loader is known here";
  if (first != "-" && os::find(first)) {
    return formatted("{}; to read that file, run jnisym explain - < {}", message, first);
  }
  const bool may_be_code = !first.contains(' ') && first != "-";
  return formatted("{}{}", message,
                   may_be_code ? "; for a code by itself, use jnisym decode-error" : "");
}

/// One for each problem, or none without --in or if the files cannot be read.
std::vector<Trace> trace_problems(const std::vector<Problem>& problems, const Arguments& arguments,
                                  Console& console) {
  const std::vector<std::string> paths = arguments.values(in_option);
  if (paths.empty()) {
    return {};
  }
  const Inputs inputs =
      read_and_report(paths, {.classes = true, .libraries = true}, arguments, console);
  const ClassIndex classes = make_class_index(inputs, arguments, console);
  const Project project = load_project(inputs, classes, {}, find_similar_symbols);
  cli::report(project.errors, project.warnings, console);
  if (console.status() == Status::failed) {
    return {};  // Part of the files would prove nothing.
  }
  const CheckOptions check_options;
  const CheckContext context{project, check_options};
  const Report report = make_report(collect_diagnostics(context), context);
  std::vector<Trace> traces;
  traces.reserve(problems.size());
  for (const Problem& problem : problems) {
    traces.push_back(trace_problem(problem, project, report.groups));
  }
  return traces;
}

void run(const Arguments& arguments, Console& console) {
  const auto texts = arguments.required_operands("a message, or - to read a log");
  reject_stray_operands(texts, arguments);
  LogReader reader;
  read_texts(texts, reader);
  if (reader.problems().empty() && texts.size() > 1) {
    // They may be the words of one message that was pasted without quotes.
    reader.read(joined(texts, " "), 1);
  }
  const std::vector<Problem>& problems = reader.problems();
  const std::vector<Trace> traces = trace_problems(problems, arguments, console);
  if (problems.empty()) {
    console.refuse(describe_unrecognized_input(texts));
  }
  const Palette palette{os::File::standard_output()};
  for (std::size_t index = 0; index < problems.size(); ++index) {
    const auto trace = traces.empty() ? std::nullopt : std::optional{traces[index]};
    if (arguments.has(json_problems_option)) {
      append_problem_json(console.out(), problems[index], trace);
    } else {
      console.out() += index == 0 ? "" : "\n";
      append_problem(console.out(), problems[index], trace, palette);
    }
  }
  if (reader.lines_left_out() > 0) {
    console.tell(MessageLevel::warning,
                 formatted("the limit of {} distinct problems was reached, so {} with others "
                           "went unexplained",
                           most_problems, counted(reader.lines_left_out(), "line")));
  }
}

}  // namespace

constexpr Command definition{
    .name = "explain",
    .summary = "give the cause and the fix for an error message or a whole log",
    .usage = "[OPTION]... TEXT...|-",
    .description = R"(
Reads a line, a stack trace, a logcat, a crash report or a CI log, and prints
each distinct problem of JNI, JVMTI, JDWP or library loading in it, with its
usual cause and its fix. With -, it reads standard input. Exits 1 if it knows
nothing there.)",
    .options = options,
    .examples = R"(
$ jnisym explain 'GetLineNumberTable failed, error: 99' | grep -A1 fix
  fix      add can_get_line_numbers in Agent_OnLoad:
           jvmtiCapabilities wanted = {.can_get_line_numbers = 1}; (*jvmti)->AddCapabilities(jvmti, &wanted);
$ echo 'dlopen failed: "libex.so" has text relocations' | jnisym explain - | head -1
loader-refuses: libex.so has text relocations)",
    .run = run,
};

}  // namespace jnisym::cli::explain_command
