#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "codes/code_parser.hpp"
#include "codes/parsing/line_codes.hpp"

namespace jnisym {

/// Reads what people give to a decoder: a number, a name, or a whole line that holds one.
class ItemDecoder {
public:
  /// For JVMTI's errors, JNI's results and the debug agent's errors, and then for JDWP's.
  [[nodiscard]] static ItemDecoder for_errors();
  [[nodiscard]] static ItemDecoder for_group(const Group& group);

  /// Empty if there is no such code. Fails if the item is malformed or has two.
  [[nodiscard]] CodeResult read(std::string_view item);
  /// What JDWP or Thread.State makes of an item that gave `code`, if that is something else.
  [[nodiscard]] std::optional<Code> other_reading(std::string_view item, const Code& code);
  /// The message for an item that gave no code.
  [[nodiscard]] std::string describe_unknown(std::string_view item);
  /// Each constant of the chosen groups, as a code of its own.
  [[nodiscard]] std::vector<Code> table() const;

private:
  using FindInLine = LineCodes (*)(std::string_view line);

  ItemDecoder() = default;
  std::optional<Code> read_as_rival(std::string_view item);
  /// What only the rival has, where that is the one sensible reading: 510, or BLOCKED.
  std::optional<Code> adopt_from_rival(std::string_view item);
  [[nodiscard]] CodeResult read_in_line(std::string_view line) const;
  [[nodiscard]] CodeResult reject_shared_number(std::string_view item, Code&& code) const;

  std::vector<CodeReader> readers_;  ///< The first that has a code wins.
  /// A group of another interface, which gives some of the same words and numbers other meanings.
  std::optional<CodeReader> rival_;
  FindInLine find_in_line_ = nullptr;
};

}  // namespace jnisym
