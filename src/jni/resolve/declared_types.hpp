#pragma once

#include "inputs/class_index.hpp"
#include "jni/lookups/analysis.hpp"

namespace jnisym {

/// Turns the class of a native's argument into the type that the native declares for it, or into an
/// unknown class. So does a bound of java/lang/Object, which says nothing. Goes up by
/// `superclass_count`, so the result has none.
[[nodiscard]] ClassConstraint resolve_declared_class(const Lookup& lookup,
                                                     const LookupAnalysis& analysis,
                                                     const ClassIndex& classes);

}  // namespace jnisym
