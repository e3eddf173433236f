#include "symbol/decoration.hpp"

namespace jnisym {

std::string stdcall_symbol(std::string_view name, Parameters parameters) {
  constexpr unsigned env_and_receiver = 2;
  return concatenated(
      {"_", name, "@", std::to_string(4 * (env_and_receiver + parameters.slots()))});
}

void append_decorated(std::string& out, std::string_view name, const Target& target,
                      std::optional<Parameters> parameters) {
  if (parameters && target.uses_stdcall()) {
    out += stdcall_symbol(name, *parameters);
  } else {
    out += target.is_apple() ? "_" : "";
    out += name;
  }
}

std::string_view undecorated(std::string_view symbol) {
  consume(symbol, "_");
  std::size_t end = symbol.size();
  while (end > 0 && is_digit(symbol[end - 1])) {
    --end;
  }
  return end > 0 && end < symbol.size() && symbol[end - 1] == '@' ? symbol.substr(0, end - 1)
                                                                  : symbol;
}

}  // namespace jnisym
