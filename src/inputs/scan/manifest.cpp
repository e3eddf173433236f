#include "inputs/scan/manifest.hpp"

#include <limits>

#include "jnisym/support/text.hpp"
#include "support/text/string_map.hpp"

namespace jnisym {
namespace {

/// A line with its end must fit in a buffer of this size.
constexpr std::size_t line_buffer_size = 512;
constexpr std::size_t longest_attribute_name = 70;

bool is_attribute_name(std::string_view name) {
  return !name.empty() && name.size() <= longest_attribute_name &&
         std::ranges::all_of(name, [](char c) { return is_alnum(c) || c == '-' || c == '_'; });
}

/// By their names in lower case.
StringMap<std::string> main_attributes(std::string_view text) {
  StringMap<std::string> attributes;
  std::string name;
  std::string value;
  for (std::size_t end = text.find_first_of("\r\n"); end != npos && end != 0;
       end = text.find_first_of("\r\n")) {
    std::string_view line = text.substr(0, end);
    text.remove_prefix(end + (text.substr(end, 2) == "\r\n" ? 2 : 1));
    if (!consume(line, " ")) {
      name = lower_case(take_until(line, ':'));
      value.clear();
      if (!consume(line, " ")) {
        return {};
      }
    }
    if (end >= line_buffer_size || !is_attribute_name(name)) {
      return {};
    }
    value += line;
    if (!text.starts_with(' ')) {
      attributes[name] = value;
    }
  }
  return attributes;
}

/// From `.,lib/a.jar;selection-filter="(os=linux)","/lib/b.jar"`, or a list with spaces.
void append_paths(std::vector<std::string>& out, std::string_view list, char separator) {
  for (const std::string_view clause : split(list, separator)) {
    for (const std::string_view part : split(clause, ';')) {
      const std::string unquoted = replaced(part, '"', ' ');
      std::string_view path = trim(unquoted);
      consume(path, "./");
      consume(path, "/");
      if (!path.empty() && path != "." && !path.contains('=')) {
        out.emplace_back(path);
      }
    }
  }
}

}  // namespace

bool is_manifest_path(std::string_view path) {
  return equals_ignoring_case(path, "META-INF/MANIFEST.MF");
}

Manifest parse_manifest(std::string_view text) {
  StringMap<std::string> attributes = main_attributes(text);
  Manifest manifest;
  // The JDK parses the manifest only if it finds these words unbroken.
  manifest.is_multi_release = lower_case(attributes["multi-release"]) == "true" &&
                              lower_case(text).contains("multi-release: true");
  append_paths(manifest.inner_class_path, attributes["bundle-classpath"], ',');
  append_paths(manifest.inner_class_path, attributes["rsrc-class-path"], ' ');
  return manifest;
}

std::optional<std::uint32_t> release_of(std::string_view path) {
  // The JDK reads this one too, though the specification starts at 9.
  constexpr std::uint64_t first_release = 8;
  if (!consume(path, versions_folder)) {
    return 0;
  }
  const std::uint64_t release =
      path.starts_with('0') ? 0 : parse_digits(take_until(path, '/'), 10).value_or(0);
  if (release < first_release || release > std::numeric_limits<std::int32_t>::max()) {
    return std::nullopt;
  }
  return static_cast<std::uint32_t>(release);
}

}  // namespace jnisym
