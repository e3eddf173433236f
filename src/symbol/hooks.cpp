#include "symbol/hooks.hpp"

#include "symbol/decoration.hpp"

namespace jnisym {

std::optional<Hook> find_hook(std::string_view symbol) {
  const std::string_view name = undecorated(symbol);
  for (const Hook& hook : hooks) {
    std::string_view rest = name;
    if (consume(rest, hook.name) && (rest.empty() || rest.starts_with('_'))) {
      return hook;
    }
  }
  return std::nullopt;
}

}  // namespace jnisym
