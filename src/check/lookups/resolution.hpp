#pragma once

#include <string>

#include "check/lookups/class_search_scope.hpp"

namespace jnisym {

enum class LookupStatus : std::uint8_t {
  found,
  unchecked,   ///< Its class is unknown or not an input, and there is no evidence against it.
  unverified,  ///< The inputs lack it, but it may be harmless.
  missing,
};

/// The condition under which an unverified lookup is harmless.
enum class HarmlessIf : std::uint8_t {
  never,
  class_in_other_jar,
  member_in_subclass,
  member_in_supertype,
  member_in_unknown_class,
  alternative_succeeds,
  exception_cleared,
};

/// What a JVM would make of one lookup.
struct LookupResolution {
  LookupStatus status;
  /// The class that is missing, or else that lacks the member. Empty if it is unknown.
  std::string class_name{};
  std::string correction{};  ///< The lookup that was probably meant, or "".
  HarmlessIf harmless_if = HarmlessIf::never;
  std::string supertype{};  ///< For `HarmlessIf::member_in_supertype`.
  /// A keep rule may name `class_name`: no subclass is searched, and the name is not obfuscated.
  bool is_exact_class = false;
};

/// `owner` is the result of `resolve_declared_class` for `lookup`.
[[nodiscard]] LookupResolution resolve_lookup(const Lookup& lookup, const ClassConstraint& owner,
                                              const ClassIndex& classes, MemberResolver& members,
                                              ClassSearchScope& scope);

}  // namespace jnisym
