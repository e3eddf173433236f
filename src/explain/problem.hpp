#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "explain/matching/pattern.hpp"
#include "explain/topics/topic.hpp"
#include "jnisym/codes/decoder.hpp"

namespace jnisym {

/// One distinct thing that a log reports. Its texts are not yet `printable`.
struct Problem {
  ProblemKind kind;
  Facts facts{};
  std::optional<Code> code{};
  std::string message{};
  std::string cause{};
  std::string fix{};  ///< May have several lines.

  std::uint64_t line = 0;  ///< Where it first appears, counting from 1.
  std::string text{};      ///< That line, shortened if it is long.
  std::uint64_t count = 1;
  /// The first few native methods that the stack traces show it in: "com.ex.Lib.f".
  std::vector<std::string> natives{};
};

}  // namespace jnisym
