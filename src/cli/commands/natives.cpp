#include "classes/natives.hpp"

#include "cli/args/commands.hpp"
#include "cli/io/reading.hpp"
#include "cli/render/method_json.hpp"
#include "support/printable.hpp"

namespace jnisym::cli::natives_command {
namespace {

constexpr std::array options{only_option, release_option, json_option};

void append_columns(std::string& out, const Native& native) {
  append_printable(out, native.owner->name.internal_form());
  append_printable(out += '\t', native.method->name.text());
  append_printable(out += '\t', native.method->descriptor.text());
  out += native.method->receiver == Receiver::type ? "\tstatic\t" : "\tinstance\t";
  out += native.symbol().value_or("-");
}

void append_json(std::string& out, const Native& native) {
  const auto name = [&](NameForm form) {
    return native.names.is_looked_up(form) ? std::optional{native.names.text(form)} : std::nullopt;
  };
  Json json{out};
  write_native(json.object(), native.owner->name, *native.method).name("symbol", native.symbol());
  json.name("short", name(NameForm::short_name))
      .name("long", name(NameForm::long_name))
      .end_object();
}

void run(const Arguments& arguments, Console& console) {
  const Inputs inputs =
      read_and_report(input_paths(arguments), {.classes = true}, arguments, console);
  list_failures(inputs.errors, arguments, console);
  const auto append = arguments.has(json_option) ? append_json : append_columns;
  for (const Native& native : sorted_natives(selected_classes(inputs, arguments, console))) {
    append(console.out(), native);
    console.out() += '\n';
    if (!native.symbol()) {
      console.tell(MessageLevel::warning, explain_no_symbol(native));
    }
    console.flush_if_full();
  }
}

}  // namespace

constexpr Command definition{
    .name = "natives",
    .summary = "list the native methods of compiled classes",
    .usage = "[OPTION]... INPUT...",
    .description = R"(
Prints the class, name, descriptor, static or instance, and symbol of each native
method, sorted and with tabs between. An INPUT is a class file, a folder, a JDK,
or a jar, war, ear, zip, jmod, aar, apk, aab, apks, xapk or dex file.)",
    .options = options,
    .examples =
        "$ jnisym natives app.jar\n"
        "com/ex/Lib\tadd\t(II)I\tstatic\tJava_com_ex_Lib_add\n"
        "com/ex/Lib\tget_x\t(J)I\tstatic\tJava_com_ex_Lib_get_1x",
    .run = run,
    .completion = Completion::files,
};

}  // namespace jnisym::cli::natives_command
