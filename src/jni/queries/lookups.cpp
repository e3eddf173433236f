#include <array>
#include <tuple>

#include "java/platform.hpp"
#include "jni/queries/class_resolver.hpp"
#include "jni/queries/queries.hpp"

namespace jnisym {
namespace {

/// A call and the lookup that it makes, without `Lookup::function`.
struct ResolvedCall {
  const JniCallSite* call;
  Lookup lookup;
};

struct LookupFunction {
  JniFunction function;
  Lookup::Kind kind;
  unsigned class_position = 1;
};

constexpr auto lookup_functions = std::to_array<LookupFunction>({
    {JniFunction::find_class, Lookup::Kind::type},
    {JniFunction::get_method_id, Lookup::Kind::method},
    {JniFunction::get_static_method_id, Lookup::Kind::static_method},
    {JniFunction::get_field_id, Lookup::Kind::field},
    {JniFunction::get_static_field_id, Lookup::Kind::static_field},
    {JniFunction::throw_new, Lookup::Kind::throw_new},
    {JniFunction::alloc_object, Lookup::Kind::alloc_object},
    {JniFunction::new_object_array, Lookup::Kind::new_array, 2},
});

std::optional<Lookup> resolve_lookup(const JniCallSite& call, const JniAnalysis& analysis,
                                     const ClassResolver& resolver) {
  const auto* const row =
      std::ranges::find(lookup_functions, call.function, &LookupFunction::function);
  if (row == lookup_functions.end()) {
    return std::nullopt;
  }
  const JniValueId type =
      row->kind == Lookup::Kind::type ? call.result : call.arguments.at(row->class_position);
  Lookup lookup{row->kind, resolver.resolve_class(type)};
  if (is_member_lookup(call.function)) {
    const auto* const name = analysis.find_string(call.arguments.at(2));
    const auto* const descriptor = analysis.find_string(call.arguments.at(3));
    if (name == nullptr || descriptor == nullptr) {
      return std::nullopt;
    }
    lookup.name = name->text;
    lookup.descriptor = descriptor->text;
  } else if (!lookup.owner.is_named()) {
    return std::nullopt;
  } else if (call.function == JniFunction::throw_new) {
    const auto* const message = analysis.find_value<jni_value::Integer>(call.arguments.at(2));
    lookup.name = "<init>";
    lookup.descriptor = message != nullptr && message->value == 0 ? "()V" : "(Ljava/lang/String;)V";
  }
  const bool uses_cached_class = analysis.find_value<jni_value::Load>(type) != nullptr &&
                                 lookup.owner.kind == ClassConstraint::Kind::exact;
  // Without its caller's arguments, a function may compute a name that no caller asks for.
  const bool is_spurious =
      analysis.lacks_context(call) && std::ranges::any_of(call.arguments, [&](JniValueId id) {
        return analysis.find_string(id) != nullptr && analysis.find_string(id)->is_computed;
      });
  return (call.confidence == Confidence::proven || uses_cached_class) && !is_spurious
             ? std::optional{std::move(lookup)}
             : std::nullopt;
}

/// A failure is also followed by the lookups with which the code throws an exception.
bool is_plausible_fallback(const Lookup& failed, const Lookup& next) {
  if (failed.kind == Lookup::Kind::type || next.kind == Lookup::Kind::type) {
    return failed.kind == next.kind &&
           (!is_platform_throwable(next.owner.name) || failed.owner.name.ends_with("Exception"));
  }
  return failed.owner == next.owner || (failed.name == next.name && next.name != "<init>");
}

/// Whether a parameter selects between the two calls, so that callers can reach either.
bool is_selected_by_parameter(const JniCallSite& left, const JniCallSite& right) {
  return std::ranges::any_of(left.constraints, [&](ParameterConstraint constraint) {
    constraint.condition = negate(constraint.condition);
    return std::ranges::contains(right.constraints, constraint);
  });
}

/// Two lookups are alternatives if one is made after the other has failed, or if they have the same
/// class and name and no path makes both, unless a parameter selects one.
std::map<Lookup, std::size_t> find_fallback_groups(std::span<const ResolvedCall> calls) {
  std::map<Lookup, std::size_t> groups;
  const auto unite = [&](const Lookup& first, const Lookup& second) {
    if (first != second) {
      const auto existing = groups.find(second);
      const std::size_t group = existing != groups.end() ? existing->second : groups.size() + 1;
      groups[second] = groups.try_emplace(first, group).first->second;
    }
  };
  std::map<JniValueId, const Lookup*> by_result;
  std::map<std::tuple<std::uint64_t, ClassConstraint, std::string_view>,
           std::vector<const ResolvedCall*>>
      by_name;
  for (const ResolvedCall& resolved : calls) {
    const auto& [call, lookup] = resolved;
    if (!lookup.is_explicit()) {
      continue;
    }
    by_result[call->result] = &lookup;
    const auto failed = by_result.find(call->failed_result);
    if (call->failed_result != JniValueId::unknown && failed != by_result.end() &&
        is_plausible_fallback(*failed->second, lookup)) {
      unite(*failed->second, lookup);
    }
    if (!lookup.name.empty() && !lookup.owner.name.empty()) {
      by_name[{call->get_root(), lookup.owner, lookup.name}].push_back(&resolved);
    }
  }
  for (const auto& [key, variants] : by_name) {
    const bool has_overloads = std::ranges::any_of(
        variants, [](const ResolvedCall* variant) { return variant->call->is_overload; });
    for (const ResolvedCall* const variant : variants) {
      if (!has_overloads && !is_selected_by_parameter(*variants.front()->call, *variant->call)) {
        unite(variants.front()->lookup, variant->lookup);
      }
    }
  }
  return groups;
}

}  // namespace

std::vector<Lookup> collect_lookups(const JniAnalysis& analysis,
                                    std::span<const RegisterNativesCall> registrations) {
  const ClassResolver resolver{analysis, registrations};
  std::vector<ResolvedCall> calls;
  // A helper that is analysed as a root does not show how its callers continue.
  std::set<std::pair<std::uint64_t, Lookup>> optional_lookups;
  std::set<std::tuple<std::uint64_t, std::string, std::string>> with_known_class;
  for (const JniCallSite& call : analysis.calls) {
    if (auto lookup = resolve_lookup(call, analysis, resolver)) {
      if (call.is_optional) {
        optional_lookups.emplace(call.address, *lookup);
      }
      if (lookup->owner.kind != ClassConstraint::Kind::unknown) {
        with_known_class.emplace(call.address, lookup->name, lookup->descriptor);
      }
      calls.push_back({&call, std::move(*lookup)});
    }
  }
  const std::map<Lookup, std::size_t> groups = find_fallback_groups(calls);
  ContextsByResult<Lookup> contexts;
  for (auto& [call, lookup] : calls) {
    if (lookup.owner.kind != ClassConstraint::Kind::unknown ||
        !with_known_class.contains({call->address, lookup.name, lookup.descriptor})) {
      const auto group = groups.find(lookup);
      lookup.is_optional = optional_lookups.contains({call->address, lookup});
      lookup.fallback_group = group == groups.end() ? 0 : group->second;
      contexts[{call->address, std::move(lookup)}].push_back(call);
    }
  }
  return attribute_to_roots(contexts, analysis);
}

std::vector<std::string> collect_unnamed_descriptors(const JniAnalysis& analysis) {
  std::set<std::string> descriptors;
  for (const JniCallSite& call : analysis.calls) {
    if (is_member_lookup(call.function) && !analysis.lacks_context(call) &&
        analysis.find_string(call.arguments.at(2)) == nullptr) {
      if (const auto* const descriptor = analysis.find_string(call.arguments.at(3))) {
        descriptors.insert(descriptor->text);
      }
    }
  }
  return {descriptors.begin(), descriptors.end()};
}

std::vector<std::string> collect_computed_strings(const JniAnalysis& analysis) {
  std::set<std::string> strings;
  for (const JniValue& value : analysis.values) {
    if (const auto* const string = std::get_if<jni_value::String>(&value);
        string != nullptr && string->is_computed) {
      strings.insert(string->text);
    } else if (const auto* const array = std::get_if<jni_value::NativeMethodArray>(&value)) {
      strings.insert_range(array->computed_strings);
    }
  }
  return {strings.begin(), strings.end()};
}

}  // namespace jnisym
