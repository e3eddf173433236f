#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace jnisym {

/// The version of a system or library: "21", "2.34", "3.4.29". A part that is left out is 0.
struct DottedVersion {
  std::array<std::uint32_t, 3> parts{};

  [[nodiscard]] static std::optional<DottedVersion> parse(std::string_view text);
  /// Without closing zeros, but with at least `least_parts` numbers.
  [[nodiscard]] std::string text(std::size_t least_parts = 2) const;

  friend auto operator<=>(const DottedVersion&, const DottedVersion&) = default;
};

}  // namespace jnisym
