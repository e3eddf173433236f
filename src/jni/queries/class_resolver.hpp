#pragma once

#include <map>
#include <set>
#include <span>

#include "jni/model/call_site.hpp"

namespace jnisym {

/// Determines which class a jclass value is. For example:
///
///   JNI_OnLoad:     g = NewGlobalRef(FindClass("a/B"))
///   another root:   GetFieldID(g, ...)                    Load{CallResult{FindClass, "a/B"}}
///
/// A location that is assigned two different classes has an unknown one.
class ClassResolver {
public:
  /// Borrows `analysis`. With `registrations`, the parameters of registered natives are known too.
  explicit ClassResolver(const JniAnalysis& analysis,
                         std::span<const RegisterNativesCall> registrations = {});

  [[nodiscard]] ClassConstraint resolve_class(JniValueId type, unsigned depth = 0) const;

private:
  /// The result of `resolve` for each value that `id` may be, if they are all equal.
  template <typename Resolve>
  [[nodiscard]] ClassConstraint resolve_all(JniValueId id, unsigned depth,
                                            const Resolve& resolve) const;
  /// With `dimensions`, `object` is an array, and the class is that of its elements.
  [[nodiscard]] ClassConstraint resolve_object_class(JniValueId object, unsigned dimensions,
                                                     unsigned depth) const;
  /// Unknown unless `id` is a parameter of exactly one native.
  [[nodiscard]] ClassConstraint resolve_parameter(JniValueId id) const;

  const JniAnalysis* analysis_;
  mutable unsigned visit_count_ = 0;                            ///< For the current class.
  std::map<std::uint64_t, std::set<ClassConstraint>> natives_;  ///< By address, without `position`.
};

}  // namespace jnisym
