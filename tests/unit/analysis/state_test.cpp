#include "analysis/domain/state.hpp"

#include <array>

#include "../testing.hpp"
#include "ir/block_order.hpp"

namespace jnisym::machine {
namespace {

TEST_CASE("a load returns the stored bytes, or unknown", "[analysis]") {
  std::mt19937 random{7};
  const Value base = SymbolTable{}.make({Origin::Kind::stack});
  Memory memory;
  std::array<std::optional<std::uint8_t>, 48> bytes{};
  for (int iteration = 0; iteration < 4000; ++iteration) {
    const std::uint32_t size = 1U << (random() % 4);
    const std::size_t offset = random() % (bytes.size() - size);
    if (random() % 2 == 0) {
      const bool is_known = random() % 8 != 0;
      const std::uint64_t bits = low_bytes(std::uint64_t{random()} << 32U | random(), size);
      memory.store(base.plus(offset), size, is_known ? Value::number(bits) : Value{});
      for (std::size_t byte = 0; byte < size; ++byte) {
        bytes.at(offset + byte) =
            is_known ? std::optional{static_cast<std::uint8_t>(bits >> (8 * byte))} : std::nullopt;
      }
      continue;
    }
    Value expected = Value::number(0);
    for (std::size_t byte = 0; byte < size; ++byte) {
      const auto stored = bytes.at(offset + byte);
      expected = stored ? expected.plus(std::uint64_t{*stored} << (8 * byte)) : Value{};
    }
    REQUIRE(memory.load(base.plus(offset), size).value_or(Value{}) == expected);
  }
}

TEST_CASE("a join keeps the values that are equal on both paths", "[analysis]") {
  SymbolTable symbols;
  const Value type = symbols.make({Origin::Kind::result});
  const auto join_values = [&](Value a, Value b) {
    State first;
    State second;
    first.set(Register{}, a);
    second.set(Register{}, b);
    first.join(second, symbols);
    return first.get(Register{});
  };
  CHECK(join_values(Value::number(3), Value::number(3)) == Value::number(3));
  CHECK(join_values(Value::number(3), Value::number(4)).is_unknown());
  CHECK(join_values(Value::number(0), type) == type);
  CHECK(join_values(type, symbols.make({Origin::Kind::result})).is_unknown());
  CHECK_FALSE(join_values(Value::in_library(8), Value::in_library(16)).is_exact_address());
}

TEST_CASE("every edge goes forwards, or to the head of a loop around it", "[analysis]") {
  std::mt19937 random{11};
  for (int iteration = 0; iteration < 300; ++iteration) {
    std::vector<std::vector<std::size_t>> successors(1 + random() % 8);
    for (auto& edges : successors) {
      edges = {random() % successors.size(), random() % successors.size()};
    }
    const std::vector<OrderedBlock> order = order_blocks(successors);
    REQUIRE(order.size() == successors.size());
    for (std::size_t from = 0; from < order.size(); ++from) {
      for (const std::size_t next : successors[order[from].block]) {
        const auto to = std::ranges::find(order, next, &OrderedBlock::block);
        REQUIRE((to > order.begin() + static_cast<std::ptrdiff_t>(from) || to->loop_end > from));
      }
    }
  }
}

}  // namespace
}  // namespace jnisym::machine
