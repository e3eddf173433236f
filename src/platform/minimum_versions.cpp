#include "platform/minimum_versions.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "jnisym/support/error.hpp"
#include "jnisym/support/text.hpp"

namespace jnisym {
namespace {

struct SystemInfo {
  System system;
  std::string_view name;
  std::string_view title;
  std::string_view example;
  /// A value outside this half-open range is a mistake, such as GCC's version or Android's "7.0".
  DottedVersion min_version;
  DottedVersion max_version;
};

constexpr auto system_table = std::to_array<SystemInfo>({
    {System::glibc, "glibc", "glibc", "2.28", {{2}}, {{3}}},
    {System::glibcxx, "glibcxx", "GLIBCXX", "3.4.24", {{3, 4}}, {{3, 5}}},
    {System::macos, "macos", "macOS", "11.0", {{10}}, {{100}}},
    {System::android, "android", "Android API", "21", {{1}}, {{1000}}},
});

const SystemInfo& get_system_info(System system) {
  return system_table.at(std::to_underlying(system));
}

std::pair<System, DottedVersion> parse_minimum_version(std::string_view value) {
  std::string_view rest = value;
  const auto* const info =
      std::ranges::find(system_table, lower_case(trim(take_until(rest, '='))), &SystemInfo::name);
  if (info == system_table.end()) {
    throw InputError{in_text(value, 0),
                     "expected NAME=VERSION, where NAME is glibc, glibcxx, macos or android"};
  }
  const auto version = DottedVersion::parse(trim(rest));
  const bool is_api_level = info->system == System::android;
  if (!version || *version < info->min_version || *version >= info->max_version ||
      (is_api_level && rest.contains('.'))) {
    throw InputError{in_text(value, value.size() - rest.size()), "expected {}, as in {}={}",
                     is_api_level ? "an API level" : formatted("a version of {}", info->title),
                     info->name, info->example};
  }
  return {info->system, *version};
}

}  // namespace

std::string_view to_string(System system) {
  return get_system_info(system).name;
}

std::string format_version(System system, const DottedVersion& version) {
  return version.text(system == System::android ? 1 : 2);
}

std::string describe_system_version(System system, const DottedVersion& version) {
  return formatted("{} {}", get_system_info(system).title, format_version(system, version));
}

MinimumVersions parse_minimum_versions(std::span<const std::string> values) {
  MinimumVersions versions;
  for (const std::string& value : values) {
    const auto [system, version] = parse_minimum_version(value);
    if (versions.try_emplace(system, version).first->second != version) {
      throw InputError{in_text(value, 0), "the oldest {} is given twice", to_string(system)};
    }
  }
  return versions;
}

}  // namespace jnisym
