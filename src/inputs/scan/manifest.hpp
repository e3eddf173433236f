#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace jnisym {

/// What the main section of a jar's META-INF/MANIFEST.MF says about where its classes are.
struct Manifest {
  bool is_multi_release = false;
  /// The jars inside it that OSGi's or Eclipse's class loader reads.
  std::vector<std::string> inner_class_path{};
};

[[nodiscard]] bool is_manifest_path(std::string_view path);

/// Reads it as java.util.jar does: a last line with no line end is dropped, the last of two equal
/// names counts, and a malformed main section says nothing.
[[nodiscard]] Manifest parse_manifest(std::string_view text);

inline constexpr std::string_view versions_folder = "META-INF/versions/";

/// N for a path under META-INF/versions/N, and otherwise 0. Empty if N is no version.
[[nodiscard]] std::optional<std::uint32_t> release_of(std::string_view path);

}  // namespace jnisym
