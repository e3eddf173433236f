#pragma once

#include <map>

#include "check/loading/libraries.hpp"

namespace jnisym {

/// An older Android requires DT_HASH.
inline constexpr DottedVersion min_api_with_gnu_hash{{23}};

/// One reason why a library requires a version of a system.
struct VersionRequirement {
  System system;
  DottedVersion version;
  std::string reason;  ///< A symbol, or the name of a feature.
  std::string loader_message{};
  bool is_unversioned_import = false;
};

[[nodiscard]] std::vector<VersionRequirement> list_version_requirements(
    const NativeLibrary& library, const Project& project);

/// The highest requirement on each system, for each target that has any.
[[nodiscard]] std::map<Target, MinimumVersions> compute_minimum_versions(const Project& project);

}  // namespace jnisym
