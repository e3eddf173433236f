#pragma once

#include <cstdint>
#include <string_view>

#include "support/bytes/byte_source.hpp"

namespace jnisym {

/// Keeps a reader's time and memory linear where a file can refer to the same bytes many times.
/// No real file comes near it. Borrows the source.
class WorkBudget {
public:
  explicit WorkBudget(const ByteSource& source)
      : source_{&source}, left_{64 * source.size() + (1U << 20U)} {}

  void spend(std::uint64_t bytes, std::string_view what) {
    if (bytes > left_) [[unlikely]] {
      throw InputError{in_file(source_->name()), "its {} add up to far more than the file holds",
                       what};
    }
    left_ -= bytes;
  }

private:
  const ByteSource* source_;
  std::uint64_t left_;
};

}  // namespace jnisym
