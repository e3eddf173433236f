#include <array>

#include "check/loading/libraries.hpp"
#include "check/report/pipeline.hpp"
#include "cli/args/commands.hpp"
#include "cli/commands/check_options.hpp"
#include "cli/io/output.hpp"
#include "cli/io/progress.hpp"
#include "cli/io/reading.hpp"
#include "cli/render/report/formats.hpp"
#include "support/replace_files.hpp"

namespace jnisym::cli::check_command {
namespace {

enum class Format : std::uint8_t { text, json, sarif, github, junit };

// Its choices are in the order of Format.
constexpr Option format_option{.name = "--format",
                               .help = "text, json, sarif, github or junit",
                               .value = "FORMAT",
                               .completion = Completion::choices,
                               .choices = "text json sarif github junit"};
constexpr Option document_option{.name = json_option.name, .help = "the same as --format json"};
constexpr Option sources_option{.name = "--sources",
                                .help = "point sarif and github at the Java or Kotlin files here",
                                .value = "DIR",
                                .completion = Completion::folders,
                                .repeats = true};
constexpr Option empty_option{.name = "--allow-empty",
                              .help = "accept inputs that have no natives"};
constexpr Option baseline_option{.name = "--baseline",
                                 .help = "accept the findings that this file waives",
                                 .value = "FILE",
                                 .completion = Completion::files};
constexpr Option write_option{.name = "--write-baseline",
                              .help = "waive all of today's findings in this file",
                              .value = "FILE",
                              .completion = Completion::files};
constexpr std::array options{require_option,   oldest_option,  sysroot_option, library_path_option,
                             classpath_option, release_option, targets_option, only_option,
                             exclude_option,   strict_option,  allow_option,   empty_option,
                             baseline_option,  write_option,   format_option,  document_option,
                             sources_option};

Format parse_format(const Arguments& arguments) {
  const auto choice = arguments.choice(format_option);
  const Format format = choice ? static_cast<Format>(*choice) : Format::json;
  if (arguments.has(document_option) && format != Format::json) {
    throw UsageError{"--json and --format exclude each other"};
  }
  return choice || arguments.has(document_option) ? format : Format::text;
}

Baseline read_baseline_option(const Arguments& arguments) {
  const auto path = arguments.value(baseline_option);
  if (!path || path == arguments.value(write_option)) {
    return {};
  }
  const ByteSource file = ByteSource::open(*path);
  return parse_baseline(file.read(0, file.size(), "baseline").view(), *path);
}

/// Also merges the file's current content, so that no comment and no other run's line is lost.
void write_baseline(const std::string& path, const Baseline& baseline,
                    std::span<Diagnostic> diagnostics, const CheckContext& context,
                    Console& console) {
  BaselineUpdate update;
  update_file(path, [&](std::optional<std::string_view> old_text) {
    update = update_baseline(diagnostics,
                             merge_baselines(parse_baseline(old_text.value_or(""), path), baseline),
                             context);
    return format_baseline(update.baseline);
  });
  for (const Suppression& suppression : update.possibly_stale) {
    console.tell(MessageLevel::note,
                 formatted("kept '{}', which matches nothing here but may be another module's",
                           format_suppression(suppression, ' ')));
  }
  for (const Suppression& suppression : update.dropped) {
    console.tell(MessageLevel::note, formatted("dropped '{}', which matches nothing",
                                               format_suppression(suppression, ' ')));
  }
  console.tell(
      MessageLevel::note,
      formatted("{} has {}", path, counted(count_suppressions(update.baseline), "waiver")));
}

std::vector<std::string> describe_skipped_files(const Project& project) {
  std::vector<std::string> warnings;
  for (const NonLibrary& file : project.non_libraries) {
    if (!is_broken_library(file, project)) {
      warnings.push_back(formatted("{}: this is {}, so it is left out", file.file->path,
                                   description_of(file.kind)));
    }
  }
  return warnings;
}

/// A check of nothing would pass, and prove nothing.
void require_natives(const Project& project, const CheckScope& scope) {
  if (project.native_classes.empty()) {
    throw InputError{{},
                     "there is nothing to check: the inputs have {}; --allow-empty accepts that",
                     project.inputs.classes.empty() ? "no classes" : "no native methods"};
  }
  if (std::ranges::none_of(project.native_classes, [&](const NativeClass& type) {
        return scope.has_class(type.get_name(), type.source->path);
      })) {
    throw InputError{{},
                     "there is nothing to check: none of the {} is in the selected classes",
                     counted(project.natives.get_all().size(), "native")};
  }
}

void append_report(const Report& report, Format format, DeclarationFinder& declarations,
                   std::string& out) {
  switch (format) {
    case Format::text:
      append_text_report(out, report, Palette{os::File::standard_output()});
      break;
    case Format::json:
      append_json_report(out, report);
      break;
    case Format::sarif:
      append_sarif_report(out, report, declarations);
      break;
    case Format::github:
      append_github_report(out, report, declarations);
      break;
    case Format::junit:
      append_junit_report(out, report);
      break;
  }
}

void run(const Arguments& arguments, Console& console) {
  const Format format = parse_format(arguments);
  const SearchOptions search_options = parse_search_options(arguments);
  const CheckOptions check_options = parse_check_options(arguments);
  const CheckScope& scope = check_options.scope;
  const std::vector<std::string> paths = input_paths(arguments);
  const auto write_path = arguments.value(write_option);
  if (write_path) {
    refuse_unsafe_output(*write_path, paths);
  }
  const Baseline baseline = read_baseline_option(arguments);

  const Inputs inputs = read_and_report(paths, {.classes = true, .libraries = true}, arguments,
                                        console, scope.excluded);
  const ClassIndex classes = make_class_index(inputs, arguments, console);
  DeclarationFinder declarations{get_existing_directories(arguments, sources_option), classes};
  const Project project = load_project(inputs, classes, search_options, find_similar_symbols,
                                       Progress{"libraries"}.report());
  cli::report(project.errors, project.warnings, console);
  if (console.status() == Status::failed) {
    return;  // A report on part of the inputs would mislead.
  }
  cli::report({}, describe_skipped_files(project), console);
  if (!arguments.has(empty_option)) {
    require_natives(project, scope);
  }

  const CheckContext context{project, check_options};
  std::vector<Diagnostic> diagnostics = collect_diagnostics(context);
  if (console.status() == Status::failed) {
    return;  // The class path, which is read on demand, is damaged.
  }
  if (write_path) {
    write_baseline(*write_path, baseline, diagnostics, context, console);
  } else {
    diagnostics = apply_baseline(std::move(diagnostics), baseline, context);
  }
  const Report report = make_report(std::move(diagnostics), context);
  append_report(report, format, declarations, console.out());
  console.raise_status(report.has_failures() ? Status::no : Status::done);
}

}  // namespace

constexpr Command definition{
    .name = "check",
    .summary = "find what would fail to load, to link or to be looked up",
    .usage = "[OPTION]... INPUT|LIBRARY...",
    .description = R"(
Compares compiled classes with the libraries that should implement them, on each
target, and says how to fix each fault. Libraries inside an archive are found.
Exits 1 on an error, and 2 if there are no natives to check.)",
    .options = options,
    .examples = R"(
$ jnisym check app.jar libex.so
error[missing/bad-escape]: int com.ex.Lib.get_x(long)
  the JVM looks for  Java_com_ex_Lib_get_1x
  libex.so has       Java_com_ex_Lib_get_x
  in                 app.jar, on linux-x86_64
  fix: an underscore is written _1. Rename the function:
       JNIEXPORT jint JNICALL Java_com_ex_Lib_get_1x(JNIEnv *, jclass, jlong);

linux-x86_64: 2 natives: 1 bound, 1 missing; 1 unused export)",
    .run = run,
    .completion = Completion::files,
};

}  // namespace jnisym::cli::check_command
