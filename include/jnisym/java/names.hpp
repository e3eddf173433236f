#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>

#include "jnisym/support/text.hpp"

namespace jnisym {

/// Why a text is not what it should be, for callers that only test and so cannot afford to throw.
struct Fault {
  std::size_t offset;
  std::string_view message;
};

/// Throws the fault, if there is one, as an InputError that echoes `text`.
void raise(const std::optional<Fault>& fault, std::string_view text);

/// The longest name or descriptor that a class file can hold (JVMS 4.4.7).
inline constexpr std::size_t longest_name = 65535;
[[nodiscard]] std::optional<Fault> find_length_fault(std::string_view text);

/// A class name in internal form, such as "java/util/Map$Entry" (JVMS 4.2.1).
class ClassName {
public:
  [[nodiscard]] static std::optional<Fault> find_fault(std::string_view text);
  [[nodiscard]] static ClassName parse(std::string text);

  [[nodiscard]] const std::string& internal_form() const noexcept { return text_; }
  /// As `Class.getName` gives it: "java.util.Map$Entry".
  [[nodiscard]] std::string binary_name() const { return replaced(text_, '/', '.'); }
  [[nodiscard]] std::string_view without_package() const { return after_last(text_, '/'); }
  [[nodiscard]] bool in_default_package() const { return !contains(text_, '/'); }

  friend auto operator<=>(const ClassName&, const ClassName&) = default;

private:
  friend struct JavaParser;
  explicit ClassName(std::string text) : text_{std::move(text)} {}
  std::string text_;
};

/// The name of a method that could be native (JVMS 4.2.2), so never "<init>" or "<clinit>".
class MethodName {
public:
  [[nodiscard]] static std::optional<Fault> find_fault(std::string_view text);
  [[nodiscard]] static MethodName parse(std::string_view text);

  [[nodiscard]] const std::string& text() const noexcept { return text_; }

  friend auto operator<=>(const MethodName&, const MethodName&) = default;

private:
  friend struct JavaParser;
  explicit MethodName(std::string_view text) : text_{text} {}
  std::string text_;
};

}  // namespace jnisym
