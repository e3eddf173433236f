#include "explain/matching/pattern.hpp"

#include <array>

#include "explain/matching/fields.hpp"
#include "jnisym/support/text.hpp"

// A line is matched outward from the pattern's longest literal, so that a log's prefix cannot be
// taken for a short one. For "no {library} in java.library.path" and the line
//
//   there is no doubt: no ex in java.library.path: /usr/lib
//
// " in java.library.path" is found first, and then the nearest "no " to its left. Nothing is tried
// twice, except that the longest literal may be in a line several times.

namespace jnisym {
namespace {

constexpr std::size_t most_fields = 7;

/// Literals with a field between each two. The first and the last literal may be empty.
struct Parts {
  std::array<std::string_view, most_fields + 1> literals;
  std::array<std::string_view, most_fields> fields;
  std::size_t field_count = 0;
  bool starts_line = false;
  bool ends_line = false;
};

/// Where each literal starts in a line.
using Places = std::array<std::size_t, most_fields + 1>;

Parts parse(std::string_view pattern) {
  Parts parts;
  parts.starts_line = consume(pattern, "^");
  parts.ends_line = pattern.ends_with('$');
  pattern.remove_suffix(parts.ends_line ? 1 : 0);
  for (; pattern.contains('{'); ++parts.field_count) {
    parts.literals.at(parts.field_count) = take_until(pattern, '{');
    parts.fields.at(parts.field_count) = take_until(pattern, '}');
  }
  parts.literals.at(parts.field_count) = pattern;
  return parts;
}

/// Given the place of the literal at `anchor`. Empty if another is absent.
std::optional<Places> place_literals(const Parts& parts, std::size_t anchor, std::size_t place,
                                     std::string_view lower_line) {
  const auto& literals = parts.literals;
  const std::size_t last = parts.field_count;
  Places places{};
  places[anchor] = place;
  for (std::size_t index = anchor; index-- > 0;) {
    const std::string_view before = lower_line.substr(0, places[index + 1]);
    places[index] = literals[index].empty() ? 0 : before.rfind(literals[index]);
    if (places[index] == npos) {
      return std::nullopt;
    }
  }
  for (std::size_t index = anchor + 1; index <= last; ++index) {
    const std::size_t from = places[index - 1] + literals[index - 1].size();
    places[index] =
        literals[index].empty() ? lower_line.size() : lower_line.find(literals[index], from);
    if (places[index] == npos) {
      return std::nullopt;
    }
  }
  const bool fits_ends =
      (!parts.starts_line || places.front() == 0) &&
      (!parts.ends_line || places[last] + literals[last].size() == lower_line.size());
  return fits_ends ? std::optional{places} : std::nullopt;
}

bool read_fields(const Parts& parts, const Places& places, std::string_view line, Facts& facts) {
  for (std::size_t index = 0; index < parts.field_count; ++index) {
    const std::size_t start = places[index] + parts.literals[index].size();
    OpenEnd open_end = OpenEnd::none;
    if (parts.literals[index].empty() && !parts.starts_line) {
      open_end = OpenEnd::left;
    } else if (parts.literals[index + 1].empty() && !parts.ends_line) {
      open_end = OpenEnd::right;
    }
    if (!read_field(parts.fields[index], line.substr(start, places[index + 1] - start), open_end,
                    facts)) {
      facts = {};
      return false;
    }
  }
  return true;
}

}  // namespace

void Facts::fill_from_method() {
  if (method) {
    class_name = method->owner.internal_form();
    name = method->name.text();
    descriptor = method->descriptor ? method->descriptor->text() : descriptor;
  }
}

bool match_pattern(std::string_view lower_pattern, std::string_view line,
                   std::string_view lower_line, Facts& facts) {
  constexpr unsigned most_tries = 4;
  const Parts parts = parse(lower_pattern);
  const auto* const longest =
      parts.starts_line ? parts.literals.data()
                        : &*std::ranges::max_element(parts.literals, {}, [](std::string_view text) {
                            return text.size();
                          });
  const auto anchor = static_cast<std::size_t>(longest - parts.literals.data());
  std::size_t place = lower_line.find(*longest);
  for (unsigned tries = 0; tries < most_tries && place != npos; ++tries) {
    const auto places = place_literals(parts, anchor, place, lower_line);
    if (places && read_fields(parts, *places, line, facts)) {
      return true;
    }
    place = lower_line.find(*longest, place + 1);
  }
  return false;
}

}  // namespace jnisym
