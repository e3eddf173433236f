#include "cli/io/json.hpp"

#include <ranges>

#include <nlohmann/json.hpp>

#include "codes/parsing/number.hpp"
#include "jnisym/support/text.hpp"
#include "support/printable.hpp"

namespace jnisym::cli {

Json& Json::put(std::string_view key, std::string_view value) {
  std::string& out = *out_;
  if (!out.empty() && out.back() != '{' && out.back() != '[' && out.back() != '\n') {
    out += ',';
  }
  if (!key.empty()) {
    out += '"';
    out += key;
    out += '"';
    out += ':';
  }
  out += value;
  return *this;
}

Json& Json::string(std::string_view key, std::optional<std::string_view> value,
                   std::string (*spell)(std::string_view)) {
  if (!value) {
    return put(key, "null");
  }
  if (!is_plain(*value) || value->contains('"')) {
    return put(key, nlohmann::json(spell(*value)).dump());
  }
  put(key, "\"");
  *out_ += *value;
  return end('"');
}

Json& Json::name(std::string_view key, std::optional<std::string_view> value) {
  return string(key, value, printable);
}

Json& Json::text(std::string_view key, std::optional<std::string_view> value) {
  return string(key, value, terminal_safe);
}

Json& Json::lines(std::string_view key, std::string_view value) {
  return string(key, unless_empty(value), [](std::string_view text) {
    return joined(std::views::transform(split(text, '\n'), terminal_safe), "\n");
  });
}

Json& Json::number(std::string_view key, std::optional<std::int64_t> value) {
  put(key, value ? "" : "null");
  if (value) {
    append_decimal(*out_, *value);
  }
  return *this;
}

}  // namespace jnisym::cli
