#include <new>

#include "cli/args/arguments.hpp"
#include "cli/args/commands.hpp"
#include "cli/args/help.hpp"
#include "cli/io/console.hpp"
#include "support/system/task_pool.hpp"

namespace jnisym::cli {
namespace {

const Command& find_command(std::string_view name) {
  std::vector<std::string_view> names{"--help", "--version"};
  for (const auto& [command, heading] : all_commands) {
    if (command->name == name) {
      return *command;
    }
    names.push_back(command->name);
  }
  const std::string hint = suggestion(name, names);
  throw InputError{
      {}, "there is no command '{}'{}", name, hint.empty() ? "; jnisym --help lists them" : hint};
}

void run_command(const Command& command, std::span<const char* const> words, Console& console) {
  try {
    const Arguments arguments{command, words};
    if (arguments.has(help_option)) {
      console.out() += command_help(command);
    } else {
      command.run(arguments, console);
    }
  } catch (const UsageError& error) {
    console.fail(error);
    console.messages() += usage_of(command);
  }
}

void dispatch(std::span<const char* const> words, Console& console) {
  if (words.empty()) {
    console.messages() += program_help();
    console.raise_status(Status::failed);
    return;
  }
  const std::string_view first = words.front();
  if (first == "--version") {
    console.out() += "jnisym " JNISYM_VERSION "\n";
  } else if (first == "--help" || first == "-h" || first == "help") {
    console.out() += words.size() > 1 ? command_help(find_command(words[1])) : program_help();
  } else {
    run_command(find_command(first), words.subspan(1), console);
  }
  if (const std::error_code error = get_thread_start_error()) {
    console.tell(MessageLevel::warning, "cannot start a worker thread: " + error.message());
  }
}

/// Runs `step` and turns whatever stops it into a message and a status.
template <typename Step>
void guarded(Console& console, const Step& step) {
  try {
    step();
  } catch (const Error& error) {
    console.fail(error);
  } catch (const os::PipeClosed&) {
    console.out().clear();
  } catch (const std::bad_alloc&) {
    console.out() = {};
    console.fail(SystemError{{}, "out of memory"});
  } catch (const std::exception& error) {
    console.tell(MessageLevel::error, formatted("this is a bug in jnisym: {}", error.what()));
    console.raise_status(Status::failed);
  }
}

}  // namespace
}  // namespace jnisym::cli

int main(int argc, char** argv) {
  using namespace jnisym::cli;
  jnisym::os::report_size_limit_as_error();
  const std::span<const char* const> words{argv, static_cast<std::size_t>(argc)};
  Console console;
  guarded(console, [&] { dispatch(words.subspan(words.empty() ? 0 : 1), console); });
  guarded(console, [&] { console.flush(); });
  guarded(console, [&] { console.flush(); });  // The message, if that write failed.
  return static_cast<int>(console.status());
}
