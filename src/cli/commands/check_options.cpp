#include "cli/commands/check_options.hpp"

#include "cli/io/reading.hpp"
#include "support/system/os.hpp"

namespace jnisym::cli {
namespace {

/// The values of an option whose items contain no comma, so that one value may list several.
std::vector<std::string> split_values(const Arguments& arguments, const Option& option) {
  std::vector<std::string> items;
  for (const std::string& value : arguments.values(option)) {
    for (const std::string_view item : split(value, ',')) {
      items.emplace_back(trim(item));
    }
  }
  return items;
}

/// "linux-x86_64-musl" and "linux-musl-x86_64" are the same.
RequiredTarget parse_required_target(const std::string& text) {
  const std::string lowered = lower_case(text);
  std::vector<std::string_view> words = split(lowered, '-');
  const bool is_musl = std::erase(words, "musl") > 0;
  const bool is_glibc = std::erase(words, "glibc") + std::erase(words, "gnu") > 0;
  Target target = Target::parse(joined(words, "-"));
  if ((is_musl || is_glibc) && (target.os != Os::linux_ || is_musl == is_glibc)) {
    throw InputError{in_text(text, 0), "only a Linux target has a C library, either glibc or musl"};
  }
  return {std::move(target), is_musl};
}

/// `text` is a rule, a cause, or both as a report prints them: "missing/no-library".
SeverityOverride parse_severity_override(const std::string& text, Severity severity) {
  const std::string_view rule_id = std::string_view{text}.substr(0, text.find('/'));
  const std::string_view last_name = after_last(text, '/');
  const auto rule = find_rule(rule_id);
  const bool has_both = text.contains('/');
  if (has_both && !rule) {
    throw InputError{in_text(text, 0), "expected a kind of finding before the slash{}",
                     suggestion(rule_id, list_rule_ids())};
  }
  if (has_both && get_rule(*rule).subject_kind != SubjectKind::native) {
    throw InputError{in_text(text, rule_id.size()), "{} has no causes", get_rule(*rule).id};
  }
  const auto* const cause =
      std::ranges::find(cause_names, replaced(lower_case(last_name), '_', '-'));
  if (cause != cause_names.end()) {
    return {rule, static_cast<Cause>(cause - cause_names.begin()), severity};
  }
  if (rule && !has_both) {
    return {rule, std::nullopt, severity};
  }
  const std::vector<std::string_view> names = list_rules_and_causes();
  const std::string hint = suggestion(last_name, names);
  throw InputError{in_text(text, 0), "expected a kind or cause of finding{}",
                   hint.empty() ? ": " + joined(names, ", ") : hint};
}

}  // namespace

std::vector<std::string_view> list_rules_and_causes() {
  std::vector<std::string_view> names = list_rule_ids();
  names.append_range(cause_names);
  return names;
}

std::vector<std::string> get_existing_directories(const Arguments& arguments,
                                                  const Option& option) {
  std::vector<std::string> directories = arguments.values(option);
  for (const std::string& directory : directories) {
    if (os::status(directory).type != os::FileType::directory) {
      throw InputError{in_file(directory), "{} needs a folder",
                       or_else(option.letter, option.name)};
    }
  }
  return directories;
}

SearchOptions parse_search_options(const Arguments& arguments) {
  return {get_existing_directories(arguments, library_path_option),
          arguments.value(sysroot_option).value_or(""),
          std::bind_front(&Exclusions::has_path, Exclusions{arguments.values(exclude_option)})};
}

CheckOptions parse_check_options(const Arguments& arguments) {
  CheckOptions options{
      .oldest_systems = parse_minimum_versions(split_values(arguments, oldest_option)),
      .strictness = arguments.has(strict_option) ? Strictness::strict : Strictness::normal,
      .scope = {.classes = ClassFilter{arguments.values(only_option)},
                .excluded = Exclusions{arguments.values(exclude_option)}}};
  for (const std::string& text : split_values(arguments, require_option)) {
    options.required_targets.push_back(parse_required_target(text));
  }
  for (const std::string& text : split_values(arguments, allow_option)) {
    options.severity_overrides.push_back(parse_severity_override(text, Severity::warning));
  }
  for (const std::string& text : split_values(arguments, targets_option)) {
    options.scope.targets.push_back(TargetPattern::parse(text));
  }
  return options;
}

}  // namespace jnisym::cli
