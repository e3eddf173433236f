#include "check/lookups/resolution.hpp"

#include <algorithm>

#include "check/fixes/fixes.hpp"
#include "java/platform.hpp"
#include "jni/model/name_shapes.hpp"
#include "project/obfuscation.hpp"
#include "support/text/word_lists.hpp"

namespace jnisym {
namespace {

/// The member names of the platform's commonest supertypes, so that a class that has no other
/// supertypes can be checked without a JDK. Empty for any other `type`.
std::optional<std::string_view> find_known_member_names(std::string_view type) {
  if (is_one_of(type,
                "java/lang/Object java/lang/Record java/lang/Cloneable java/io/Serializable")) {
    return "";
  }
  if (type == "java/lang/Enum") {
    return "name ordinal compareTo getDeclaringClass valueOf describeConstable";
  }
  if (is_one_of(type,
                "java/lang/Throwable java/lang/Exception java/lang/RuntimeException "
                "java/lang/Error java/io/IOException")) {
    return "getMessage getLocalizedMessage getCause initCause printStackTrace fillInStackTrace "
           "getStackTrace setStackTrace addSuppressed getSuppressed detailMessage cause stackTrace";
  }
  if (is_one_of(
          type,
          "java/lang/AutoCloseable java/io/Closeable java/lang/Runnable java/lang/Comparable")) {
    return "close run compareTo";
  }
  return std::nullopt;
}

std::string describe_malformed_class(std::string_view name) {
  return formatted(
      R"("{}" is no class name; write one as "java/lang/String" or "[Ljava/lang/String;")", name);
}

/// "a/Outer$Inner" for "a/Outer/Inner" or "a/Outer.Inner", if only that class exists. Else "".
std::string find_nested_class(std::string_view name, const ClassIndex& classes) {
  std::string nested = replaced(name, '.', '/');
  if (classes.contains(nested)) {
    return "";
  }
  while (nested.contains('/')) {
    nested[nested.rfind('/')] = '$';
    if (classes.contains(nested)) {
      return nested;
    }
  }
  return "";
}

LookupResolution resolve_class_lookup(const std::string& name, const ClassIndex& classes,
                                      ClassSearchScope& scope) {
  using enum LookupStatus;
  if (classes.contains(name)) {
    return {found};
  }
  if (const std::string nested = find_nested_class(name, classes); !nested.empty()) {
    return {missing, name,
            formatted("a nested class has $ before its name: look up \"{}\"", nested)};
  }
  if (name.contains('.')) {
    return {missing, name,
            resolve_class_lookup(replaced(name, '.', '/'), classes, scope).status != missing
                ? suggest_dotted_class_fix(name)
                : describe_malformed_class(name) + ", and one that exists"};
  }
  if (name.starts_with('[') && is_field_descriptor(name)) {
    const Type array = Type::parse(name);
    return array.primitive() != nullptr
               ? LookupResolution{found}
               : resolve_class_lookup(std::string{array.class_name()}, classes, scope);
  }
  if (ClassName::find_fault(name) ||
      (name.starts_with('L') &&
       (is_runtime_class(name.substr(1)) || classes.contains(name.substr(1))))) {
    return {missing, name, describe_malformed_class(name)};
  }
  if (const std::string_view throwable = platform_throwable_meant_by(name); !throwable.empty()) {
    return {missing, name, formatted("look up \"{}\", which the JDK has", throwable)};
  }
  if (is_runtime_class(name) && !scope.covers_package(name)) {
    const bool has_runtime = name.starts_with("java/") && classes.contains("java/lang/Object");
    return {has_runtime ? missing : unchecked, name};
  }
  if (const std::string_view moved = scope.find_by_simple_name(name); !moved.empty()) {
    return {missing, name,
            formatted("look up \"{}\", or keep {} in its package when shading or shrinking", moved,
                      replaced(name, '/', '.'))};
  }
  return scope.covers_package(name)
             ? LookupResolution{missing, name}
             : LookupResolution{unverified, name, {}, HarmlessIf::class_in_other_jar};
}

struct MemberLookupResolver {
  using enum LookupStatus;

  const Lookup& lookup;
  const ClassIndex& classes;
  MemberResolver& members;
  ClassSearchScope& scope;

  [[nodiscard]] LookupResolution resolve_in_class(const ClassConstraint& owner) const {
    const bool is_valid = lookup.is_field() ? is_field_descriptor(lookup.descriptor)
                                            : is_method_descriptor(lookup.descriptor);
    const Ancestry& ancestry = members.get_ancestry(owner.name);
    if (!is_valid || lookup.descriptor.contains('.')) {
      const std::string fallback = formatted(
          "\"{}\" is no descriptor; jnisym members prints those of a class", lookup.descriptor);
      return {missing, owner.name, std::string{or_else(suggest_correction(ancestry), fallback)}};
    }
    if (ancestry.declaration == nullptr) {
      return owner.kind == ClassConstraint::Kind::exact ? LookupResolution{unchecked}
                                                        : resolve_in_any_class();
    }
    const bool may_be_subclass = owner.kind == ClassConstraint::Kind::bound &&
                                 (ancestry.declaration->access_flags & acc_final) == 0;
    if (members.resolve_lookup(lookup, ancestry) || (may_be_subclass && is_in_subclass(ancestry))) {
      return {found};
    }
    // The subclasses of a class on the class path are there too, where they are not searched.
    if (may_be_subclass && !classes.is_input(owner.name)) {
      const std::string correction = suggest_correction(ancestry);
      return correction.empty() ? resolve_in_any_class()
                                : LookupResolution{unverified, owner.name, correction,
                                                   HarmlessIf::member_in_subclass};
    }
    LookupResolution resolution = resolve_in_missing_supertypes(ancestry);
    resolution.class_name = owner.name;
    // A name in the library predates obfuscation, but that of a class from Java code does not.
    resolution.is_exact_class =
        owner.kind == ClassConstraint::Kind::exact &&
        (lookup.owner.is_named() || !has_obfuscated_name(classes.find_scanned(owner.name)->type));
    // In an obfuscated class, a similar member is no reason to change the C code.
    resolution.correction = scope.is_obfuscated() ? "" : suggest_correction(ancestry);
    return resolution;
  }

  /// If so, no platform class can have the member.
  [[nodiscard]] bool mentions_application_class() const {
    return !std::ranges::all_of(list_descriptor_classes(lookup.descriptor), is_runtime_class);
  }

  /// Describes the most similar member that the class has, or returns "".
  [[nodiscard]] std::string suggest_correction(const Ancestry& ancestry) const {
    constexpr std::size_t min_misspelled_size = 5;
    if (const auto match = members.find_by_signature(lookup, ancestry)) {
      const bool is_static = match->member->is_static();
      return formatted("it is {}static, so call Get{}{}ID", is_static ? "" : "not ",
                       is_static ? "Static" : "", lookup.is_field() ? "Field" : "Method");
    }
    if (lookup.kind == Lookup::Kind::throw_new) {
      return lookup.descriptor == "()V"
                 ? "give ThrowNew a message, or the class a constructor without parameters"
                 : "give the class a constructor that takes a String, or make the object and call "
                   "Throw";
    }
    if (const auto match = members.find_unique_by_name(lookup, ancestry)) {
      return formatted("look up {} with the descriptor that the class has, \"{}\"", lookup.name,
                       match->member->descriptor);
    }
    const auto match = lookup.name.size() >= min_misspelled_size
                           ? members.find_by_similar_name(lookup, ancestry)
                           : std::nullopt;
    return match ? formatted("look up \"{}\", which the class has", match->member->name) : "";
  }

  [[nodiscard]] bool is_in_subclass(const Ancestry& bound) const {
    // A class that implements an interface may inherit the member from one that does not.
    return scope.has_member(lookup, [&](const DeclaredMember& member) {
      return bound.declaration->is_interface() ||
             members.get_ancestry(member.owner->name.internal_form()).is_subtype_of(bound);
    });
  }

  [[nodiscard]] LookupResolution resolve_in_missing_supertypes(const Ancestry& ancestry) const {
    if (lookup.name.starts_with('<')) {
      return {missing};
    }
    std::vector<std::string_view> supertypes;
    if (const std::string_view name = ancestry.get_missing_superclass(); !name.empty()) {
      if (is_method_of_object(lookup)) {
        return {unchecked};
      }
      supertypes.push_back(name);
    }
    if (lookup.kind == Lookup::Kind::method || lookup.kind == Lookup::Kind::static_field) {
      for (const auto& [name, declaration] : *ancestry.interfaces) {
        if (declaration == nullptr) {
          supertypes.push_back(name);
        }
      }
    }
    LookupResolution resolution{missing};
    for (const std::string_view type : supertypes) {
      const auto names = find_known_member_names(type);
      if (names && is_one_of(lookup.name, *names)) {
        return {unchecked};
      }
      if (!names && !(is_runtime_class(type) && mentions_application_class())) {
        resolution = {unverified, {}, {}, HarmlessIf::member_in_supertype, std::string{type}};
      }
    }
    return resolution;
  }

  /// Most such lookups are of the platform's classes, so the default is `unchecked`.
  [[nodiscard]] LookupResolution resolve_in_any_class() const {
    if ((!mentions_application_class() && !scope.is_obfuscated()) || is_method_of_object(lookup)) {
      return {unchecked};
    }
    if (scope.has_member(lookup, [](const DeclaredMember& /*member*/) { return true; })) {
      return {found};
    }
    if (std::ranges::any_of(list_descriptor_classes(lookup.descriptor), [&](std::string_view name) {
          return !classes.contains(name) && scope.covers_package(name);
        })) {
      return {missing};
    }
    return {unverified, {}, {}, HarmlessIf::member_in_unknown_class};
  }
};

}  // namespace

LookupResolution resolve_lookup(const Lookup& lookup, const ClassConstraint& owner,
                                const ClassIndex& classes, MemberResolver& members,
                                ClassSearchScope& scope) {
  return lookup.kind == Lookup::Kind::type
             ? resolve_class_lookup(owner.name, classes, scope)
             : MemberLookupResolver{lookup, classes, members, scope}.resolve_in_class(owner);
}

}  // namespace jnisym
