#pragma once

#include <optional>
#include <string_view>

#include "explain/matching/recognizer.hpp"
#include "support/expected.hpp"

namespace jnisym {

/// Finds the native method that a link error, a failed registration or a stack frame names.
class MethodFinder {
public:
  /// Empty if the line is no such message. Fails if it is a link error that names no
  /// method, as when a library could not be loaded.
  [[nodiscard]] Expected<std::optional<MethodRef>> find(std::string_view line);

private:
  Recognizer recognizer_{Recognizer::Scope::native_methods};
};

}  // namespace jnisym
