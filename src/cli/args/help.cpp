#include "cli/args/help.hpp"

#include "cli/args/commands.hpp"
#include "jnisym/support/format.hpp"
#include "jnisym/support/text.hpp"

namespace jnisym::cli {
namespace {

void append_option(std::string& out, const Option& option) {
  const std::string label = formatted("{:2}{} {} {}", option.letter,
                                      option.letter.empty() ? ' ' : ',', option.name, option.value);
  append_format(out, "  {:26} {}\n", label, option.help);
}

}  // namespace

std::string program_help() {
  std::string out =
      "jnisym: the c++filt, nm and javah of JNI, with no JVM\n\n"
      "Usage: jnisym COMMAND [OPTION]... ARGUMENT...\n"
      "       jnisym COMMAND --help\n"
      "       jnisym --version\n";
  for (const auto& [command, heading] : all_commands) {
    if (!heading.empty()) {
      append_format(out, "\n{}:\n", heading);
    }
    append_format(out, "  {:14} {}\n", command->name, command->summary);
  }
  return out + R"(
Examples:
  $ jnisym mangle com.Foo bar '(I[Ljava/lang/String;)V'
  Java_com_Foo_bar__I_3Ljava_lang_String_2
  $ jnisym decode-error 112
  JVMTI_ERROR_WRONG_PHASE

Exit status: 0 done, 1 the answer is no, 2 the job could not be done.
)";
}

std::string usage_of(const Command& command) {
  std::string out;
  for (const std::string_view form : split(command.usage, '\n')) {
    append_format(out, "{:6} jnisym {} {}\n", out.empty() ? "Usage:" : "", command.name, form);
  }
  return out;
}

std::string command_help(const Command& command) {
  std::string out = formatted("{}\n{}\n\nOptions:\n", usage_of(command), trim(command.description));
  for (const Option& option : command.options) {
    append_option(out, option);
  }
  append_option(out, help_option);
  out += "\nExamples:\n";
  for (const std::string_view line : split(trim(command.examples), '\n')) {
    append_format(out, "{}{}\n", line.empty() ? "" : "  ", line);
  }
  return out;
}

}  // namespace jnisym::cli
