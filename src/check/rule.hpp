#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace jnisym {

struct CheckContext;
class DiagnosticSink;

/// An error fails a check. A warning is for what the files cannot decide, or what cannot fail at
/// run time; it fails only a strict check.
enum class Severity : std::uint8_t { error, warning };

/// What the subjects of a rule are. This selects how an unused suppression's pattern is read.
enum class SubjectKind : std::uint8_t {
  native,
  exported_symbol,
  class_name,
  member,
  table_entry,  ///< A suppression may name the method or its library.
  library,
  suppression,
};

/// The phase of running a program in which the fault that a rule reports takes effect.
enum class FailurePhase : std::uint8_t { file_selection, loading, linking, lookup, none };

struct Rule {
  std::string_view id;  ///< Released: options, baselines and every output format use it.
  std::string_view summary;
  Severity default_severity = Severity::error;
  SubjectKind subject_kind = SubjectKind::library;
  FailurePhase phase;
  void (*check)(const CheckContext&, DiagnosticSink&);

  /// Whether reports count the subjects as problems, and not as natives or unused exports.
  [[nodiscard]] bool reports_problems() const {
    return subject_kind != SubjectKind::native && subject_kind != SubjectKind::exported_symbol;
  }
};

/// An index into the registry. Unlike a pointer, it needs no relocation in a constant table.
enum class RuleId : std::uint8_t {
#define JNISYM_RULE(name) name,
#include "check/rule_list.inc"
#undef JNISYM_RULE
};

#define JNISYM_RULE(name) extern const Rule name##_rule;
#include "check/rule_list.inc"
#undef JNISYM_RULE

[[nodiscard]] std::vector<RuleId> list_rules();
[[nodiscard]] const Rule& get_rule(RuleId rule);
/// Accepts any letter case, and '_' for '-'.
[[nodiscard]] std::optional<RuleId> find_rule(std::string_view id);
/// `Rule::id` of every rule, in report order.
[[nodiscard]] std::vector<std::string_view> list_rule_ids();

[[nodiscard]] std::string_view to_string(Severity severity);

}  // namespace jnisym
