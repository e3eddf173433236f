#pragma once

#include <cstdint>
#include <string_view>

#include "jnisym/support/error.hpp"

namespace jnisym {

/// A size past which input is refused, before any memory is taken for it.
struct Limit {
  std::uint64_t most;
  std::string_view statement;

  void enforce(std::uint64_t found, std::string_view file) const {
    if (found > most) {
      throw InputError{in_file(file), "over the limit of {} (found {})", statement, found};
    }
  }
};

/// The largest seen in 925 real archives were 33,472 entries, a class of 830 KB, a nested file of
/// 25 MB, 182 MB inflated and two levels. Bytes are capped and not the ratio, since 282:1 is real.
namespace limits {
inline constexpr Limit archive_entries{5'000'000, "5 million entries in an archive"};
inline constexpr Limit class_file{std::uint64_t{64} << 20U, "64 MiB for a class file"};
inline constexpr Limit held_in_memory{std::uint64_t{2} << 30U,
                                      "2 GiB for an archive entry, table or pipe"};
inline constexpr Limit inflated_from_input{std::uint64_t{16} << 30U,
                                           "16 GiB inflated from one input"};
inline constexpr Limit archive_nesting{4, "4 levels of archives"};
}  // namespace limits

}  // namespace jnisym
