#include <array>
#include <ranges>
#include <utility>

#include "check/rule.hpp"
#include "jnisym/support/text.hpp"

namespace jnisym {
namespace {

constexpr std::array rule_registry{
#define JNISYM_RULE(name) std::pair{RuleId::name, &name##_rule},
#include "check/rule_list.inc"
#undef JNISYM_RULE
};

}  // namespace

std::vector<RuleId> list_rules() {
  return std::ranges::to<std::vector>(std::views::keys(rule_registry));
}

const Rule& get_rule(RuleId rule) {
  return *rule_registry.at(std::to_underlying(rule)).second;
}

std::optional<RuleId> find_rule(std::string_view id) {
  const std::string normalized = replaced(lower_case(id), '_', '-');
  for (const auto& [index, rule] : rule_registry) {
    if (rule->id == normalized) {
      return index;
    }
  }
  return std::nullopt;
}

std::vector<std::string_view> list_rule_ids() {
  return std::ranges::to<std::vector>(std::views::values(rule_registry) |
                                      std::views::transform(&Rule::id));
}

std::string_view to_string(Severity severity) {
  return severity == Severity::error ? "error" : "warning";
}

}  // namespace jnisym
