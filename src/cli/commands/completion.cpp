#include "cli/args/arguments.hpp"
#include "cli/args/commands.hpp"
#include "cli/commands/check_options.hpp"
#include "cli/io/console.hpp"
#include "jnisym/codes/decoder.hpp"
#include "jnisym/support/format.hpp"
#include "jnisym/support/text.hpp"

// The scripts hold no lists. They ask the program what fits, so they cannot go out of date.

namespace jnisym::cli::completion_command {
namespace {

constexpr Option offers_option{
    .name = "--offers", .help = "list what can complete the last word; the scripts call this"};
constexpr std::array options{offers_option};

constexpr std::string_view bash_script = R"sh(# bash completion for jnisym
_jnisym() {
  local word=${COMP_WORDS[COMP_CWORD]} offer
  COMPREPLY=()
  while IFS= read -r offer; do
    case $offer in
      :files) compopt -o default 2>/dev/null ;;
      :folders) compopt -o dirnames 2>/dev/null ;;
      *) COMPREPLY+=("${offer%%$'\t'*}") ;;
    esac
  done < <("${COMP_WORDS[0]}" completion --offers -- "${COMP_WORDS[@]:1:COMP_CWORD-1}" "$word" 2>/dev/null)
}
complete -F _jnisym jnisym
)sh";

constexpr std::string_view zsh_script = R"sh(#compdef jnisym
_jnisym() {
  local -a offers
  offers=(${(f)"$(${words[1]} completion --offers -- "${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)"})
  case $offers[1] in
    :files) _files ;;
    :folders) _files -/ ;;
    *) offers=(${offers/$'\t'/:}); _describe jnisym offers ;;
  esac
}
if [[ $funcstack[1] == _jnisym ]]; then _jnisym "$@"; else compdef _jnisym jnisym; fi
)sh";

constexpr std::string_view fish_script = R"sh(# fish completion for jnisym
function __jnisym_offers
    set -l words (commandline -opc)
    set -l word (commandline -ct)
    set -l offers ($words[1] completion --offers -- $words[2..] "$word" 2>/dev/null)
    switch "$offers[1]"
        case :files
            __fish_complete_path "$word"
        case :folders
            __fish_complete_directories "$word"
        case '*'
            string join \n -- $offers
    end
end
complete -c jnisym -f -a '(__jnisym_offers)'
)sh";

/// Collects the words that start with what has been typed.
class Candidates {
public:
  explicit Candidates(std::string_view word) : word_{word} {}

  [[nodiscard]] const std::string& text() const { return text_; }

  void add(std::string_view candidate, std::string_view description = {}) {
    if (candidate.starts_with(word_)) {
      append_format(text_, "{}{}{}\n", candidate, description.empty() ? "" : "\t", description);
    }
  }

  void add(Completion completion, std::string_view choices) {
    text_ += completion == Completion::files ? ":files\n" : "";
    text_ += completion == Completion::folders ? ":folders\n" : "";
    if (completion == Completion::rules) {
      std::ranges::for_each(list_rules_and_causes(), [&](std::string_view name) { add(name); });
    }
    for (const std::string_view choice : split(choices, ' ')) {
      if (completion == Completion::choices) {
        add(choice);
      } else if (const Group* group = find_group(choice)) {
        add_constants(*group);
      }
    }
  }

private:
  /// Whole names, and once something is typed the names without their prefix, in either case.
  void add_constants(const Group& group) {
    for (const Constant& constant : group.constants()) {
      const std::string name = full_name(group, constant);
      if (name.starts_with(word_)) {
        add(name, constant.meaning);
      } else {
        add(is_lower(word_[0]) ? lower_case(constant.stem) : std::string{constant.stem},
            constant.meaning);
      }
    }
  }

  std::string_view word_;
  std::string text_;
};

void add_for_command(Candidates& candidates, const Command& command,
                     std::span<const std::string> before, std::string_view word) {
  for (const Option& option : command.options) {
    if (!option.value.empty() && (before.back() == option.name ||
                                  (before.back() == option.letter && !option.letter.empty()))) {
      candidates.add(option.completion, option.choices);
      return;
    }
  }
  if (word.starts_with('-')) {
    for (const Option& option : command.options) {
      candidates.add(option.name, option.help);
    }
    candidates.add(help_option.name, help_option.help);
    return;
  }
  if (command.completion != Completion::codes || !command.choices.empty()) {
    candidates.add(command.completion, command.choices);
    return;
  }
  const auto chosen = std::ranges::find_if(
      before, [](const std::string& name) { return find_group(name) != nullptr; });
  if (chosen != before.end()) {
    candidates.add(Completion::codes, *chosen);
    return;
  }
  for (const Group& group : all_groups()) {
    candidates.add(group.name, group.summary);
  }
}

/// What can complete `word` after `before`, which lacks the program's name. Each line is a word,
/// perhaps with a tab and a description; or the only line is ":files" or ":folders".
std::string list_completions(std::span<const std::string> before, std::string_view word) {
  Candidates candidates{word};
  for (const auto& [command, heading] : all_commands) {
    if (before.empty()) {
      candidates.add(command->name, command->summary);
    } else if (before.front() == command->name) {
      add_for_command(candidates, *command, before, word);
    }
  }
  if (before.empty() && word.starts_with('-')) {
    candidates.add("--help", "list the commands");
    candidates.add("--version", "print the version");
  }
  return candidates.text();
}

void run(const Arguments& arguments, Console& console) {
  const auto words = arguments.required_operands("a shell: bash, zsh or fish");
  if (arguments.has(offers_option)) {
    console.out() += list_completions(words.first(words.size() - 1), words.back());
    return;
  }
  const std::string shell = lower_case(joined(words, " "));
  if (shell == "bash") {
    console.out() += bash_script;
  } else if (shell == "zsh") {
    console.out() += zsh_script;
  } else if (shell == "fish") {
    console.out() += fish_script;
  } else {
    throw InputError{in_text(shell, 0), "expected bash, zsh or fish"};
  }
}

}  // namespace

constexpr Command definition{
    .name = "completion",
    .summary = "print the completion script for a shell",
    .usage = "bash|zsh|fish",
    .description = "Prints a script that completes commands, options, groups and constants.",
    .options = options,
    .examples = "$ source <(jnisym completion bash)",
    .run = run,
    .completion = Completion::choices,
    .choices = "bash zsh fish",
};

}  // namespace jnisym::cli::completion_command
