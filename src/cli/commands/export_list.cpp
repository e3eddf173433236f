#include "generate/export_list.hpp"

#include "cli/args/commands.hpp"
#include "cli/io/output.hpp"
#include "cli/io/reading.hpp"

namespace jnisym::cli::export_list_command {
namespace {

// Its choices are in the order of ExportFormat.
constexpr Option format_option{.name = "--format",
                               .help = "version-script, def, macos or names",
                               .value = "FORMAT",
                               .completion = Completion::choices,
                               .choices = "version-script def macos names"};
constexpr Option target_option =
    target_option_for("with names, decorate symbols as a compiler for OS-CPU does");
constexpr Option also_option{.name = "--also",
                             .help = "export this function too; may be repeated",
                             .value = "SYMBOL",
                             .repeats = true};
constexpr std::array options{format_option, output_option, force_option,  target_option,
                             also_option,   only_option,   release_option};

ExportFormat chosen_format(const Arguments& arguments) {
  const auto chosen = arguments.choice(format_option);
  if (!chosen) {
    throw UsageError{"export-list needs --format: {}", format_option.help};
  }
  return static_cast<ExportFormat>(*chosen);
}

void run(const Arguments& arguments, Console& console) {
  const ExportFormat format = chosen_format(arguments);
  const auto target = chosen_target(arguments);
  const Inputs inputs =
      read_and_report(input_paths(arguments), {.classes = true}, arguments, console);
  const std::vector<const JavaClass*> classes = selected_classes(inputs, arguments, console);
  const std::vector<Native> natives = sorted_natives(classes);
  if (natives.empty() && !classes.empty()) {
    console.tell(MessageLevel::warning, "no class has a native method");
  }
  for (const Native& native : natives) {
    if (!native.symbol()) {
      console.tell(MessageLevel::warning, explain_no_symbol(native));
    }
  }
  if (!natives.empty() || console.status() != Status::failed) {
    const std::vector<std::string> also = arguments.values(also_option);
    deliver(export_list(natives, also, format, target), arguments, console,
            [&](std::string_view text) { return is_generated_export_list(text, also); });
  }
}

}  // namespace

constexpr Command definition{
    .name = "export-list",
    .summary = "write the list of symbols that a linker should export",
    .usage = "--format FORMAT [OPTION]... INPUT...",
    .description = R"(
A version script or a macOS list keeps whatever a JVM might use, and links
whether or not each symbol is defined. def and names list the declared symbols,
so a load hook needs --also JNI_OnLoad.)",
    .options = options,
    .examples = R"(
$ jnisym export-list app.jar --format version-script -o jni.map
$ jnisym export-list app.jar --format def --also JNI_OnLoad
EXPORTS
  Java_com_ex_Lib_add
  Java_com_ex_Lib_get_1x
  JNI_OnLoad)",
    .run = run,
    .completion = Completion::files,
};

}  // namespace jnisym::cli::export_list_command
