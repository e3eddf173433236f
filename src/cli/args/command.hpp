#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace jnisym::cli {

class Arguments;
class Console;

/// What a shell completes a word from.
enum class Completion : std::uint8_t { nothing, files, folders, choices, codes, rules };

struct Option {
  std::string_view name;  ///< "--output"
  std::string_view help;
  std::string_view value{};   ///< "FILE"; empty for a flag.
  std::string_view letter{};  ///< "-o"
  Completion completion = Completion::nothing;
  std::string_view choices{};  ///< Separated by spaces.
  bool repeats = false;
};

/// All that is known of a command. Parsing, help and completions come from this.
struct Command {
  std::string_view name;
  std::string_view summary;
  std::string_view usage{};  ///< One form to a line, without "jnisym NAME".
  std::string_view description;
  std::span<const Option> options{};
  std::string_view examples;  ///< A shell session, which the tests run.
  void (*run)(const Arguments&, Console&) = nullptr;
  Completion completion = Completion::nothing;
  std::string_view
      choices{};  ///< For `Completion::codes`, the groups; empty if an operand picks one.
};

inline constexpr Option help_option{.name = "--help", .help = "show this help", .letter = "-h"};
inline constexpr Option json_option{.name = "--json",
                                    .help = "print one JSON object for each item"};

constexpr Option target_option_for(std::string_view help) {
  return {
      .name = "--target",
      .help = help,
      .value = "TARGET",
      .completion = Completion::choices,
      .choices =
          "linux-x86_64 linux-aarch64 linux-x86 linux-arm android-aarch64 android-arm android-x86 "
          "android-x86_64 windows-x86 windows-x86_64 windows-aarch64 macos-x86_64 macos-aarch64"};
}

}  // namespace jnisym::cli
