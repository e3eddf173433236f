// An unused suppression has no diagnostic, and so no typed subject. Its pattern is the user's text,
// which is read here according to the SubjectKind of its rule.

#include "check/baseline/staleness.hpp"

#include <algorithm>
#include <ranges>

#include "jnisym/symbol/demangle.hpp"
#include "support/printable.hpp"
#include "symbol/decoration.hpp"

namespace jnisym {
namespace {

/// "a/b/" for "a/b/C.f", "a/b/", "a.b.C.f" and "a.b.". With dots only, capitals mark the class.
std::string parse_package(std::string_view name) {
  if (name.contains('/')) {
    return std::string{folder_of(name)};
  }
  std::string package;
  while (name.contains('.') && !is_upper(name.front())) {
    package.append(take_until(name, '.')) += '/';
  }
  return package;
}

/// Whether this run checks the suppression's rule and target. If not, another platform's run may.
bool applies_to_run(const Suppression& suppression, const TargetAliases& targets,
                    const CheckOptions& options) {
  // A run for some targets cannot tell whether another run needs a suppression for several.
  if ((suppression.rule == RuleId::registered && options.strictness == Strictness::normal) ||
      (!options.scope.targets.empty() && !suppression.target.is_exact())) {
    return false;
  }
  return suppression.target.text() == "*" ||
         std::ranges::any_of(std::views::keys(targets), [&](const Target& target) {
           return options.scope.has_target(target) && matches_target(suppression, target, targets);
         });
}

class StalenessClassifier {
public:
  StalenessClassifier(const Project& project, const CheckScope& scope)
      : inputs_{&project.inputs}, scope_{&scope} {
    for (const FoundClass* found : project.inputs.classes) {
      packages_.emplace(folder_of(found->type.name.internal_form()));
    }
    for (const NonLibrary& file : project.non_libraries) {
      add_library_names(*file.file, file.label);
    }
    for (const NativeLibrary& library : project.get_libraries()) {
      add_library_names(*library.file, library.label);
      for (const std::string& symbol : library.exports) {
        exports_.emplace(undecorated(symbol));
      }
      for (const Lookup& lookup : project.get_analysis(library).lookups) {
        looked_up_names_.insert(lookup.kind == Lookup::Kind::type ? lookup.owner.name
                                                                  : lookup.name);
      }
    }
  }

  [[nodiscard]] Staleness classify_unused(SubjectKind kind, std::string_view pattern) const {
    if (kind == SubjectKind::exported_symbol) {
      return classify_export(pattern);
    }
    if (kind == SubjectKind::library || kind == SubjectKind::table_entry) {
      const Staleness staleness = classify_library(pattern.substr(0, pattern.find(':')));
      if (kind == SubjectKind::library || staleness != not_stale) {
        return staleness;
      }
    }
    return classify_java_subject(kind, pattern);
  }

private:
  using enum Staleness;

  void add_library_names(const LibraryFile& file, std::string_view label) {
    for (const std::string_view name : std::initializer_list<std::string_view>{
             file.path, file.inner_path, file.path_in_source, file.file_name(), label}) {
      const std::string pattern = escape_subject(name);
      library_names_.insert(pattern);
      library_names_.emplace(or_else(mask_version(pattern), pattern));
    }
  }

  [[nodiscard]] Staleness classify_library(std::string_view pattern) const {
    if (!scope_->classes.selects_all()) {
      return not_stale;
    }
    if (library_names_.contains(pattern)) {
      return stale;
    }
    const bool has_similar_library =
        library_names_.contains(after_last(pattern, '/')) ||
        (pattern.contains('*') &&
         std::ranges::any_of(library_names_,
                             std::bind_front(&Glob::matches, Glob::stars_only(pattern))));
    return has_similar_library ? possibly_stale : not_stale;
  }

  [[nodiscard]] Staleness classify_export(std::string_view pattern) const {
    const std::string_view prefix = pattern.substr(0, pattern.find('*'));
    if (jni_prefix.starts_with(prefix)) {
      return classify_unrestricted_subject();
    }
    // A letter instead of the wildcard completes "Java_a_B_*" to a symbol.
    const std::string symbol = concatenated({prefix, prefix == pattern ? "" : "x"});
    Demangler demangler;
    const auto method = demangler.demangle(symbol);
    if (!method) {
      return not_stale;
    }
    // A library that two modules share has exports that only one of them uses.
    const bool may_be_unused_elsewhere =
        prefix != pattern || exports_.contains(undecorated(symbol));
    return std::min(classify_class(method->owner, folder_of(method->owner)),
                    may_be_unused_elsewhere ? possibly_stale : stale);
  }

  [[nodiscard]] Staleness classify_class(std::string_view name, std::string_view package) const {
    if (const FoundClass* const found = inputs_->find_class(name)) {
      return scope_->has_class(name, inputs_->source(found->source).path) ? stale : not_stale;
    }
    return packages_.contains(package) && scope_->has_class(name, "") ? possibly_stale : not_stale;
  }

  [[nodiscard]] Staleness classify_java_subject(SubjectKind kind, std::string_view pattern) const {
    std::string storage;
    const std::string_view name =
        from_printable(pattern.substr(0, pattern.find_first_of("*(:")), storage);
    const std::string path = normalize_subject(name);
    const std::string_view owner = std::string_view{path}.substr(0, path.rfind('/'));
    const std::string_view member = after_last(path, '/');
    if (name.empty() || (owner == "-" && looked_up_names_.contains(member))) {
      return classify_unrestricted_subject();
    }
    const bool is_class = kind == SubjectKind::class_name;
    // Another module's library may look up a class of this one.
    const bool is_foreign_lookup = (is_class || kind == SubjectKind::member) &&
                                   !looked_up_names_.contains(is_class ? path : member);
    return std::min(classify_class(is_class ? path : owner, parse_package(name)),
                    is_foreign_lookup ? possibly_stale : stale);
  }

  [[nodiscard]] Staleness classify_unrestricted_subject() const {
    return scope_->classes.selects_all() ? possibly_stale : not_stale;
  }

  const Inputs* inputs_;
  const CheckScope* scope_;
  StringSet packages_;       ///< "a/b/"
  StringSet library_names_;  ///< Every path and file name that a pattern may use for a library.
  StringSet exports_;
  StringSet looked_up_names_;  ///< Of classes and of members.
};

}  // namespace

std::vector<Staleness> classify_suppressions(std::span<const Suppression> suppressions,
                                             const std::vector<bool>& is_used,
                                             const TargetAliases& targets,
                                             const CheckContext& context) {
  std::vector staleness(suppressions.size(), Staleness::not_stale);
  // An unused suppression may be for an excluded library.
  if (context.project.has_excluded_library || !std::ranges::contains(is_used, false)) {
    return staleness;
  }
  const StalenessClassifier classifier{context.project, context.options.scope};
  for (std::size_t index = 0; index < suppressions.size(); ++index) {
    const Suppression& suppression = suppressions[index];
    if (!is_used[index] && applies_to_run(suppression, targets, context.options)) {
      staleness[index] = classifier.classify_unused(get_rule(suppression.rule).subject_kind,
                                                    suppression.subject_pattern);
    }
  }
  return staleness;
}

}  // namespace jnisym
