#include <map>
#include <set>

#include "cli/args/commands.hpp"
#include "cli/io/libraries.hpp"
#include "cli/io/output.hpp"
#include "cli/io/reading.hpp"
#include "cli/render/graalvm.hpp"
#include "generate/keep_rules/collector.hpp"
#include "generate/keep_rules/proguard.hpp"
#include "support/text/first_few.hpp"

namespace jnisym::cli::keep_rules_command {
namespace {

constexpr Option format_option{.name = "--format",
                               .help = "proguard (the default), graalvm or jni-config",
                               .value = "FORMAT",
                               .completion = Completion::choices,
                               .choices = "proguard graalvm jni-config"};
constexpr std::array options{format_option, output_option, force_option, classpath_option,
                             release_option};

using Writer = std::string (*)(const KeptClasses&);

Writer select_writer(const Arguments& arguments) {
  const std::array writers{proguard_rules, graalvm_metadata, graalvm_jni_config};
  return writers.at(arguments.choice(format_option).value_or(0));
}

void warn_of_unresolved(const std::map<std::string, std::set<std::string>>& by_library,
                        Console& console) {
  for (const auto& [library, lookups] : by_library) {
    std::vector<std::string_view> members;
    for (const std::string& lookup : lookups) {
      if (lookup.starts_with('(')) {
        console.tell(
            MessageLevel::warning,
            formatted("{}: no lookup or member is known for the descriptor {}", library, lookup));
      } else {
        members.emplace_back(lookup);
      }
    }
    if (!members.empty()) {
      console.tell(
          MessageLevel::warning,
          formatted("{}: no class is known for the lookup of {}; jnisym lookups lists them",
                    library, first_few(members)));
    }
  }
}

void run(const Arguments& arguments, Console& console) {
  const Writer write = select_writer(arguments);
  const Inputs inputs = read_and_report(input_paths(arguments),
                                        {.classes = true, .libraries = true}, arguments, console);
  const AnalyzedLibraries analyzed = analyze_libraries(
      inputs, std::nullopt, {.tables = true, .analysis = true, .string_pool = true}, console);
  if (inputs.classes.empty() && console.status() != Status::failed) {
    console.tell(MessageLevel::warning,
                 "the inputs have no classes, so natives and some members get no rule; name the "
                 "classes too, as they are before shrinking");
  }
  const ClassIndex classes = make_class_index(inputs, arguments, console);
  std::vector<const LookupAnalysis*> analyses;
  analyses.reserve(analyzed.libraries.size());
  for (const NativeLibrary& library : analyzed.libraries) {
    analyses.push_back(&analyzed.fallbacks.get_analysis(library));
  }
  KeepCollector collector{inputs, classes, analyses};
  std::map<std::string, std::set<std::string>> unresolved;
  for (const NativeLibrary& library : analyzed.libraries) {
    const LookupAnalysis& analysis = analyzed.fallbacks.get_analysis(library);
    if (analysis.basis == LookupAnalysis::Basis::none) {
      console.tell(
          MessageLevel::warning,
          formatted("{}: cannot read its code, which is for {}, so only its strings are used",
                    library.label, library.get_packaged_target().name()));
    }
    unresolved[std::string{library.get_file_name()}].merge(
        collector.add_library(analysis, library.string_pool, library.tables));
  }
  warn_of_unresolved(unresolved, console);
  if (!collector.undeclared().empty()) {
    console.tell(MessageLevel::warning, formatted("the classes lack {}; give them as they are "
                                                  "before shrinking, or see what jnisym check says",
                                                  first_few(collector.undeclared())));
  }
  std::string rules = write(std::move(collector).finish());
  if (console.status() != Status::failed) {
    deliver(std::move(rules), arguments, console, [](std::string_view text) {
      return is_generated_proguard(text) || is_generated_graalvm(text);
    });
  }
}

}  // namespace

constexpr Command definition{
    .name = "keep-rules",
    .summary = "write the rules that keep what native code needs",
    .usage = "[OPTION]... INPUT|LIBRARY...",
    .description = R"(
Give it the libraries, and the classes as they are before shrinking. It writes
rules for ProGuard and R8, or GraalVM's reachability-metadata.json, or the older
jni-config.json. It may keep too much, and warns of what it cannot account for.)",
    .options = options,
    .examples = R"(
$ jnisym keep-rules libsink.so sink.jar --format graalvm -o reachability-metadata.json
$ jnisym keep-rules libsink.so sink.jar -o jni.pro)",
    .run = run,
    .completion = Completion::files,
};

}  // namespace jnisym::cli::keep_rules_command
