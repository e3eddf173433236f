#include "jni/resolve/members.hpp"

#include <algorithm>

#include "java/platform.hpp"
#include "support/find_values.hpp"
#include "support/text/similarity.hpp"
#include "support/text/word_lists.hpp"

namespace jnisym {
namespace {

std::size_t hash_member(std::string_view name, std::string_view descriptor) {
  constexpr std::size_t multiplier = 31;
  return (StringHash{}(name)*multiplier) + StringHash{}(descriptor);
}

std::vector<std::size_t> hash_signature(std::string_view name, std::string_view descriptor) {
  return {hash_member(name, descriptor)};
}

std::vector<std::size_t> hash_name(std::string_view name, std::string_view /*descriptor*/) {
  return {hash_member(name, "")};
}

/// Two names that are one edit apart are equal after deleting at most one character from each.
std::vector<std::size_t> hash_deletions(std::string_view name, std::string_view descriptor) {
  constexpr std::size_t max_name_length = 128;  // The cost is quadratic in the length.
  const std::string folded = lower_case(name);
  std::vector hashes{hash_member(folded, descriptor)};
  for (std::size_t index = 0; index < name.size() && name.size() <= max_name_length; ++index) {
    hashes.push_back(hash_member(std::string{folded}.erase(index, 1), descriptor));
  }
  return hashes;
}

bool has_signature(const ClassMember& member, const Lookup& lookup) {
  return member.name == lookup.name && member.descriptor == lookup.descriptor;
}

}  // namespace

MemberResolver::MemberResolver(const ClassIndex& classes)
    : ancestries_{classes},
      by_signature_{hash_signature},
      by_name_{hash_name},
      by_similar_name_{hash_deletions} {}

std::optional<DeclaredMember> MemberResolver::resolve_lookup(const Lookup& lookup,
                                                             const Ancestry& ancestry) {
  // The search for a method ends at the first of its name and type, even if that is wrongly static.
  const auto ends_search = [&](const DeclaredMember& candidate) {
    const bool is_static = candidate.member->is_static();
    const bool is_superinterface =
        candidate.owner->is_interface() && candidate.owner != ancestry.declaration;
    return has_signature(*candidate.member, lookup) &&
           (lookup.is_field() ? is_static == lookup.is_static()
                              : !(is_superinterface && is_static));
  };
  const auto found = by_signature_.find_member(lookup, ancestry, ends_search);
  return found && found->member->is_static() == lookup.is_static() ? found : std::nullopt;
}

std::optional<DeclaredMember> MemberResolver::find_by_signature(const Lookup& lookup,
                                                                const Ancestry& ancestry) {
  return by_signature_.find_member(lookup, ancestry, [&](const DeclaredMember& candidate) {
    return has_signature(*candidate.member, lookup);
  });
}

std::optional<DeclaredMember> MemberResolver::find_unique_by_name(const Lookup& lookup,
                                                                  const Ancestry& ancestry) {
  const auto find_other_than = [&](const ClassMember* excluded) {
    return by_name_.find_member(lookup, ancestry, [&](const DeclaredMember& candidate) {
      return candidate.member != excluded && candidate.member->name == lookup.name;
    });
  };
  const auto first = find_other_than(nullptr);
  return first && !find_other_than(first->member) ? first : std::nullopt;
}

std::optional<DeclaredMember> MemberResolver::find_by_similar_name(const Lookup& lookup,
                                                                   const Ancestry& ancestry) {
  return by_similar_name_.find_member(lookup, ancestry, [&](const DeclaredMember& candidate) {
    const ClassMember& member = *candidate.member;
    return member.descriptor == lookup.descriptor && member.name != lookup.name &&
           edit_distance(member.name, lookup.name, 1) <= 1;
  });
}

void MemberIndex::add(const ClassDeclaration& type,
                      const std::unordered_set<std::string_view>& names) {
  for (const bool is_field : {true, false}) {
    for (const ClassMember& member : is_field ? type.fields : type.methods) {
      if (names.contains(member.name)) {
        members_[{member.name, member.descriptor, is_field, member.is_static()}].push_back(
            {&type, &member});
      }
    }
  }
}

std::span<const DeclaredMember> MemberIndex::find(const Lookup& lookup) const {
  return find_values(members_,
                     Key{lookup.name, lookup.descriptor, lookup.is_field(), lookup.is_static()});
}

std::vector<std::string_view> list_descriptor_classes(std::string_view descriptor) {
  std::vector<std::string_view> names;
  for (take_until(descriptor, 'L'); descriptor.contains(';'); take_until(descriptor, 'L')) {
    names.push_back(take_until(descriptor, ';'));
  }
  return names;
}

bool is_method_of_object(const Lookup& lookup) {
  constexpr std::string_view methods =
      "clone()Ljava/lang/Object; equals(Ljava/lang/Object;)Z finalize()V "
      "getClass()Ljava/lang/Class; hashCode()I notify()V notifyAll()V toString()Ljava/lang/String; "
      "wait()V wait(J)V wait(JI)V";
  return lookup.kind == Lookup::Kind::method && is_one_of(lookup.name + lookup.descriptor, methods);
}

bool is_runtime_class(std::string_view class_name) {
  return is_platform_class(class_name) ||
         starts_with_any(class_name,
                         "android/ com/android/internal/ com/sun/java/ com/sun/management/ dalvik/ "
                         "javax/microedition/ jdk/ libcore/ org/json/ org/xmlpull/ sun/");
}

}  // namespace jnisym
