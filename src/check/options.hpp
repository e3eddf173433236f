#pragma once

#include <span>
#include <string>
#include <vector>

#include "check/diagnostic.hpp"
#include "inputs/class_filter.hpp"
#include "platform/minimum_versions.hpp"
#include "platform/target_pattern.hpp"

namespace jnisym {

/// The classes, archives and libraries that --exclude matches.
class Exclusions {
public:
  Exclusions() = default;
  /// Each pattern is matched as a class name, as a path and as a file name.
  explicit Exclusions(std::span<const std::string> patterns);

  [[nodiscard]] bool has_class(std::string_view class_name) const {
    return !paths_.empty() && classes_.selects(class_name);
  }
  [[nodiscard]] bool has_path(const std::string& path) const;

private:
  ClassFilter classes_{{}};
  std::vector<Glob> paths_;
};

/// The part of a check that is reported. It filters the results, so it never changes a binding.
/// Only excluded libraries are omitted earlier, by `load_project`.
struct CheckScope {
  ClassFilter classes{{}};
  std::vector<TargetPattern> targets{};  ///< Empty selects all.
  Exclusions excluded{};

  [[nodiscard]] bool has_target(const Target& target) const;
  [[nodiscard]] bool has_class(std::string_view class_name, const std::string& container) const;
  /// Whether --only selects every class that `package` ("a/b/") and its subpackages could have.
  [[nodiscard]] bool has_package_tree(std::string_view package) const;
  [[nodiscard]] bool has_diagnostic(const Diagnostic& diagnostic) const;
};

/// A platform for which every library must be built.
struct RequiredTarget {
  Target target;
  bool is_musl = false;  ///< Otherwise Linux means glibc.
};

/// Sets the severity of the diagnostics with this rule and cause. An empty member matches any.
struct SeverityOverride {
  std::optional<RuleId> rule{};
  std::optional<Cause> cause{};
  Severity severity = Severity::warning;
};

struct CheckOptions {
  MinimumVersions oldest_systems{};  ///< The libraries must load on these versions.
  std::vector<RequiredTarget> required_targets{};
  Strictness strictness = Strictness::normal;
  std::vector<SeverityOverride> severity_overrides{};  ///< The last match wins.
  CheckScope scope{};
};

}  // namespace jnisym
