#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "jni/lookups/analysis.hpp"
#include "jni/resolve/ancestry.hpp"

namespace jnisym {

struct DeclaredMember {
  const ClassDeclaration* owner;
  const ClassMember* member;
};

using MemberPredicate = std::function<bool(const DeclaredMember&)>;

/// Finds members of a class and its supertypes by hash. A search visits only the depths at which
/// some class has the hash, so its cost grows with neither a class's size nor a hierarchy's depth.
/// Classes are indexed on first use. Not thread-safe.
class InheritedMemberIndex {
public:
  /// Gives the hashes under which a member is indexed, and under which a lookup is searched.
  using HashFunction = std::vector<std::size_t> (*)(std::string_view name,
                                                    std::string_view descriptor);

  explicit InheritedMemberIndex(HashFunction hash_function) : hash_function_{hash_function} {}

  /// The first field or method, as `lookup` asks, that shares a hash with it and satisfies
  /// `is_match`. The order is the class, its superclasses, and its interfaces. A constructor is
  /// searched only in the class.
  [[nodiscard]] std::optional<DeclaredMember> find_member(const Lookup& lookup,
                                                          const Ancestry& ancestry,
                                                          const MemberPredicate& is_match);

private:
  struct Key {
    std::size_t hash;
    bool is_field;
    std::size_t depth;
    const ClassDeclaration* owner;

    friend auto operator<=>(const Key&, const Key&) = default;
  };

  /// Returns false if `type` is null, or was already added at this depth.
  bool add_class(const ClassDeclaration* type, std::size_t depth);
  [[nodiscard]] std::optional<DeclaredMember> find_declared(const Key& key,
                                                            const MemberPredicate& is_match) const;
  [[nodiscard]] std::optional<DeclaredMember> find_inherited(Key key, const Ancestry& ancestry,
                                                             const MemberPredicate& is_match);

  HashFunction hash_function_;
  std::set<std::pair<const ClassDeclaration*, std::size_t>> indexed_classes_;
  std::multimap<Key, const ClassMember*> members_;
};

}  // namespace jnisym
