#pragma once

#include <span>
#include <vector>

#include "ir/xrefs.hpp"
#include "jni/model/call_site.hpp"

namespace jnisym::machine {

/// Finds how a function can be reached. Borrows the xrefs and the entry points.
class CallGraph {
public:
  /// `entry_points` are sorted by address. Other libraries may call `global_functions`.
  CallGraph(const Image& image, const XrefIndex& xrefs, std::span<const EntryPoint> entry_points,
            std::vector<std::uint64_t> global_functions);

  /// Leaves `CallingFunction::symbol` empty.
  [[nodiscard]] CallingFunction describe_function(std::uint64_t function) const;

private:
  const XrefIndex* xrefs_;
  std::span<const EntryPoint> entry_points_;
  std::vector<std::uint64_t> global_functions_;  ///< Sorted.
  std::vector<std::uint64_t> pointer_targets_;   ///< Of the pointers in data. Sorted.
};

}  // namespace jnisym::machine
