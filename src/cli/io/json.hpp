#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace jnisym::cli {

/// Adds JSON to a buffer as it goes, with no tree in between, and places the commas.
/// A key is a literal that needs no escaping; inside an array it is empty.
/// With nlohmann-json in its place, `members --json` on java.base takes 1.9 times as long.
class Json {
public:
  explicit Json(std::string& out) : out_{&out} {}

  Json& object(std::string_view key = {}) { return put(key, "{"); }
  Json& array(std::string_view key) { return put(key, "["); }
  Json& end_object() { return end('}'); }
  Json& end_array() { return end(']'); }

  /// A Java name or a symbol, in the `printable` spelling; null if absent.
  Json& name(std::string_view key, std::optional<std::string_view> value);
  /// A message, a path, or a name that is already `printable`; null if absent.
  Json& text(std::string_view key, std::optional<std::string_view> value);
  /// As `text`, but its line breaks stay; null if it is empty.
  Json& lines(std::string_view key, std::string_view value);
  Json& number(std::string_view key, std::optional<std::int64_t> value);
  Json& boolean(std::string_view key, bool value) { return put(key, value ? "true" : "false"); }

private:
  Json& put(std::string_view key, std::string_view value);
  Json& end(char bracket) {
    *out_ += bracket;
    return *this;
  }
  Json& string(std::string_view key, std::optional<std::string_view> value,
               std::string (*spell)(std::string_view));

  std::string* out_;
};

/// For a value that is null where its text is empty.
inline std::optional<std::string_view> unless_empty(std::string_view text) {
  return text.empty() ? std::nullopt : std::optional{text};
}

/// Adds the object that stands for an item that failed.
inline void append_failure(std::string& out, std::string_view input, std::string_view error) {
  Json{out}.object().text("input", input).text("error", error).end_object();
}

}  // namespace jnisym::cli
