#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "cli/args/command.hpp"
#include "jnisym/support/error.hpp"
#include "symbol/target.hpp"

namespace jnisym::cli {

/// The command was called wrongly, so its usage is shown with the message.
class UsageError : public InputError {
public:
  template <typename... Args>
  explicit UsageError(fmt::format_string<const Args&...> text, const Args&... args)
      : InputError{{}, text, args...} {}
};

/// "; did you mean X?" if `typed` is near one of the choices, and otherwise nothing.
[[nodiscard]] std::string suggestion(std::string_view typed,
                                     std::span<const std::string_view> choices);

/// The words after a command's name, sorted into options and operands.
class Arguments {
public:
  /// Throws UsageError.
  Arguments(const Command& command, std::span<const char* const> words);

  [[nodiscard]] const Command& command() const { return *command_; }
  [[nodiscard]] std::span<const std::string> operands() const { return operands_; }
  /// The operands; throws UsageError, asking for `what`, if there are none.
  [[nodiscard]] std::span<const std::string> required_operands(std::string_view what) const;

  [[nodiscard]] bool has(const Option& option) const { return value(option).has_value(); }
  [[nodiscard]] std::optional<std::string> value(const Option& option) const;
  [[nodiscard]] std::vector<std::string> values(const Option& option) const;

  /// The place of the value among the option's choices. Throws InputError if it is none of them.
  [[nodiscard]] std::optional<std::size_t> choice(const Option& option) const;

  /// Throws UsageError if more than one of these was given.
  void allow_one_of(std::initializer_list<Option> options) const;
  /// Throws UsageError if `option` was given without `needed`.
  void require_with(const Option& option, const Option& needed) const;

private:
  void parse_options(std::span<const char* const> words);

  const Command* command_;
  std::vector<std::pair<std::string_view, std::string>> given_;
  std::vector<std::string> operands_;
};

/// The value of --target. Throws InputError if it is no target.
[[nodiscard]] std::optional<Target> chosen_target(const Arguments& arguments);

}  // namespace jnisym::cli
