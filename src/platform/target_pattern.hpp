#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace jnisym {

/// A target, or a pattern for several such as "linux-*".
class TargetPattern {
public:
  /// Accepts common aliases of the OS and the CPU, and Android's ABI names.
  [[nodiscard]] static std::optional<TargetPattern> find(std::string_view text);
  /// As `find`, but throws InputError.
  [[nodiscard]] static TargetPattern parse(std::string_view text);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] bool is_exact() const { return !text_.contains('*'); }
  [[nodiscard]] bool matches(const std::string& target_name) const;

private:
  explicit TargetPattern(std::string text) : text_{std::move(text)} {}
  std::string text_;
};

}  // namespace jnisym
