#include "cli/args/arguments.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "jnisym/support/text.hpp"
#include "support/text/similarity.hpp"

namespace jnisym::cli {
namespace {

/// "-" and "-2" are operands.
bool is_option(std::string_view word) {
  return word.size() > 1 && word[0] == '-' && !is_digit(word[1]);
}

CLI::Option* declare(CLI::App& app, const Option& option) {
  const std::string names =
      formatted("{}{}{}", option.letter, option.letter.empty() ? "" : ",", option.name);
  if (option.value.empty()) {
    return app.add_flag(names)->disable_flag_override();
  }
  return app.add_option(names)
      ->type_name(std::string{option.value})
      ->allow_extra_args(false)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

UsageError empty_value(const Option& option) {
  return UsageError{"{} needs a {}, but got an empty word", option.name, option.value};
}

/// CLI11 would give "--output=" the next word as its value, and "-o=" a file named "=".
void refuse_empty_values(std::span<const char* const> words, std::span<const Option> options) {
  for (const std::string_view word : words) {
    const std::string_view name = word.substr(0, word.size() - 1);
    for (const Option& option : options) {
      if (is_option(word) && word.ends_with('=') &&
          (name == option.name || name == option.letter)) {
        throw option.value.empty() ? UsageError{"{} takes no value", option.name}
                                   : empty_value(option);
      }
    }
  }
}

}  // namespace

std::string suggestion(std::string_view typed, std::span<const std::string_view> choices) {
  const auto near = nearest(typed, choices);
  return near ? formatted("; did you mean {}?", *near) : "";
}

Arguments::Arguments(const Command& command, std::span<const char* const> words)
    : command_{&command} {
  const auto end_of_options = std::ranges::find(words, std::string_view{"--"});
  if (std::any_of(words.begin(), end_of_options, is_option)) {
    parse_options({words.begin(), end_of_options});
  } else {
    operands_.assign(words.begin(), end_of_options);
  }
  if (end_of_options != words.end()) {
    operands_.insert(operands_.end(), end_of_options + 1, words.end());
  }
}

void Arguments::parse_options(std::span<const char* const> words) {
  std::vector<Option> options{command_->options.begin(), command_->options.end()};
  options.push_back(help_option);
  refuse_empty_values(words, options);
  CLI::App app;
  app.set_help_flag();
  // Operands are left over rather than declared, since CLI11 would read "[I]" as a list.
  app.allow_extras();
  app.allow_windows_style_options(false);
  std::vector<const CLI::Option*> declared;
  std::vector<std::string_view> names;
  for (const Option& option : options) {
    declared.push_back(declare(app, option));
    names.push_back(option.name);
  }
  try {
    app.parse(std::vector<std::string>{words.rbegin(), words.rend()});
  } catch (const CLI::Error& error) {
    throw UsageError{"{}", error.what()};
  }
  operands_ = app.remaining();
  if (const auto unknown = std::ranges::find_if(operands_, is_option); unknown != operands_.end()) {
    if ((*unknown == "-cp" || *unknown == "-classpath") && std::ranges::contains(names, "--only")) {
      throw UsageError{
          "{0} has no option {1}; it takes files, and selects classes with --only: jnisym {0} "
          "app.jar --only com.ex.Lib",
          command_->name, *unknown};
    }
    throw UsageError{"{} has no option {}{}", command_->name, *unknown,
                     suggestion(unknown->substr(0, unknown->find('=')), names)};
  }
  for (std::size_t index = 0; index < options.size(); ++index) {
    const Option& option = options[index];
    for (const std::string& text : declared[index]->results()) {
      if (!option.value.empty() && text.empty()) {
        throw empty_value(option);
      }
      if (!option.repeats && value(option).value_or(text) != text) {
        throw UsageError{"{} takes one {}, but got two", option.name, option.value};
      }
      given_.emplace_back(option.name, text);
    }
  }
}

std::span<const std::string> Arguments::required_operands(std::string_view what) const {
  if (operands_.empty()) {
    throw UsageError{"{} needs {}", command_->name, what};
  }
  return operands_;
}

std::optional<std::string> Arguments::value(const Option& option) const {
  const std::vector<std::string> all = values(option);
  return all.empty() ? std::nullopt : std::optional{all.front()};
}

std::vector<std::string> Arguments::values(const Option& option) const {
  std::vector<std::string> all;
  for (const auto& [name, text] : given_) {
    if (name == option.name) {
      all.push_back(text);
    }
  }
  return all;
}

std::optional<std::size_t> Arguments::choice(const Option& option) const {
  const auto text = value(option);
  if (!text) {
    return std::nullopt;
  }
  const std::vector<std::string_view> names = split(option.choices, ' ');
  const auto found = std::ranges::find(names, replaced(lower_case(trim(*text)), '_', '-'));
  if (found == names.end()) {
    throw InputError{in_text(*text, 0), "expected {}{}", option.help, suggestion(*text, names)};
  }
  return static_cast<std::size_t>(found - names.begin());
}

void Arguments::allow_one_of(std::initializer_list<Option> options) const {
  std::string_view first;
  for (const Option& option : options) {
    if (has(option) && !first.empty()) {
      throw UsageError{"{} and {} exclude each other", first, option.name};
    }
    first = has(option) ? option.name : first;
  }
}

void Arguments::require_with(const Option& option, const Option& needed) const {
  if (has(option) && !has(needed)) {
    throw UsageError{"{} needs {}", option.name, needed.name};
  }
}

std::optional<Target> chosen_target(const Arguments& arguments) {
  const auto text = arguments.value(target_option_for(""));
  return text ? std::optional{Target::parse(trim(*text))} : std::nullopt;
}

}  // namespace jnisym::cli
