#include "explain/matching/plain_line.hpp"

#include "jnisym/support/text.hpp"
#include "support/text/unicode.hpp"

namespace jnisym {
namespace {

// Each of these removes one escape from the start of `rest`, or returns false.

bool drop_colour(std::string_view& rest) {
  if (!consume(rest, "\x1b[") && !consume(rest, "\\u001b[")) {
    return false;
  }
  rest.remove_prefix(std::min(rest.find_first_not_of("0123456789;:"), rest.size()));
  rest.remove_prefix(rest.empty() ? 0 : 1);
  return true;
}

bool undo_json_escape(std::string_view& rest, std::string& out) {
  constexpr std::string_view letters = "nrt\"\\/";
  constexpr std::string_view characters = "\n\n\t\"\\/";
  if (rest.size() < 2 || rest[0] != '\\') {
    return false;
  }
  if (const std::size_t index = letters.find(rest[1]); index != npos) {
    out += characters[index];
    rest.remove_prefix(2);
    return true;
  }
  const auto unit =
      rest[1] == 'u' && rest.size() >= 6 ? parse_digits(rest.substr(2, 4), 16) : std::nullopt;
  if (unit) {
    append_unit(out, static_cast<char16_t>(*unit));
    rest.remove_prefix(6);
  }
  return unit.has_value();
}

bool undo_xml_escape(std::string_view& rest, std::string& out) {
  // Each entity is followed by its character.
  std::string_view entities = "&quot;\" &apos;' &#39;' &lt;< &gt;> &amp;& &#10;\n";
  while (rest.starts_with('&') && !entities.empty()) {
    const std::string_view entity = take_until(entities, ' ');
    if (consume(rest, entity.substr(0, entity.size() - 1))) {
      out += entity.back();
      return true;
    }
  }
  return false;
}

}  // namespace

std::string plain_line(std::string_view line) {
  static constexpr CharSet may_start_escape{"\x1b\\&"};
  // Elsewhere a backslash is likelier to be in a Windows path.
  const bool is_json =
      line.contains("\":\"") || line.contains("\": \"") || line.contains("\\n\\tat ");
  std::string out;
  while (!line.empty()) {
    const std::size_t length = find_first(line, may_start_escape);
    out += line.substr(0, length);
    line.remove_prefix(length);
    const bool is_undone = line.empty() || drop_colour(line) ||
                           (is_json && undo_json_escape(line, out)) || undo_xml_escape(line, out);
    if (!is_undone) {
      out += line[0];
      line.remove_prefix(1);
    }
  }
  return out;
}

}  // namespace jnisym
