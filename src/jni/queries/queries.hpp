#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <vector>

#include "jni/model/call_site.hpp"

namespace jnisym {

/// Sorted, without duplicates, as are the results of the other queries.
[[nodiscard]] std::vector<RegisterNativesCall> collect_registrations(const JniAnalysis& analysis);

[[nodiscard]] std::vector<Lookup> collect_lookups(
    const JniAnalysis& analysis, std::span<const RegisterNativesCall> registrations = {});

/// The descriptors of the member lookups whose name is unknown.
[[nodiscard]] std::vector<std::string> collect_unnamed_descriptors(const JniAnalysis& analysis);

/// The names and descriptors that are built at run time.
[[nodiscard]] std::vector<std::string> collect_computed_strings(const JniAnalysis& analysis);

/// The contexts in which the instruction at an address gave a result.
template <typename Result>
using ContextsByResult =
    std::map<std::pair<std::uint64_t, Result>, std::vector<const JniCallSite*>>;

/// A call is usually seen from its own function and from callers. This attributes each result to
/// the innermost roots that give it, by setting its `function`.
template <typename Result>
std::vector<Result> attribute_to_roots(const ContextsByResult<Result>& contexts,
                                       const JniAnalysis& analysis) {
  std::set<Result> results;
  for (const auto& [key, calls] : contexts) {
    std::set<std::uint64_t> roots;
    for (const JniCallSite* const call : calls) {
      roots.insert(call->get_root());
    }
    for (const JniCallSite* const call : calls) {
      if (std::ranges::none_of(std::span{call->call_stack}.subspan(1),
                               [&](std::uint64_t inner) { return roots.contains(inner); })) {
        Result result = key.second;
        result.function =
            static_cast<std::size_t>(std::ranges::lower_bound(analysis.roots, call->get_root(), {},
                                                              &CallingFunction::address) -
                                     analysis.roots.begin());
        results.insert(std::move(result));
      }
    }
  }
  return {results.begin(), results.end()};
}

}  // namespace jnisym
