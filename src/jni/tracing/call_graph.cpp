#include "jni/tracing/call_graph.hpp"

#include <algorithm>

namespace jnisym::machine {

CallGraph::CallGraph(const Image& image, const XrefIndex& xrefs,
                     std::span<const EntryPoint> entry_points,
                     std::vector<std::uint64_t> global_functions)
    : xrefs_{&xrefs}, entry_points_{entry_points}, global_functions_{std::move(global_functions)} {
  for (const Pointer& pointer : image.pointers) {
    if (!pointer.is_import && image.code.contains(pointer.target)) {
      pointer_targets_.push_back(pointer.target);
    }
  }
  std::ranges::sort(pointer_targets_);
  std::ranges::sort(global_functions_);
}

/// A function that takes another's address counts as its caller, since it installs the callback.
CallingFunction CallGraph::describe_function(std::uint64_t function) const {
  constexpr std::size_t max_function_count = 256;
  CallingFunction result{function};
  FunctionSet visited{function};
  std::vector<std::uint64_t> stack{function};
  while (!stack.empty() && visited.size() <= max_function_count) {
    const std::uint64_t next = stack.back();
    stack.pop_back();
    const auto entries = std::ranges::equal_range(entry_points_, next, {}, &EntryPoint::address);
    for (const EntryPoint& entry : entries) {
      result.entry_points.push_back(entry.name);
    }
    const std::span<const Xref> uses = xrefs_->find(next);
    result.has_other_callers |=
        entries.empty() && (uses.empty() || std::ranges::binary_search(global_functions_, next) ||
                            std::ranges::binary_search(pointer_targets_, next));
    for (const Xref& use : uses.first(std::min(uses.size(), max_function_count + 1))) {
      if (visited.insert(use.function).second) {
        stack.push_back(use.function);
      }
    }
  }
  result.has_other_callers |= !stack.empty();
  result.is_unused = result.entry_points.empty() && xrefs_->find(function).empty() &&
                     !std::ranges::binary_search(pointer_targets_, function);
  std::ranges::sort(result.entry_points);
  return result;
}

}  // namespace jnisym::machine
