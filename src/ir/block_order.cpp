#include "ir/block_order.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace jnisym::machine {
namespace {

using Blocks = std::vector<std::size_t>;

constexpr unsigned max_loop_depth = 8;

/// A loop is a strongly connected component. Its first block is taken as its head, and the rest is
/// split into components again.
class WeakTopologicalSorter {
public:
  explicit WeakTopologicalSorter(const std::vector<Blocks>& successors)
      : successors_{successors}, preorder_(successors.size(), done), low_link_(successors.size()) {}

  void append(const Blocks& blocks, unsigned depth, std::vector<OrderedBlock>& order) {
    for (const Blocks& component : find_components(blocks)) {
      const std::size_t head = component.front();
      const std::size_t position = order.size();
      order.push_back({head});
      if (component.size() == 1 && !std::ranges::contains(successors_[head], head)) {
        continue;
      }
      const Blocks body(component.begin() + 1, component.end());
      if (depth < max_loop_depth) {
        append(body, depth + 1, order);
      } else {
        for (const std::size_t block : body) {
          order.push_back({block});
        }
      }
      order[position].loop_end = order.size();
    }
  }

private:
  static constexpr std::size_t unvisited = 0;
  static constexpr std::size_t done = std::numeric_limits<std::size_t>::max();

  /// Tarjan's algorithm, among `blocks` alone. A component comes before those that it leads to.
  std::vector<Blocks> find_components(const Blocks& blocks) {
    for (const std::size_t block : blocks) {
      preorder_[block] = unvisited;
    }
    std::vector<Blocks> components;
    for (const std::size_t block : blocks) {
      if (preorder_[block] == unvisited) {
        visit_from(block, components);
      }
    }
    std::ranges::reverse(components);
    return components;
  }

  /// With a stack of its own, since a function may have a path of a hundred thousand blocks.
  void visit_from(std::size_t start, std::vector<Blocks>& components) {
    struct Visit {
      std::size_t block;
      std::size_t stack_index;
      std::size_t edge_index = 0;
    };
    std::vector<Visit> path;
    Blocks component_stack;
    const auto enter = [&](std::size_t block) {
      preorder_[block] = low_link_[block] = ++visit_count_;
      path.push_back({block, component_stack.size()});
      component_stack.push_back(block);
    };
    enter(start);
    while (!path.empty()) {
      Visit& visit = path.back();
      const std::size_t block = visit.block;
      if (visit.edge_index < successors_[block].size()) {
        const std::size_t next = successors_[block][visit.edge_index++];
        if (preorder_[next] == unvisited) {
          enter(next);
        } else {
          low_link_[block] = std::min(low_link_[block], preorder_[next]);
        }
        continue;
      }
      if (low_link_[block] == preorder_[block]) {
        components.emplace_back(
            component_stack.begin() + static_cast<std::ptrdiff_t>(visit.stack_index),
            component_stack.end());
        component_stack.resize(visit.stack_index);
        for (const std::size_t member : components.back()) {
          preorder_[member] = done;
        }
      }
      path.pop_back();
      if (!path.empty()) {
        low_link_[path.back().block] = std::min(low_link_[path.back().block], low_link_[block]);
      }
    }
  }

  const std::vector<Blocks>& successors_;
  std::vector<std::size_t> preorder_;  ///< In the order of visits.
  std::vector<std::size_t> low_link_;  ///< The lowest number of an open block that it reaches.
  std::size_t visit_count_ = 0;
};

}  // namespace

std::vector<OrderedBlock> order_blocks(const std::vector<Blocks>& successors) {
  Blocks all(successors.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<OrderedBlock> order;
  WeakTopologicalSorter{successors}.append(all, 0, order);
  return order;
}

}  // namespace jnisym::machine
