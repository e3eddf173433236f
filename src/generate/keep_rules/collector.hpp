#pragma once

#include <set>
#include <span>
#include <string>

#include "generate/keep_rules/kept.hpp"
#include "generate/keep_rules/native_class_index.hpp"
#include "jni/resolve/members.hpp"
#include "jni/tables.hpp"

namespace jnisym {

/// Gathers what libraries need of the classes. It errs on the side of keeping: besides what the
/// code is seen to look up, it keeps each member of a class near the library whose name and
/// descriptor the library holds as strings. Borrows its arguments.
class KeepCollector {
public:
  /// `analyses` are those of all the libraries that will be added.
  KeepCollector(const Inputs& inputs, const ClassIndex& classes,
                std::span<const LookupAnalysis* const> analyses);

  /// Returns what no kept member accounts for: lookups as "name descriptor", and bare descriptors.
  std::set<std::string> add_library(const LookupAnalysis& analysis, const StringPool& texts,
                                    std::span<const EntrySequence> tables);

  /// The members that the libraries look up in a class that lacks them, as "a/B.name descriptor".
  [[nodiscard]] const std::set<std::string>& undeclared() const { return undeclared_; }

  /// With the natives of all the classes.
  [[nodiscard]] KeptClasses finish() &&;

private:
  using Names = std::set<std::string>;

  /// False if it is not known which class has the member.
  bool add_member_lookup(const Lookup& lookup, const ClassConstraint& owner,
                         const StringPool& texts, Names& near);
  void add_class_use(const Lookup& lookup, const std::string& name);
  void add_registrations(const LookupAnalysis& analysis, std::span<const EntrySequence> tables,
                         const NativeClassIndex::Strings& strings);
  /// Keeps the members of the `near` classes and their supertypes that `texts` has as strings, and
  /// adds their descriptors to `descriptors`. Skips the classes of `native_classes_`.
  void add_near_members(const Names& near, const StringPool& texts, Names& descriptors);
  void add_held_members(const ClassDeclaration& type, const StringPool& texts, Names& descriptors);
  void add_string_constructor(const std::string& class_name, KeptClass& kept);

  const ClassIndex* classes_;
  MemberResolver resolver_;
  std::vector<const JavaClass*> with_natives_;
  NativeClassIndex native_classes_;
  /// For each native that no table has named yet, the classes that declare it.
  std::map<KeptMember, std::vector<const JavaClass*>> unregistered_natives_;
  MemberIndex candidates_;  ///< For the lookups whose exact class is not known.
  KeptClasses kept_;
  Names undeclared_;
};

}  // namespace jnisym
