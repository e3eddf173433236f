#include "platform/target_pattern.hpp"

#include <algorithm>

#include "jnisym/support/text.hpp"
#include "support/text/glob.hpp"
#include "symbol/target.hpp"

namespace jnisym {
namespace {

/// Gives the OS and the CPU their canonical names: "darwin-*" becomes "macos-*".
std::string canonicalize_pattern(std::string_view pattern) {
  std::string lowered = lower_case(pattern);
  std::string_view rest = lowered;
  const std::string_view os_text = take_until(rest, '-');
  if (rest.empty()) {
    return lowered;
  }
  const auto os = find_os(os_text);
  const auto cpu = Cpu::find(rest);
  const std::string cpu_text = cpu ? cpu->name() : std::string{rest};
  return os ? Target{*os, Cpu::named(cpu_text)}.name() : concatenated({os_text, "-", cpu_text});
}

}  // namespace

std::optional<TargetPattern> TargetPattern::find(std::string_view text) {
  if (const auto target = Target::find(text)) {
    return TargetPattern{target->name()};
  }
  const bool is_pattern = text.contains('*') && std::ranges::all_of(text, [](char c) {
                            return is_alnum(c) || c == '*' || c == '-' || c == '_';
                          });
  return is_pattern ? std::optional{TargetPattern{canonicalize_pattern(text)}} : std::nullopt;
}

TargetPattern TargetPattern::parse(std::string_view text) {
  const auto pattern = find(text);
  return pattern ? *pattern : TargetPattern{Target::parse(text).name()};
}

bool TargetPattern::matches(const std::string& target_name) const {
  return is_exact() ? text_ == target_name : Glob::stars_only(text_).matches(target_name);
}

}  // namespace jnisym
