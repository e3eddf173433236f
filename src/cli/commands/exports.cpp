#include <ranges>

#include "check/loading/non_libraries.hpp"
#include "cli/args/commands.hpp"
#include "cli/io/libraries.hpp"
#include "cli/io/reading.hpp"
#include "cli/render/method_json.hpp"
#include "inputs/labels.hpp"
#include "support/printable.hpp"
#include "symbol/decoration.hpp"
#include "symbol/hooks.hpp"

namespace jnisym::cli::exports_command {
namespace {

constexpr Option tables_option{.name = "--tables",
                               .help = "also list the entries of RegisterNatives tables"};
constexpr Option target_option = target_option_for("list only the libraries for OS-CPU");
constexpr std::array options{tables_option, target_option, json_option};

/// Whether `failure` means that `file` was never meant to be a library.
bool is_ignorable(const LibraryFailure& failure, const LibraryFile& file) {
  return failure.other_kind &&
         (is_lookalike(*failure.other_kind) ||
          classify_non_library(file, *failure.other_kind) != NonLibraryRole::broken_library);
}

class Lister {
public:
  Lister(Console& console, bool json) : console_{console}, json_{json} {}

  void list_library(const NativeLibrary& library, std::string_view label) {
    target_ = library.get_packaged_target().name();
    label_ = terminal_safe(label);
    if (library.slice_offset != 0 && !json_) {
      append_format(label_, " ({})", library.binary.target.cpu.name());
    }
    for (const std::string& symbol : library.exports) {
      list_export(symbol);
    }
    if (library.table_error) {
      console_.fail(*library.table_error);
    }
    list_tables(library.tables);
  }

private:
  void list_export(std::string_view symbol) {
    if (!is_method_symbol(symbol) && !undecorated(symbol).starts_with(critical_prefix) &&
        !find_hook(symbol)) {
      return;
    }
    std::string& out = console_.out();
    const auto method = demangler_.demangle(symbol);
    if (json_) {
      Json json{out};
      write_demangled(json.object().name("symbol", symbol), method);
    } else {
      append_printable(out, symbol);
      out += method ? "\t" : "\t-";
      if (method) {
        append_demangled(out, *method);
      }
    }
    finish_line();
  }

  void list_tables(std::span<const EntrySequence> tables) {
    std::int64_t number = 0;
    for (const EntrySequence& sequence : tables) {
      ++number;
      for (const TableEntry& entry : sequence) {
        if (json_) {
          Json{console_.out()}
              .object()
              .name("symbol", {})
              .name("class", {})
              .name("name", entry.name)
              .name("descriptor", entry.descriptor)
              .number("table", number);
        } else {
          append_format(console_.out(), "table:{}\t{}", number,
                        printable(entry.name + entry.descriptor));
        }
        finish_line();
      }
    }
  }

  void finish_line() {
    std::string& out = console_.out();
    if (json_) {
      Json{out}.text("library", label_).text("target", target_).end_object();
    } else {
      out.append("\t").append(label_);
    }
    out += '\n';
    console_.flush_if_full();
  }

  Console& console_;
  bool json_;
  Demangler demangler_;
  std::string label_;
  std::string target_;
};

void run(const Arguments& arguments, Console& console) {
  const auto target = chosen_target(arguments);
  const Inputs inputs =
      read_and_report(input_paths(arguments), {.libraries = true}, arguments, console);
  const auto loaded_files = load_all_files(inputs, {.tables = arguments.has(tables_option)});
  std::vector<Error> errors = inputs.errors;
  LibraryList selected;
  for (const auto& [file, label, libraries, failure] : loaded_files) {
    if (failure && !is_ignorable(*failure, *file)) {
      console.fail(errors.emplace_back(failure->error));
      continue;
    }
    if (failure && file->has_library_name) {
      console.tell(MessageLevel::warning, failure->error.describe() + ", so it is left out");
    }
    for (const NativeLibrary& library : libraries) {
      if (!target || library.is_packaged_for(*target)) {
        selected.push_back(&library);
      }
    }
  }
  list_failures(errors, arguments, console);
  if (selected.empty() && errors.empty()) {
    throw_no_library(target);
  }
  // A label has to be unique only among the selected libraries.
  const std::vector<std::string> labels = labels_of(
      std::ranges::to<std::vector>(selected | std::views::transform(&NativeLibrary::file)));
  Lister lister{console, arguments.has(json_option)};
  for (const auto& [library, label] : std::views::zip(selected, labels)) {
    lister.list_library(*library, label);
  }
}

}  // namespace

constexpr Command definition{
    .name = "exports",
    .summary = "list the JNI symbols that shared libraries export",
    .usage = "[OPTION]... LIBRARY...",
    .description = R"(
Prints each JNI export and load hook, its method or -, and its library, with tabs
between. A LIBRARY is an ELF, PE or Mach-O file, or an archive or folder that
holds some. Only what the dynamic loader would find is listed.)",
    .options = options,
    .examples =
        "$ jnisym exports libex.so\n"
        "Java_com_ex_Lib_add\tcom.ex.Lib.add\tlibex.so\n"
        "Java_com_ex_Lib_get_x\tcom.ex.Lib.get.x\tlibex.so",
    .run = run,
    .completion = Completion::files,
};

}  // namespace jnisym::cli::exports_command
