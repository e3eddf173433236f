#pragma once

#include "check/baseline/matching.hpp"

namespace jnisym {

/// What one run can conclude about a suppression, given that several modules may share a baseline.
enum class Staleness : std::uint8_t {
  not_stale,       ///< It is used, or its subject is outside this run.
  possibly_stale,  ///< It is unused, but another module could have its subject.
  stale,           ///< This run checked its subject, and had no such diagnostic.
};

/// One element for each of `suppressions`. `is_used` is the result of `apply_suppressions`.
[[nodiscard]] std::vector<Staleness> classify_suppressions(
    std::span<const Suppression> suppressions, const std::vector<bool>& is_used,
    const TargetAliases& targets, const CheckContext& context);

}  // namespace jnisym
