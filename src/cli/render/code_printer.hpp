#pragma once

#include <optional>
#include <string>

#include "cli/args/arguments.hpp"
#include "cli/io/json.hpp"
#include "codes/function_offset.hpp"
#include "jnisym/codes/decoder.hpp"

namespace jnisym::cli {

inline constexpr Option explain_option{
    .name = "--explain",
    .help = "add the meaning, the usual cause, what it needs and the first JDK"};

/// Writes codes as text or JSON, without a closing newline.
class CodePrinter {
public:
  /// With `offsets`, a function's offset is printed in place of its number.
  CodePrinter(const Arguments& arguments, std::optional<FunctionOffsets> offsets)
      : json_{arguments.has(json_option)},
        explains_{arguments.has(explain_option)},
        offsets_{offsets} {}

  [[nodiscard]] bool explains() const { return explains_; }

  /// The names for a number, and the number for names. `other` is what JDWP or Thread.State makes
  /// of the same word, for an explanation to mention.
  void append_answer(std::string& out, const Code& code,
                     const std::optional<Code>& other = {}) const;
  /// A line of a group's table.
  void append_row(std::string& out, const Group& group, const Constant& constant) const;

private:
  void append_number(std::string& out, const Code& code) const;
  void append_json(std::string& out, const Code& code, const std::optional<Code>& other) const;

  bool json_;
  bool explains_;
  std::optional<FunctionOffsets> offsets_;
};

[[nodiscard]] inline bool is_thread_state(const Group& group) {
  return group.name == "thread-state";
}

}  // namespace jnisym::cli
