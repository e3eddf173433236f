#include "jni/resolve/inherited_member_index.hpp"

#include <limits>

namespace jnisym {

bool InheritedMemberIndex::add_class(const ClassDeclaration* type, std::size_t depth) {
  if (type == nullptr || !indexed_classes_.emplace(type, depth).second) {
    return false;
  }
  for (const bool is_field : {true, false}) {
    for (const ClassMember& member : is_field ? type->fields : type->methods) {
      for (const std::size_t hash : hash_function_(member.name, member.descriptor)) {
        members_.emplace(Key{hash, is_field, depth, type}, &member);
      }
    }
  }
  return true;
}

std::optional<DeclaredMember> InheritedMemberIndex::find_declared(
    const Key& key, const MemberPredicate& is_match) const {
  for (auto [entry, end] = members_.equal_range(key); entry != end; ++entry) {
    if (const DeclaredMember found{key.owner, entry->second}; is_match(found)) {
      return found;
    }
  }
  return std::nullopt;
}

std::optional<DeclaredMember> InheritedMemberIndex::find_inherited(
    Key key, const Ancestry& ancestry, const MemberPredicate& is_match) {
  while (true) {
    // The preceding entry has the next smaller depth at which some class has the hash.
    auto entry = members_.lower_bound({key.hash, key.is_field, key.depth, nullptr});
    if (entry == members_.begin() || (--entry)->first.hash != key.hash ||
        entry->first.is_field != key.is_field) {
      break;
    }
    key.depth = entry->first.depth;
    key.owner = ancestry.get_superclass_at(key.depth).declaration;
    if (const auto found = find_declared(key, is_match)) {
      return found;
    }
  }
  key.depth = std::numeric_limits<std::size_t>::max();  // No superclass has this depth.
  for (const Superinterface& superinterface : *ancestry.interfaces) {
    key.owner = superinterface.declaration;
    add_class(key.owner, key.depth);
    if (const auto found = find_declared(key, is_match)) {
      return found;
    }
  }
  return std::nullopt;
}

std::optional<DeclaredMember> InheritedMemberIndex::find_member(const Lookup& lookup,
                                                                const Ancestry& ancestry,
                                                                const MemberPredicate& is_match) {
  const Ancestry* next = &ancestry;
  while (next != nullptr && add_class(next->declaration, next->depth)) {
    next = next->superclass;
  }
  for (const std::size_t hash : hash_function_(lookup.name, lookup.descriptor)) {
    const Key key{hash, lookup.is_field(), ancestry.depth, ancestry.declaration};
    auto found = find_declared(key, is_match);
    if (!found && !lookup.name.starts_with('<')) {
      found = find_inherited(key, ancestry, is_match);
    }
    if (found) {
      return found;
    }
  }
  return std::nullopt;
}

}  // namespace jnisym
