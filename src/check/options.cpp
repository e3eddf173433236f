#include "check/options.hpp"

#include <algorithm>

namespace jnisym {

Exclusions::Exclusions(std::span<const std::string> patterns) : classes_{patterns} {
  // A pattern matches any suffix of a path, and everything inside what it matches.
  for (const std::string& pattern : patterns) {
    for (const std::string_view prefix : {"", "*/"}) {
      for (const std::string_view suffix : {"", "/*", "!/*"}) {
        paths_.push_back(Glob::shell(concatenated({prefix, trim(pattern), suffix})));
      }
    }
  }
}

bool Exclusions::has_path(const std::string& path) const {
  return std::ranges::any_of(paths_, [&](const Glob& glob) { return glob.matches(path); });
}

bool CheckScope::has_target(const Target& target) const {
  return targets.empty() || std::ranges::any_of(targets, [&](const TargetPattern& pattern) {
           return pattern.matches(target.name());
         });
}

bool CheckScope::has_class(std::string_view class_name, const std::string& container) const {
  return classes.selects(class_name) && !excluded.has_class(class_name) &&
         !excluded.has_path(container);
}

bool CheckScope::has_package_tree(std::string_view package) const {
  // Only a pattern's own wildcard matches these names.
  return classes.selects(concatenated({package, "*"})) &&
         classes.selects(concatenated({package, "*/*"}));
}

bool CheckScope::has_diagnostic(const Diagnostic& diagnostic) const {
  if (diagnostic.target && !has_target(*diagnostic.target)) {
    return false;
  }
  const std::string_view class_name = get_class_name(diagnostic.subject);
  return class_name.empty() ? classes.selects_all() || get_rule(diagnostic.rule).reports_problems()
                            : has_class(class_name, diagnostic.container);
}

}  // namespace jnisym
