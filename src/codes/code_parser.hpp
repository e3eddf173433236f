#pragma once

#include "jnisym/codes/decoder.hpp"
#include "support/expected.hpp"

namespace jnisym {

/// A code, nullopt for a well-formed text that names none, or an error.
using CodeResult = Expected<std::optional<Code>>;

/// Implements `CodeReader::read`. It is a struct so that the installed header, which is C++20 and
/// lacks std::expected, can name it as a friend.
struct CodeParser {
  [[nodiscard]] static CodeResult parse(CodeReader& reader, std::string_view text);

private:
  static CodeResult parse_flags(CodeReader& reader, std::string_view text);
};

}  // namespace jnisym
