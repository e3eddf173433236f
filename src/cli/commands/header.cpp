#include "generate/header.hpp"

#include "cli/args/commands.hpp"
#include "cli/io/output.hpp"
#include "cli/io/reading.hpp"
#include "generate/stubs.hpp"
#include "jnisym/java/class_text.hpp"
#include "support/printable.hpp"

namespace jnisym::cli::header_command {
namespace {

constexpr Option directory_option{.name = "--directory",
                                  .help = "write a file for each class into this folder",
                                  .value = "DIR",
                                  .letter = "-d",
                                  .completion = Completion::folders};
constexpr Option class_option{.name = "--class",
                              .help = "add a class that has only constants; may be repeated",
                              .value = "NAME",
                              .repeats = true};
constexpr Option register_option{.name = "--register",
                                 .help = "add each class's table for RegisterNatives"};
constexpr Option stubs_option{.name = "--stubs",
                              .help = "write a C file that defines each native, to start from"};
constexpr std::array options{directory_option, output_option, force_option,
                             classpath_option, class_option,  register_option,
                             stubs_option,     only_option,   release_option};

/// "com.ex.Lib" or "com/ex/Lib", but not "Lib.jar" or "build/classes".
bool looks_like_class_name(std::string_view word) {
  const std::string name = replaced(word, '.', '/');
  const std::string_view simple_name = after_last(name, '/');
  return !ClassName::find_fault(name) && is_upper(simple_name[0]) &&
         std::ranges::any_of(simple_name, is_lower);
}

/// javah took the names of classes and looked them up.
void refuse_class_names(const Arguments& arguments) {
  for (const std::string& operand : arguments.operands()) {
    if (looks_like_class_name(operand) && !os::find(operand, os::Links::keep)) {
      const std::string files = replaced(joined(arguments.values(classpath_option), " "), ':', ' ');
      throw InputError{in_file(operand),
                       "there is no such file, and header takes files where javah took class "
                       "names; write: jnisym header {} --only '{}'",
                       files.empty() ? "JAR_OR_FOLDER" : files, operand};
    }
  }
}

std::vector<const JavaClass*> chosen_classes(const Inputs& inputs, const ClassIndex& index,
                                             const Arguments& arguments, Console& console) {
  std::vector<const JavaClass*> classes = selected_classes(inputs, arguments, console);
  const bool had_classes = !classes.empty();
  std::erase_if(classes, [](const JavaClass* type) { return type->natives.empty(); });
  std::string storage;
  for (const std::string& name : arguments.values(class_option)) {
    const FoundClass* const found =
        index.find_scanned(parse_class(from_printable(trim(name), storage)).internal_form());
    if (found == nullptr) {
      throw InputError{in_text(name, 0), "neither the inputs nor --classpath have this class"};
    }
    classes.push_back(&found->type);
  }
  std::ranges::sort(classes, {}, &JavaClass::name);
  classes.erase(std::ranges::unique(classes).begin(), classes.end());
  if (classes.empty() && had_classes) {
    console.tell(MessageLevel::warning,
                 "no class has a native method; --class names one that has only constants");
  }
  return classes;
}

void run(const Arguments& arguments, Console& console) {
  arguments.allow_one_of({directory_option, output_option});
  arguments.allow_one_of({directory_option, stubs_option});
  refuse_class_names(arguments);
  const std::vector<std::string> paths = input_paths(arguments);
  const Inputs inputs = read_and_report(paths, {.classes = true}, arguments, console);
  const ClassIndex index = make_class_index(inputs, arguments, console);
  Hierarchy hierarchy{index};
  const Registration registration =
      arguments.has(register_option) ? Registration::with_table : Registration::by_name;
  HeaderWriter writer{hierarchy, registration};
  const std::vector<const JavaClass*> classes = chosen_classes(inputs, index, arguments, console);
  if (const auto folder = arguments.value(directory_option)) {
    const std::vector<TextFile> files = writer.separate_files(classes);
    if (console.status() != Status::failed) {
      write_directory(*folder, files, paths, arguments, is_generated_header);
    }
  } else if (arguments.has(stubs_option)) {
    // The headers are made only for their errors, such as two classes that want one file.
    static_cast<void>(writer.separate_files(classes));
    // Stubs are meant to be edited, so no existing text counts as generated.
    deliver(stub_file(classes, hierarchy, registration), arguments, console,
            [](std::string_view /*text*/) { return false; });
  } else if (!classes.empty() || console.status() != Status::failed) {
    deliver(writer.one_file(classes), arguments, console, is_generated_header);
  }
  report({}, hierarchy.warnings(), console);
  report({}, writer.warnings(), console);
}

}  // namespace

constexpr Command definition{
    .name = "header",
    .summary = "write C headers from compiled classes, as javac -h does",
    .usage = "[OPTION]... INPUT... [-d DIR | -o FILE]\n[OPTION]... INPUT... --stubs [-o FILE]",
    .description = R"(
Writes a header for each class that has a native method. A file whose text would
not change is left alone, and if anything fails no file is replaced. Only an
unedited header is replaced without --force. --stubs writes a C file for those
headers; it is yours to edit, so it replaces no text without --force.)",
    .options = options,
    .examples = R"end(
$ jnisym header app.jar -d include
$ grep -A1 '^JNIEXPORT.*add' include/com_ex_Lib.h
JNIEXPORT jint JNICALL Java_com_ex_Lib_add
  (JNIEnv *, jclass, jint, jint);
$ jnisym header app.jar --stubs | grep Lib.add.int
  throw_unsupported(env, "int com.ex.Lib.add(int, int)");)end",
    .run = run,
    .completion = Completion::files,
};

}  // namespace jnisym::cli::header_command
