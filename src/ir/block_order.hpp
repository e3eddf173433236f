#pragma once

#include <cstddef>
#include <vector>

namespace jnisym::machine {

struct OrderedBlock {
  std::size_t block;
  /// If it heads a loop, the position after the loop's last block. Otherwise 0.
  std::size_t loop_end = 0;
};

/// Orders blocks so that each loop is contiguous, with its head first, and every other edge goes
/// forwards. This is Bourdoncle's weak topological order. For the edges
///
///   0 -> 3,  3 -> 1,  3 -> 2,  1 -> 3      it gives      0 (3 1) 2.
///
/// Block 0 is the entry. Blocks that it does not reach come first. Deeply nested loops are not
/// marked, which keeps the work linear.
[[nodiscard]] std::vector<OrderedBlock> order_blocks(
    const std::vector<std::vector<std::size_t>>& successors);

}  // namespace jnisym::machine
