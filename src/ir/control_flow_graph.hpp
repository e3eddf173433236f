#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ir/lifter.hpp"
#include "ir/program.hpp"

namespace jnisym::machine {

/// A basic block. Only its last operation may satisfy `ends_block`.
struct Block {
  std::size_t first_operation = 0;
  std::size_t end_operation = 0;
  /// If it heads a loop, the index after the loop's last block. Otherwise 0.
  std::size_t loop_end = 0;
  /// It has no known predecessor, so it is a case of a jump table, or an exception handler.
  bool is_unreferenced = false;
};

/// The lifted code of one function.
struct ControlFlowGraph {
  AddressRange range;
  /// By address. The last is a jump to whatever follows the range.
  std::vector<Operation> operations;
  /// In the order of `order_blocks`.
  std::vector<Block> blocks;
  /// For each operation, the index of its block.
  std::vector<std::uint32_t> block_indexes;
  bool is_truncated = false;  ///< It is larger than `max_function_size`.

  static constexpr std::uint64_t max_function_size = std::uint64_t{512} * 1024;

  /// The index of the first operation at or after `address`. Empty if that is outside.
  [[nodiscard]] std::optional<std::size_t> find_operation(std::uint64_t address) const;
  /// Whether it runs from its start to a return or a tail call without any branch.
  [[nodiscard]] bool is_straight_line() const;
  /// Whether the block ends in what may be a jump through a table.
  [[nodiscard]] bool ends_in_switch(const Block& block) const;
};

/// From a known function start this lifts everything up to the next. From any other address it
/// stops after the last branch target. It always stops at an invalid instruction.
[[nodiscard]] ControlFlowGraph build_control_flow_graph(const Program& program, Lifter& lifter,
                                                        std::uint64_t start);

}  // namespace jnisym::machine
