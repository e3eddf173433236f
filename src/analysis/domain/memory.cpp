#include "analysis/domain/memory.hpp"

#include <algorithm>

namespace jnisym::machine {
namespace {

bool is_within_max_offset(Value address) {
  return address.get_signed_offset() > -Memory::max_offset &&
         address.get_signed_offset() < Memory::max_offset;
}

template <typename Cells>
auto find_first_ending_after(Cells& cells, std::int64_t offset) {
  return std::ranges::upper_bound(cells, offset, {}, &Cell::end);
}

/// The bytes of a cell from `start` up to `end`. Only a number can be sliced.
Cell slice_cell(const Cell& cell, std::int64_t start, std::int64_t end) {
  const auto size = static_cast<std::uint32_t>(end - start);
  Value part;
  if (cell.value.is_number()) {
    part = cell.value;
    part.offset = low_bytes(part.offset >> (8 * static_cast<unsigned>(start - cell.offset)), size);
  }
  return {start, size, part};
}

bool are_equal_cells(const Cell& a, const Cell& b) {
  return a.offset == b.offset && a.size == b.size && a.value == b.value &&
         a.value.is_partitioned == b.value.is_partitioned;
}

/// Where the two have cells of different shapes, the bytes become unknown. A cell that only one has
/// is dropped, since the other may have anything there. But one that says that the bytes are
/// unknown is kept, as it may hide what the file has.
std::vector<Cell> join_cells(std::span<const Cell> left, std::span<const Cell> right,
                             const std::function<Value(Value, Value)>& join_values) {
  const auto [left_rest, right_rest] = std::ranges::mismatch(left, right, are_equal_cells);
  std::vector<Cell> joined;
  joined.reserve(left.size());
  joined.assign(left.begin(), left_rest);
  left = {left_rest, left.end()};
  right = {right_rest, right.end()};
  const auto add = [&](const Cell& cell) {
    if (joined.empty() || joined.back().end() <= cell.offset) {
      joined.push_back(cell);
    }
  };
  while (!left.empty() || !right.empty()) {
    const bool is_left_first =
        right.empty() || (!left.empty() && left.front().offset <= right.front().offset);
    std::span<const Cell>& first = is_left_first ? left : right;
    const std::span<const Cell> second = is_left_first ? right : left;
    const Cell& cell = first.front();
    if (second.empty() || second.front().offset >= cell.end()) {
      if (cell.value.is_unknown()) {
        add(cell);
      }
    } else if (are_equal_cells(cell, second.front())) {
      add(cell);
    } else if (second.front().offset == cell.offset && second.front().size == cell.size) {
      add({cell.offset, cell.size, join_values(left.front().value, right.front().value)});
    } else {
      add({cell.offset, cell.size, {}});
    }
    first = first.subspan(1);
  }
  return joined;
}

}  // namespace

const Memory::Region* Memory::find(Base base) const {
  const auto region = std::ranges::lower_bound(regions_, base, {}, &Region::base);
  return region != regions_.end() && region->base == base ? &*region : nullptr;
}

Memory::Cells& Memory::get_mutable_cells(Base base) {
  auto region = std::ranges::lower_bound(regions_, base, {}, &Region::base);
  if (region == regions_.end() || region->base != base) {
    region = regions_.insert(region, {base, std::make_shared<Cells>()});
  } else if (region->cells.use_count() > 1) {
    region->cells = std::make_shared<Cells>(*region->cells);
  }
  return *region->cells;
}

std::span<const Cell> Memory::get_cells_from(Value address) const {
  const Region* const region = find(address.base);
  if (region == nullptr || !is_within_max_offset(address)) {
    return {};
  }
  const Cells& cells = *region->cells;
  return {find_first_ending_after(cells, address.get_signed_offset()), cells.end()};
}

std::optional<Value> Memory::load(Value address, std::uint32_t size) const {
  const std::span<const Cell> cells = get_cells_from(address);
  const std::int64_t start = address.get_signed_offset();
  if (cells.empty() || cells.front().offset >= start + size) {
    return std::nullopt;
  }
  if (cells.front().offset == start && cells.front().size == size) {
    return cells.front().value;
  }
  if (size > 8) {
    return Value{};
  }
  // A number may be put together from several cells.
  Value whole = Value::number(0);
  std::int64_t next = start;
  for (const Cell& cell : cells) {
    if (cell.offset > next || !cell.value.is_number()) {
      break;
    }
    const Cell part = slice_cell(cell, next, std::min(cell.end(), start + size));
    whole.offset |= part.value.offset << (8 * static_cast<unsigned>(next - start));
    whole.is_partitioned |= part.value.is_partitioned;
    next = part.end();
    if (next == start + size) {
      return whole;
    }
  }
  return Value{};
}

void Memory::store(Value address, std::uint32_t size, Value value) {
  if (size == 0 || !is_within_max_offset(address)) {
    return;
  }
  const Cell stored{address.get_signed_offset(), size, size <= 8 ? value : Value{}};
  Cells& cells = get_mutable_cells(address.base);
  auto first = find_first_ending_after(cells, stored.offset);
  const auto last = std::ranges::lower_bound(first, cells.end(), stored.end(), {}, &Cell::offset);
  if (first == last) {
    cells.insert(first, stored);
    return;
  }
  const Cell lowest = *first;
  const Cell highest = *(last - 1);
  *first = stored;
  first = cells.erase(first + 1, last) - 1;
  if (highest.end() > stored.end()) {
    first = cells.insert(first + 1, slice_cell(highest, stored.end(), highest.end())) - 1;
  }
  if (lowest.offset < stored.offset) {
    cells.insert(first, slice_cell(lowest, lowest.offset, stored.offset));
  }
}

void Memory::drop_below(Value address) {
  const Region* const region = find(address.base);
  if (region != nullptr && !region->cells->empty() &&
      region->cells->front().offset < address.get_signed_offset()) {
    Cells& cells = get_mutable_cells(address.base);
    cells.erase(cells.begin(),
                std::ranges::lower_bound(cells, address.get_signed_offset(), {}, &Cell::offset));
  }
}

void Memory::drop(Base base) {
  std::erase_if(regions_, [&](const Region& region) { return region.base == base; });
}

void Memory::for_each_pair(const Memory& other, Base base,
                           const std::function<void(const Cell&, const Cell&)>& visit) const {
  const Region* const left = find(base);
  const Region* const right = other.find(base);
  if (left == nullptr || right == nullptr || left->cells == right->cells) {
    return;
  }
  auto counterpart = right->cells->begin();
  for (const Cell& cell : *left->cells) {
    counterpart = std::find_if(counterpart, right->cells->end(),
                               [&](const Cell& element) { return element.offset >= cell.offset; });
    if (counterpart != right->cells->end() && counterpart->offset == cell.offset &&
        counterpart->size == cell.size) {
      visit(cell, *counterpart);
    }
  }
}

void Memory::for_each_value(const std::function<void(Value)>& visit) const {
  for (const Region& region : regions_) {
    for (const Cell& cell : *region.cells) {
      visit(cell.value);
    }
  }
}

void Memory::replace_values(const std::function<std::optional<Value>(Value)>& change) {
  for (const Region& region : regions_) {
    for (std::size_t index = 0; index < region.cells->size(); ++index) {
      if (const auto changed = change((*region.cells)[index].value)) {
        get_mutable_cells(region.base)[index].value = *changed;
      }
    }
  }
}

bool Memory::join(const Memory& other, const std::function<Value(Value, Value)>& join_values,
                  const std::function<bool(Base)>& is_allocation) {
  bool changed = false;
  // An allocation that only one has was made or freed on one path only, and keeps its content from
  // that path.
  for (const Region& right : other.regions_) {
    if (find(right.base) == nullptr) {
      regions_.insert(
          std::ranges::lower_bound(regions_, right.base, {}, &Region::base),
          is_allocation(right.base) ? right : Region{right.base, std::make_shared<Cells>()});
    }
  }
  const Cells none;
  for (Region& left : regions_) {
    const Region* const right = other.find(left.base);
    if (right == nullptr ? is_allocation(left.base) : right->cells == left.cells) {
      continue;
    }
    Cells joined = join_cells(*left.cells, right == nullptr ? none : *right->cells, join_values);
    if (!std::ranges::equal(joined, *left.cells, are_equal_cells)) {
      left.cells = std::make_shared<Cells>(std::move(joined));
      changed = true;
    }
  }
  std::erase_if(regions_, [](const Region& region) { return region.cells->empty(); });
  return changed;
}

std::size_t Memory::size() const {
  std::size_t count = regions_.size();
  for (const Region& region : regions_) {
    count += region.cells->size();
  }
  return count;
}

}  // namespace jnisym::machine
