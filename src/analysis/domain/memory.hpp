#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "analysis/domain/value.hpp"

namespace jnisym::machine {

/// Some bytes that were written together. Only an unknown value has more than 8.
struct Cell {
  std::int64_t offset;
  std::uint32_t size;
  Value value;

  [[nodiscard]] std::int64_t end() const { return offset + size; }
};

/// The abstract store, by the base of each address. Different bases are assumed not to alias.
/// A copy is cheap, since it shares the cells of each base until one of them is written.
class Memory {
public:
  /// Offsets further than this from their base are not kept, so that sums of them cannot overflow.
  static constexpr std::int64_t max_offset = std::int64_t{1} << 56U;

  /// Empty if none of the bytes was written. All addresses here must be exact.
  [[nodiscard]] std::optional<Value> load(Value address, std::uint32_t size) const;
  void store(Value address, std::uint32_t size, Value value);

  /// Ascending, from the one that holds `address` or else the next. Valid until a change.
  [[nodiscard]] std::span<const Cell> get_cells_from(Value address) const;
  /// Drops the cells of its base that start before `address`.
  void drop_below(Value address);
  void drop(Base base);

  /// Calls `visit` with each pair of values that fill the same cell of `base` here and in `other`.
  void for_each_pair(const Memory& other, Base base,
                     const std::function<void(const Cell&, const Cell&)>& visit) const;
  void for_each_value(const std::function<void(Value)>& visit) const;
  /// Replaces each value for which `change` gives one.
  void replace_values(const std::function<std::optional<Value>(Value)>& change);

  /// Applies `join_values` to the cells that both have. Returns whether anything changed.
  bool join(const Memory& other, const std::function<Value(Value, Value)>& join_values,
            const std::function<bool(Base)>& is_allocation);

  /// A measure of what a copy or a join costs.
  [[nodiscard]] std::size_t size() const;

private:
  using Cells = std::vector<Cell>;
  struct Region {
    Base base;
    std::shared_ptr<Cells> cells;
  };

  [[nodiscard]] const Region* find(Base base) const;
  [[nodiscard]] Cells& get_mutable_cells(Base base);

  std::vector<Region> regions_;  ///< Ascending by base.
};

}  // namespace jnisym::machine
