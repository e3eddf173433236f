#include "ir/control_flow_graph.hpp"

#include <algorithm>

#include "ir/block_order.hpp"

namespace jnisym::machine {
namespace {

std::optional<std::uint64_t> get_direct_target(const Operation& operation) {
  if (operation.opcode == Opcode::branch) {
    return operation.target;
  }
  const bool is_direct =
      operation.opcode == Opcode::jump && operation.a.kind == Operand::Kind::address;
  return is_direct ? std::optional{operation.a.value} : std::nullopt;
}

bool falls_through(const Operation& operation) {
  return !operation.ends_block() || operation.opcode == Opcode::branch;
}

ControlFlowGraph lift_operations(const Program& program, Lifter& lifter, std::uint64_t start) {
  const AddressRange enclosing = program.find_function(start);
  const std::uint64_t size = enclosing.size == 0 ? 0 : enclosing.size - (start - enclosing.start);
  const std::string_view code =
      program.read_bytes(start).substr(0, std::min(size, ControlFlowGraph::max_function_size));
  ControlFlowGraph function;
  std::vector<Operation>& operations = function.operations;
  operations.reserve(enclosing.start == start ? code.size() / 2 : 0);
  std::size_t index = 0;
  std::size_t max_target = enclosing.start == start ? code.size() : 0;
  while (index < code.size() &&
         (index <= max_target || operations.empty() || falls_through(operations.back()))) {
    const std::size_t length = lifter.lift(code.substr(index), start + index, operations);
    if (length == 0) {
      break;  // Data follows, or an instruction whose length is not known.
    }
    index += length;
    const auto target = operations.empty() ? std::nullopt : get_direct_target(operations.back());
    if (target && *target - start < code.size()) {
      max_target = std::max(max_target, static_cast<std::size_t>(*target - start));
    }
  }
  function.range = {start, index};
  function.is_truncated = index >= ControlFlowGraph::max_function_size;
  // Padding and calls that never return lead here too, so only a fragment of a function continues.
  const bool continues = index == code.size() && !operations.empty() &&
                         falls_through(operations.back()) &&
                         operations.back().opcode != Opcode::call && !function.is_truncated;
  operations.push_back({.opcode = continues ? Opcode::jump : Opcode::stop,
                        .a = Operand::address(start + index),
                        .address = start + index});
  return function;
}

std::optional<std::size_t> find_target_operation(const ControlFlowGraph& function,
                                                 const Operation& operation) {
  const auto target = get_direct_target(operation);
  return target ? function.find_operation(*target) : std::nullopt;
}

/// In the order of their addresses.
std::vector<Block> split_into_blocks(const ControlFlowGraph& function) {
  std::vector<bool> starts_block(function.operations.size() + 1);
  for (std::size_t index = 0; index < function.operations.size(); ++index) {
    if (function.operations[index].ends_block()) {
      starts_block[index + 1] = true;
    }
    if (const auto target = find_target_operation(function, function.operations[index])) {
      starts_block[*target] = true;
    }
  }
  std::vector<Block> blocks;
  for (std::size_t first = 0, index = 1; index < starts_block.size(); ++index) {
    if (starts_block[index]) {
      blocks.push_back({first, index});
      first = index;
    }
  }
  return blocks;
}

void set_blocks(ControlFlowGraph& function, std::vector<Block> blocks) {
  function.blocks = std::move(blocks);
  function.block_indexes.resize(function.operations.size());
  for (std::uint32_t index = 0; index < function.blocks.size(); ++index) {
    const Block& block = function.blocks[index];
    for (std::size_t operation = block.first_operation; operation < block.end_operation;
         ++operation) {
      function.block_indexes[operation] = index;
    }
  }
}

/// Also sets `is_unreferenced`. An indirect jump that may be a switch is assumed to lead to the
/// unreferenced blocks that follow it, up to the next such jump, so that its cases are ordered
/// after it.
std::vector<std::vector<std::size_t>> find_successors(ControlFlowGraph& function) {
  std::vector<Block>& blocks = function.blocks;
  std::vector<std::vector<std::size_t>> successors(blocks.size());
  std::vector<bool> is_reached(blocks.size());
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    const Operation& last = function.operations[blocks[index].end_operation - 1];
    if (falls_through(last)) {
      successors[index].push_back(index + 1);
    }
    if (const auto target = find_target_operation(function, last)) {
      successors[index].push_back(function.block_indexes[*target]);
    }
    for (const std::size_t next : successors[index]) {
      is_reached[next] = true;
    }
  }
  std::optional<std::size_t> last_switch;
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    blocks[index].is_unreferenced = index > 0 && !is_reached[index];
    if (blocks[index].is_unreferenced && last_switch) {
      successors[*last_switch].push_back(index);
    }
    if (function.ends_in_switch(blocks[index])) {
      last_switch = index;
    }
  }
  return successors;
}

}  // namespace

std::optional<std::size_t> ControlFlowGraph::find_operation(std::uint64_t address) const {
  if (!range.contains(address)) {
    return std::nullopt;
  }
  return std::ranges::lower_bound(operations, address, {}, &Operation::address) -
         operations.begin();
}

bool ControlFlowGraph::is_straight_line() const {
  const Operation& last = operations[blocks[block_indexes[0]].end_operation - 1];
  return !falls_through(last) && !find_target_operation(*this, last);
}

bool ControlFlowGraph::ends_in_switch(const Block& block) const {
  const Operation& last = operations[block.end_operation - 1];
  // A table of distances needs a sum of two registers, which a tail call through a pointer does
  // not.
  return last.opcode == Opcode::jump && last.a.kind == Operand::Kind::register_plus &&
         std::any_of(&operations[block.first_operation], &last, [](const Operation& element) {
           return element.opcode == Opcode::add && element.b.kind != Operand::Kind::number;
         });
}

ControlFlowGraph build_control_flow_graph(const Program& program, Lifter& lifter,
                                          std::uint64_t start) {
  ControlFlowGraph function = lift_operations(program, lifter, start);
  set_blocks(function, split_into_blocks(function));
  std::vector<Block> ordered;
  for (const OrderedBlock& element : order_blocks(find_successors(function))) {
    ordered.push_back(function.blocks[element.block]);
    ordered.back().loop_end = element.loop_end;
  }
  set_blocks(function, std::move(ordered));
  return function;
}

}  // namespace jnisym::machine
