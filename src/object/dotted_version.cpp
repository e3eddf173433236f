#include "object/dotted_version.hpp"

#include <limits>

#include "jnisym/support/format.hpp"
#include "jnisym/support/text.hpp"

namespace jnisym {

std::optional<DottedVersion> DottedVersion::parse(std::string_view text) {
  if (text.empty() || text.ends_with('.')) {
    return std::nullopt;
  }
  DottedVersion version;
  for (std::size_t index = 0; index < version.parts.size() && !text.empty(); ++index) {
    const auto number = parse_digits(take_until(text, '.'), 10);
    if (!number || *number > std::numeric_limits<std::uint32_t>::max()) {
      return std::nullopt;
    }
    version.parts.at(index) = static_cast<std::uint32_t>(*number);
  }
  return text.empty() ? std::optional{version} : std::nullopt;
}

std::string DottedVersion::text(std::size_t least_parts) const {
  std::size_t count = parts.size();
  while (count > least_parts && parts.at(count - 1) == 0) {
    --count;
  }
  std::string out;
  for (std::size_t index = 0; index < count; ++index) {
    append_format(out, "{}{}", index == 0 ? "" : ".", parts.at(index));
  }
  return out;
}

}  // namespace jnisym
