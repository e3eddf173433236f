#include <algorithm>
#include <map>

#include "check/natives/results.hpp"
#include "jnisym/symbol/demangle.hpp"
#include "project/obfuscation.hpp"

namespace jnisym {
namespace {

/// The classes for which an orphan or an unmatched entry has a name that no shrinker would give,
/// unless most of their missing natives have such names too.
ClassNameSet find_classes_with_renamed_methods(const TargetResult& result, const Project& project) {
  constexpr std::size_t min_original_name_size = 4;
  std::map<std::string_view, int> obfuscation_scores;
  for (const NativeResult& native : result.natives) {
    if (native.status == BindingStatus::missing) {
      obfuscation_scores[get_class_name(*native.native)] +=
          has_obfuscated_name(*native.native) ? 1 : -1;
    }
  }
  ClassNameSet classes;
  const auto add_method = [&](std::string_view class_name, std::string_view name) {
    const auto score = obfuscation_scores.find(class_name);
    if (name.size() >= min_original_name_size &&
        (score == obfuscation_scores.end() || score->second >= 0)) {
      classes.emplace(class_name);
    }
  };
  Demangler demangler;
  for (const Orphan& orphan : result.orphans) {
    if (const auto method = demangler.demangle(orphan.symbol)) {
      add_method(method->owner, method->name);
    }
  }
  for (const NativeLibrary* library : result.libraries) {
    for (const UnmatchedEntry& unmatched : project.get_registrations(*library).unmatched_entries) {
      if (unmatched.type != nullptr) {
        add_method(unmatched.type->name.internal_form(), unmatched.entry.name);
      }
    }
  }
  return classes;
}

bool may_be_obfuscated(const NativeResult& result) {
  // These are inferred from names alone, so renaming would explain them too.
  constexpr std::array causes{Cause::wrong_signature, Cause::moved, Cause::misspelled,
                              Cause::absent};
  constexpr std::array reasons{UnverifiedReason::class_not_named, UnverifiedReason::ambiguous_table,
                               UnverifiedReason::name_only};
  return (std::ranges::contains(causes, result.cause) ||
          std::ranges::contains(reasons, result.unverified_reason)) &&
         !result.lacks_usable_library && result.failing_libraries.empty() &&
         (mentions_obfuscated_class(*result.native) || has_obfuscated_name(*result.native));
}

}  // namespace

TargetResult mark_obfuscated_natives(TargetResult result, const Project& project) {
  if (std::ranges::none_of(result.natives, may_be_obfuscated)) {
    return result;
  }
  for (const NativeLibrary* library : result.libraries) {
    result.absent_classes.merge(find_absent_classes(*library, project.natives));
  }
  const ClassNameSet renamed_classes = find_classes_with_renamed_methods(result, project);
  // The library must show the original name.
  for (NativeResult& method : result.natives) {
    const Native& native = *method.native;
    method.is_obfuscated =
        may_be_obfuscated(method) &&
        ((has_obfuscated_name(*native.owner) && !result.absent_classes.empty()) ||
         (mentions_obfuscated_class(native) && method.cause == Cause::wrong_signature) ||
         (has_obfuscated_name(native) && method.cause == Cause::absent &&
          renamed_classes.contains(get_class_name(native))));
  }
  return result;
}

}  // namespace jnisym
