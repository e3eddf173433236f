#pragma once

#include <string>
#include <string_view>

namespace jnisym {

/// A pattern for names. `*` matches any text, separators included.
class Glob {
public:
  /// With the shell's `*`, `?` and `[...]`.
  [[nodiscard]] static Glob shell(std::string_view pattern) { return Glob{std::string{pattern}}; }
  /// Only `*` is special, so that descriptors can be written as they are.
  [[nodiscard]] static Glob stars_only(std::string_view pattern);

  [[nodiscard]] bool matches(const std::string& text) const;

private:
  explicit Glob(std::string pattern) : pattern_{std::move(pattern)} {}
  std::string pattern_;
};

}  // namespace jnisym
