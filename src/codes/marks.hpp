#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "support/expected.hpp"

// The ids with which a JVMCI compiler marks places in its code for HotSpot.

namespace jnisym {

/// The JDKs whose ids are known. Only -1 and 1 to 6 are the same in all.
inline constexpr std::array<unsigned, 4> mark_jdks{11, 17, 21, 25};

struct MarkId {
  unsigned jdk;
  std::string_view name;
  std::int64_t id;
};

/// The marks of one JDK, or of them all. A search gives null if no JDK has the mark, and fails,
/// listing the readings, if the JDKs that have it disagree.
class MarkTable {
public:
  /// Throws InputError for a JDK whose ids are not known.
  explicit MarkTable(std::optional<std::int64_t> jdk);

  /// Ordered by JDK and then id.
  [[nodiscard]] std::span<const MarkId> rows() const { return rows_; }
  [[nodiscard]] Expected<const MarkId*> find_id(std::int64_t id) const;
  /// Ignores letter case and the prefixes that HotSpot and Graal use.
  [[nodiscard]] Expected<const MarkId*> find_name(std::string_view name) const;

private:
  std::vector<MarkId> rows_;
};

/// A mark's id is null, an Integer, or another object, of which only the text is known.
using SiteId = std::variant<std::monostate, std::int64_t, std::string_view>;

/// What JVMCI's Mark.toString shows: "12[<mark with id 1a>]". The offset is decimal, an id hex.
struct MarkSite {
  std::int64_t offset;
  SiteId id;
};

/// `text` must contain a '['.
[[nodiscard]] Expected<MarkSite> parse_mark_site(std::string_view text);

void append_mark_site(std::string& out, const MarkSite& site);

}  // namespace jnisym
