#include "check/baseline/baseline.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "jnisym/support/error.hpp"
#include "support/printable.hpp"
#include "support/text/lines.hpp"
#include "support/text/word_lists.hpp"

namespace jnisym {
namespace {

constexpr std::size_t max_quoted_field_size = 100;

/// Removes a field from `rest`, and any padding after it.
std::string_view take_field(std::string_view& rest, std::string_view separators) {
  const std::string_view field = rest.substr(0, rest.find_first_of(separators));
  rest = trim(rest.substr(field.size()));
  return trim(field);
}

RuleId parse_rule_field(std::string_view field) {
  // A report's label, such as missing/absent, is easily pasted.
  std::string_view cause = field;
  const auto rule = find_rule(take_until(cause, '/'));
  if (rule == RuleId::stale_waiver) {
    throw InputError{{}, "a stale waiver cannot be waived; delete it"};
  }
  if (rule && !cause.empty()) {
    throw InputError{{}, "a waiver has no cause; write just '{}'", get_rule(*rule).id};
  }
  // Stored baselines may name the other binding statuses that pass.
  if (is_one_of_ignoring_case(field, "bound vm")) {
    return RuleId::registered;
  }
  if (!rule) {
    std::vector<std::string_view> ids = list_rule_ids();
    std::erase(ids, stale_waiver_rule.id);
    throw InputError{{},
                     "'{}' is not a kind of finding; expected one of {}",
                     field.substr(0, max_quoted_field_size),
                     joined(ids, ", ")};
  }
  return *rule;
}

using TargetField = std::pair<TargetPattern, std::optional<CLibrary>>;

std::optional<TargetField> parse_target_field(std::string_view field) {
  const auto parse_with = [&](std::size_t suffix_size, std::optional<CLibrary> c_library) {
    return TargetPattern::find(field.substr(0, field.size() - suffix_size))
        .transform([&](const TargetPattern& target) { return TargetField{target, c_library}; });
  };
  for (const CLibrary c_library : {CLibrary::glibc, CLibrary::musl}) {
    if (lower_case(field).ends_with(concatenated({"-", to_string(c_library)}))) {
      return parse_with(to_string(c_library).size() + 1, c_library);
    }
  }
  return parse_with(0, std::nullopt);
}

/// Returns one canonical pattern, whichever escapes `field` uses.
std::string parse_subject_field(std::string_view field) {
  // Older releases wrote a name's Unicode spaces unescaped, so those inside a subject stay.
  const std::string normalized{trim(normalize_spaces(field))};
  std::string pattern;
  std::string storage;
  for (std::string_view rest = normalized.contains(' ') ? field : normalized; !rest.empty();) {
    const bool has_wildcard = rest.contains('*');
    pattern += escape_subject(from_printable(take_until(rest, '*'), storage));
    pattern += has_wildcard ? "*" : "";
  }
  return pattern;
}

Suppression parse_suppression(std::string_view line) {
  const RuleId rule = parse_rule_field(take_field(line, " \t"));
  std::string_view target_field;
  // A subject may contain spaces if a tab terminates it.
  for (const std::string_view separators : {"\t", " \t"}) {
    std::string_view rest = line;
    const std::string_view subject = take_field(rest, separators);
    target_field = take_field(rest, " \t");
    if (const auto target = parse_target_field(target_field)) {
      return {rule, parse_subject_field(subject), target->first, target->second, std::string{rest}};
    }
  }
  throw InputError{{},
                   "expected a kind, a subject and a target such as linux-x86_64, linux-* or "
                   "*, with tabs between them{}",
                   target_field.empty() ? ""
                                        : formatted("; '{}' is no target",
                                                    target_field.substr(0, max_quoted_field_size))};
}

/// `line` is tried before `normalized`, since normalizing would alter the reason.
Suppression parse_pasted_suppression(std::string_view line, std::string_view normalized) {
  try {
    return parse_suppression(line);
  } catch (const InputError&) {
    return parse_suppression(normalized);
  }
}

std::map<std::string, std::vector<std::string>> index_comments_by_line(const Baseline& baseline) {
  std::map<std::string, std::vector<std::string>> comments_by_line;
  for (const Suppression& suppression : baseline.suppressions) {
    comments_by_line[format_suppression(suppression, '\t')].append_range(suppression.comments);
  }
  return comments_by_line;
}

}  // namespace

std::string escape_subject(std::string_view name) {
  const std::string escaped = printable(name);
  std::string pattern;
  for (std::size_t index = 0; index < escaped.size(); ++index) {
    const char c = escaped[index];
    if (c == '*' || (c == ' ' && (index == 0 || index + 1 == escaped.size()))) {
      append_format(pattern, "\\u{:04x}", static_cast<unsigned>(c));
    } else if (escaped.compare(index, 2, "\\x") == 0) {
      pattern += "\\u005c";  // A byte that is not UTF-8 has no escape that can be read back.
    } else {
      pattern += c;
    }
  }
  return pattern;
}

Baseline parse_baseline(std::string_view text, const std::string& file_name) {
  Baseline baseline;
  std::vector<std::string> comments;
  std::uint64_t last_line_number = 0;
  const auto parse_line = [&](const Line& line) {
    if (line.is_cut) {
      throw InputError{{}, "over the limit of 2 MiB for a line"};
    }
    const bool follows_blank_line = line.number > std::exchange(last_line_number, line.number) + 1;
    if (follows_blank_line && baseline.suppressions.empty()) {
      baseline.header_comments.append_range(std::exchange(comments, {}));
    }
    const std::string normalized{trim(normalize_spaces(line.text))};
    if (normalized.starts_with('#')) {
      comments.emplace_back(line.text.substr(line.text.find('#')));
    } else if (!normalized.empty()) {
      baseline.suppressions.push_back(parse_pasted_suppression(line.text, normalized));
      baseline.suppressions.back().comments = std::exchange(comments, {});
      baseline.suppressions.back().location = {file_name, static_cast<std::size_t>(line.number)};
    }
  };
  LineSplitter lines{file_name, [&](const Line& line) {
                       try {
                         parse_line(line);
                       } catch (const InputError& error) {
                         throw InputError{in_file(file_name), "line {}: {}", line.number,
                                          error.what()};
                       }
                     }};
  lines.feed(text);
  lines.finish();
  (baseline.suppressions.empty() ? baseline.header_comments : baseline.trailing_comments)
      .append_range(comments);
  return baseline;
}

Baseline merge_baselines(Baseline baseline, Baseline other) {
  std::set comments(std::from_range, baseline.header_comments);
  comments.insert_range(baseline.trailing_comments);
  for (const Suppression& suppression : baseline.suppressions) {
    comments.insert_range(suppression.comments);
  }
  const auto drop_duplicates = [&](std::vector<std::string> lines) {
    std::erase_if(lines, [&](const std::string& line) { return comments.contains(line); });
    return lines;
  };
  baseline.header_comments.append_range(drop_duplicates(other.header_comments));
  baseline.trailing_comments.append_range(drop_duplicates(other.trailing_comments));
  for (Suppression& suppression : other.suppressions) {
    suppression.comments = drop_duplicates(suppression.comments);
    baseline.suppressions.push_back(std::move(suppression));
  }
  return baseline;
}

std::string format_suppression(const Suppression& suppression, char separator) {
  std::string text = formatted("{1}{0}{2}{0}{3}", separator, get_rule(suppression.rule).id,
                               suppression.subject_pattern, suppression.target.text());
  text += suppression.c_library ? concatenated({"-", to_string(*suppression.c_library)}) : "";
  return suppression.reason.empty() ? text : text + separator + suppression.reason;
}

std::size_t count_suppressions(const Baseline& baseline) {
  return index_comments_by_line(baseline).size();
}

std::string format_baseline(const Baseline& baseline) {
  std::vector<std::string> lines = baseline.header_comments;
  if (!lines.empty() && !baseline.suppressions.empty()) {
    lines.emplace_back();
  }
  for (const auto& [line, comments] : index_comments_by_line(baseline)) {
    lines.append_range(comments);
    lines.push_back(line);
  }
  lines.append_range(baseline.trailing_comments);
  return lines.empty() ? "" : joined(lines, "\n") + "\n";
}

}  // namespace jnisym
