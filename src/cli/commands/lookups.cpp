#include <set>

#include "cli/args/commands.hpp"
#include "cli/io/json.hpp"
#include "cli/io/libraries.hpp"
#include "cli/io/reading.hpp"
#include "jni/resolve/declared_types.hpp"
#include "support/printable.hpp"

namespace jnisym::cli::lookups_command {
namespace {

constexpr Option target_option = target_option_for("list only the libraries for OS-CPU");
constexpr std::array options{target_option, json_option};

std::string_view get_kind_name(const Lookup& lookup) {
  if (lookup.kind == Lookup::Kind::type) {
    return "class";
  }
  if (lookup.is_field()) {
    return lookup.is_static() ? "static-field" : "field";
  }
  return lookup.is_static() ? "static-method" : "method";
}

std::string format_text_line(const Lookup& lookup, std::string_view owner,
                             const NativeLibrary& library) {
  const auto format_column = [](std::string_view text) {
    return text.empty() ? "-" : printable(text);
  };
  std::string line = formatted("{}\t{}\t{}\t{}\t{}", get_kind_name(lookup), format_column(owner),
                               format_column(lookup.name), format_column(lookup.descriptor),
                               terminal_safe(library.label));
  if (library.slice_offset != 0) {
    append_format(line, " ({})", library.binary.target.cpu.name());
  }
  return line;
}

std::string format_json_line(const Lookup& lookup, std::string_view owner,
                             const NativeLibrary& library, std::string_view function) {
  std::string line;
  Json{line}
      .object()
      .text("kind", get_kind_name(lookup))
      .name("class", unless_empty(owner))
      .name("name", unless_empty(lookup.name))
      .name("descriptor", unless_empty(lookup.descriptor))
      .text("library", library.label)
      .text("target", library.get_packaged_target().name())
      .name("function", unless_empty(function))
      .end_object();
  return line;
}

void run(const Arguments& arguments, Console& console) {
  const auto target = chosen_target(arguments);
  const Inputs inputs = read_and_report(input_paths(arguments),
                                        {.classes = true, .libraries = true}, arguments, console);
  list_failures(inputs.errors, arguments, console);
  const AnalyzedLibraries analyzed = analyze_libraries(inputs, target, {.analysis = true}, console);
  list_failures(analyzed.errors, arguments, console);

  const ClassIndex classes{inputs};
  const bool is_json = arguments.has(json_option);
  std::set<std::string> lines;
  for (const NativeLibrary* library : analyzed.selected) {
    const LookupAnalysis& analysis = analyzed.fallbacks.get_analysis(*library);
    if (analysis.basis == LookupAnalysis::Basis::none) {
      console.tell(
          MessageLevel::warning,
          formatted("{}: cannot read its code, which is for {}; name a build for x86_64 or "
                    "aarch64 too",
                    library->label, library->get_packaged_target().name()));
    }
    for (const Lookup& lookup : analysis.lookups) {
      if (lookup.is_explicit()) {
        const std::string owner = resolve_declared_class(lookup, analysis, classes).name;
        lines.insert(is_json ? format_json_line(lookup, owner, *library,
                                                analysis.functions[lookup.function].name())
                             : format_text_line(lookup, owner, *library));
      }
    }
  }
  for (const std::string& line : lines) {
    console.out().append(line) += '\n';
    console.flush_if_full();
  }
}

}  // namespace

constexpr Command definition{
    .name = "lookups",
    .summary = "list the classes, methods and fields that native code looks up",
    .usage = "[OPTION]... LIBRARY|INPUT...",
    .description = R"(
Reads x86-64 and AArch64 code for calls of FindClass, GetMethodID, GetFieldID and
their static forms. Prints the kind, class, name, descriptor and library of each,
with tabs between. An unknown class is -. Classes among the inputs tell what a
native's own arguments are. Some lookups may be missed.)",
    .options = options,
    .examples =
        "$ jnisym lookups libsink.so\n"
        "class\tcom/ex/Sink\t-\t-\tlibsink.so\n"
        "method\tcom/ex/Sink\tonEvent\t(I)V\tlibsink.so",
    .run = run,
    .completion = Completion::files,
};

}  // namespace jnisym::cli::lookups_command
