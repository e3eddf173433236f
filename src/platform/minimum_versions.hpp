#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "object/dotted_version.hpp"

namespace jnisym {

/// A part of a platform whose version decides whether a library loads.
enum class System : std::uint8_t { glibc, glibcxx, macos, android };

/// The minimum version of each system: required by a library, or specified by the user.
using MinimumVersions = std::map<System, DottedVersion>;

/// As --oldest and JSON spell it.
[[nodiscard]] std::string_view to_string(System system);
/// "2.34", "3.4.21", "11.0", or "21" for an API level.
[[nodiscard]] std::string format_version(System system, const DottedVersion& version);
/// For messages: "glibc 2.34", "GLIBCXX 3.4.21", "macOS 11.0", "Android API 21".
[[nodiscard]] std::string describe_system_version(System system, const DottedVersion& version);

/// Parses `values` such as "glibc=2.28". Throws InputError.
[[nodiscard]] MinimumVersions parse_minimum_versions(std::span<const std::string> values);

}  // namespace jnisym
