#include "cli/io/reading.hpp"

#include <ranges>

#include "cli/io/json.hpp"
#include "cli/io/output.hpp"
#include "cli/io/progress.hpp"
#include "cli/io/standard_input.hpp"
#include "support/printable.hpp"
#include "support/system/os.hpp"

namespace jnisym::cli {
namespace {

/// As for javac, "lib/*" is the jars in a folder, and what does not exist is passed over.
std::vector<std::string> class_path(const Arguments& arguments, Console& console) {
  std::vector<std::string> paths;
  for (const std::string& value : arguments.values(classpath_option)) {
    for (const std::string_view entry : split(value, ':')) {
      const std::string path{
          entry == "*" ? "." : entry.substr(0, entry.size() - (entry.ends_with("/*") ? 1 : 0))};
      if (os::find(path)) {
        paths.push_back(path);
      } else if (!path.empty()) {
        console.tell(MessageLevel::warning,
                     formatted("--classpath has {}, which does not exist", path));
      }
    }
  }
  return paths;
}

void refuse_output_among(std::span<const std::string> paths, const Arguments& arguments) {
  if (const auto output = arguments.value(output_option); output && *output != "-") {
    refuse_replacing_input(*output, paths);
  }
}

/// A file's name may start with '#' or hold any space, so a `line` that names a file is kept.
void append_listed_path(std::vector<std::string>& paths, std::string_view line) {
  const std::string normalized{trim(normalize_spaces(line))};
  const bool is_path = !normalized.empty() && !normalized.starts_with('#');
  if ((is_path && normalized == line) || os::find(std::string{line})) {
    paths.emplace_back(line);
  } else if (is_path) {
    paths.push_back(normalized);
  }
}

}  // namespace

std::vector<std::string> input_paths(const Arguments& arguments) {
  std::vector<std::string> paths;
  for (const std::string& operand : arguments.required_operands("a file or folder to read")) {
    if (operand.empty()) {
      throw UsageError{"one of the paths is an empty word"};
    }
    if (operand != "-") {
      paths.push_back(operand);
      continue;
    }
    read_standard_input_lines([&](const Line& line) {
      if (line.text.contains('\0') || line.is_cut) {
        throw InputError{
            {},
            "- reads paths, one to a line; to read a file's content from a pipe, name /dev/stdin"};
      }
      append_listed_path(paths, line.text);
    });
  }
  refuse_output_among(paths, arguments);
  return paths;
}

ClassIndex make_class_index(const Inputs& inputs, const Arguments& arguments, Console& console) {
  const std::vector<std::string> paths = class_path(arguments, console);
  if (paths.empty()) {
    return ClassIndex{inputs};
  }
  refuse_output_among(paths, arguments);
  return ClassIndex{inputs, [paths, &arguments, &console] {
                      return read_and_report(paths, {.classes = true}, arguments, console);
                    }};
}

Inputs read_and_report(std::span<const std::string> paths, ReadOptions options,
                       const Arguments& arguments, Console& console, const Exclusions& excluded) {
  if (const auto text = arguments.value(release_option)) {
    options.release = *text == "1.8" ? 8 : parse_digits(trim(*text), 10);
    if (!options.release) {
      throw InputError{in_text(*text, 0), "--release needs a Java version, such as 17"};
    }
  }
  Inputs inputs = [&] {
    Progress progress{"files"};  // Its line is wiped before any message.
    options.progress = progress.report();
    return read_inputs(paths, options);
  }();
  std::erase_if(inputs.errors,
                [&](const Error& error) { return excluded.has_path(error.where().source); });
  report(inputs.errors, inputs.warnings, console);
  return inputs;
}

std::vector<const FoundClass*> selected_found_classes(const Inputs& inputs,
                                                      const Arguments& arguments,
                                                      Console& console) {
  const ClassFilter filter{arguments.values(only_option)};
  std::vector<const FoundClass*> classes = inputs.classes;
  std::erase_if(classes, [&](const FoundClass* found) {
    return !filter.selects(found->type.name.internal_form());
  });
  if (classes.empty() && inputs.errors.empty()) {
    console.tell(MessageLevel::warning,
                 inputs.classes.empty() ? "the inputs have no classes" : "no class matches --only");
  }
  return classes;
}

std::vector<const JavaClass*> selected_classes(const Inputs& inputs, const Arguments& arguments,
                                               Console& console) {
  return std::ranges::to<std::vector>(
      std::views::transform(selected_found_classes(inputs, arguments, console),
                            [](const FoundClass* found) { return &found->type; }));
}

void report(std::span<const Error> errors, std::span<const std::string> warnings,
            Console& console) {
  for (const Error& error : errors) {
    console.fail(error);
  }
  for (const std::string& warning : warnings) {
    console.tell(MessageLevel::warning, warning);
  }
  console.flush_if_full();
}

void list_failures(std::span<const Error> errors, const Arguments& arguments, Console& console) {
  if (!arguments.has(json_option)) {
    return;
  }
  for (const Error& error : errors) {
    append_failure(console.out(), error.where().source, error.describe());
    console.out() += '\n';
  }
}

}  // namespace jnisym::cli
