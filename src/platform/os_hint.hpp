#pragma once

#include <optional>
#include <string_view>

#include "symbol/target.hpp"

namespace jnisym {

/// The operating systems that a word in a name implies, as "Kernel32" implies Windows.
struct OsHint {
  std::string_view systems;  ///< For messages: "Windows", "macOS and BSD".
  bool (*includes)(Os);
  bool is_broad;  ///< It only excludes Windows, as "unix" does.
  /// The offset of the word, if it also has an ordinary meaning and so requires other evidence.
  std::optional<std::size_t> ambiguous_offset{};
};

/// `name` is that of a class or a library. The last word that implies an OS decides.
[[nodiscard]] std::optional<OsHint> find_os_hint(std::string_view name);

/// Whether `name` unambiguously excludes `os`.
[[nodiscard]] bool is_for_other_os(std::string_view name, Os os);

}  // namespace jnisym
