#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

namespace jnisym {

/// `unknown` also for a library that depends on none, and on systems other than Linux and Android.
enum class CLibrary : std::uint8_t { unknown, glibc, musl, bionic };

/// Returns "" for `CLibrary::unknown`.
[[nodiscard]] constexpr std::string_view to_string(CLibrary c_library) {
  return std::array{"", "glibc", "musl", "bionic"}.at(std::to_underlying(c_library));
}

[[nodiscard]] constexpr bool are_compatible(CLibrary a, CLibrary b) {
  return a == b || a == CLibrary::unknown || b == CLibrary::unknown;
}

}  // namespace jnisym
