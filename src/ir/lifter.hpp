#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "ir/operation.hpp"

namespace jnisym::machine {

/// Translates instructions to operations. An unsupported instruction becomes operations that
/// invalidate whatever it may write. Not thread-safe.
class Lifter {
public:
  virtual ~Lifter() = default;

  /// Appends the operations of the first instruction of `code` and returns its length, or 0 if the
  /// bytes are invalid. `code` must outlive the lifter, which caches views of it.
  std::size_t lift(std::string_view code, std::uint64_t address, std::vector<Operation>& out);

private:
  /// As `lift`, without the cache.
  virtual std::size_t decode_and_lift(std::string_view code, std::uint64_t address,
                                      std::vector<Operation>& out) = 0;

  /// The operations of each position-independent instruction, by its bytes. Most instructions
  /// recur, and Capstone is slow to decode them.
  std::unordered_map<std::string_view, std::vector<Operation>> cache_;
  /// Predicts the length of a key of `cache_` from the hash of its first three bytes.
  std::array<std::uint8_t, 8192> likely_lengths_{};
};

}  // namespace jnisym::machine
