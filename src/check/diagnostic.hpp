#pragma once

#include <concepts>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "check/near_miss/diagnosis.hpp"
#include "check/rule.hpp"
#include "check/subject.hpp"
#include "platform/c_library.hpp"

namespace jnisym {

/// A row under a diagnostic's first line: "the JVM looks for", "Java_a_B_f".
struct Detail {
  std::string label;
  std::string text;
};

/// The enumerators, flags, numbers and identifiers from which a rule derives `Diagnostic::fix` and
/// `Diagnostic::group_message`. It never contains message text.
class GroupKey {
public:
  GroupKey() = default;
  template <typename... Parts>
  GroupKey(const Parts&... parts) {
    (append_part(parts), ...);
  }

  friend auto operator<=>(const GroupKey&, const GroupKey&) = default;

private:
  template <typename Part>
  void append_part(const Part& part) {
    if constexpr (std::same_as<Part, GroupKey>) {
      parts_.append_range(part.parts_);
    } else if constexpr (std::convertible_to<Part, std::string_view>) {
      parts_.emplace_back(std::string{part});
    } else {
      parts_.emplace_back(static_cast<std::uint64_t>(part));
    }
  }

  std::vector<std::variant<std::uint64_t, std::string>> parts_;
};

/// The diagnostics of `rule` that a root cause accounts for on its own target: those whose subject
/// is the class or symbol `name`, or is a member or an export of that class.
struct Consequence {
  RuleId rule;
  std::string name;
};

enum class Strictness : bool { normal, strict };

/// One fault of one subject on one target. Texts may quote the inputs, so renderers escape all of
/// them, line breaks included.
struct Diagnostic {
  Subject subject{};
  std::optional<Cause> cause{};
  std::optional<Target> target{};  ///< Empty if the fault is independent of any target.
  /// Set if the target has glibc and musl libraries, and only those for this one fail.
  std::optional<CLibrary> c_library{};
  std::string container{};  ///< The path of the archive, directory or file with the subject.
  std::string library{};    ///< A library's label, or "".
  std::vector<std::string> aliases{};  ///< Other names that a suppression may use for `subject`.
  std::vector<std::string> failing_libraries{};  ///< Only if others for the target pass.

  std::string title{};    ///< The subject in a list: "int a.B.f(long)". Defaults to its name.
  std::string message{};  ///< The first line if it is alone in its group. Defaults to the title.
  std::vector<Detail> details{};  ///< Shown if it is alone, or is the first of several natives.
  std::string fix_line{};  ///< The subject's own part of the fix: a prototype or a keep rule.

  GroupKey group_key{};
  /// The first line of a group, after the count: "natives in com.ex". If it is empty, only
  /// diagnostics with the same subject are grouped.
  std::string group_message{};
  std::vector<Detail> group_details{};          ///< Those of a group's first member are shown.
  std::string fix{};                            ///< One line of whole sentences.
  std::vector<std::string> fix_continuation{};  ///< Further lines, such as keep rules.

  /// Shared, since thousands of obfuscated natives may account for the same classes.
  std::shared_ptr<const std::vector<Consequence>> consequences{};
  /// There is evidence of a binding, or no library at all, so `unverified` suppresses it too.
  bool matches_unverified_suppression = false;
  bool is_advisory = false;  ///< It never fails a check, not even a strict one.

  // DiagnosticSink and the pipeline set these.
  RuleId rule{};
  Severity severity{};
  bool is_suppressed = false;

  /// Whether it fails the check unless it is suppressed.
  [[nodiscard]] bool is_error(Strictness strictness) const {
    return !is_advisory && (severity == Severity::error || strictness == Strictness::strict);
  }
  [[nodiscard]] bool is_failure(Strictness strictness) const {
    return !is_suppressed && is_error(strictness);
  }
  [[nodiscard]] std::string get_title() const { return title.empty() ? to_string(subject) : title; }
  [[nodiscard]] std::string get_message() const { return message.empty() ? get_title() : message; }
};

/// Receives the diagnostics of one rule, which therefore cannot report under another's id.
class DiagnosticSink {
public:
  DiagnosticSink(RuleId rule, std::vector<Diagnostic>& diagnostics)
      : rule_{rule}, diagnostics_{&diagnostics} {}

  /// `severity` defaults to the rule's.
  void report(Diagnostic diagnostic, std::optional<Severity> severity = {}) {
    diagnostic.rule = rule_;
    diagnostic.severity = severity.value_or(get_rule(rule_).default_severity);
    diagnostics_->push_back(std::move(diagnostic));
  }

private:
  RuleId rule_;
  std::vector<Diagnostic>* diagnostics_;
};

}  // namespace jnisym
