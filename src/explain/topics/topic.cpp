#include "explain/topics/topic.hpp"

namespace jnisym {

std::string_view name_of(const ProblemKind& kind) {
  if (const auto* const rule = std::get_if<RuleId>(&kind)) {
    return get_rule(*rule).id;
  }
  switch (std::get<RunTimeKind>(kind)) {
    case RunTimeKind::load_hook:
      return "load-hook";
    case RunTimeKind::already_loaded:
      return "already-loaded";
    case RunTimeKind::code:
      return "code";
    case RunTimeKind::crash:
      return "crash";
  }
  return {};
}

}  // namespace jnisym
