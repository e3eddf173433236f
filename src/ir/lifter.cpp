#include "ir/lifter.hpp"

#include <algorithm>
#include <span>

#include "ir/builder.hpp"

namespace jnisym::machine {
namespace {

bool is_position_dependent(const Operation& operation) {
  return operation.opcode == Opcode::branch || operation.opcode == Opcode::skip ||
         operation.a.kind == Operand::Kind::address || operation.b.kind == Operand::Kind::address;
}

}  // namespace

std::size_t Lifter::lift(std::string_view code, std::uint64_t address,
                         std::vector<Operation>& out) {
  constexpr std::size_t max_cache_size = 65536;
  std::uint8_t& likely_length =
      likely_lengths_.at(std::hash<std::string_view>{}(code.substr(0, 3)) % likely_lengths_.size());
  // No instruction is the start of another, so a wrong prediction is a cache miss.
  if (const auto known = cache_.find(code.substr(0, likely_length)); known != cache_.end()) {
    Builder builder{out, address, address + known->first.size()};
    for (const Operation& operation : known->second) {
      builder.emit(operation);
    }
    return known->first.size();
  }
  const std::size_t first = out.size();
  const std::size_t length = decode_and_lift(code, address, out);
  const auto lifted = std::span{out}.subspan(first);
  if (length > 0 && std::ranges::none_of(lifted, is_position_dependent) &&
      cache_.size() < max_cache_size) {
    likely_length = static_cast<std::uint8_t>(length);
    cache_.try_emplace(code.substr(0, length), lifted.begin(), lifted.end());
  }
  return length;
}

}  // namespace jnisym::machine
