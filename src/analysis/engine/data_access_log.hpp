#pragma once

#include <cstdint>
#include <map>
#include <set>

#include "object/image.hpp"

namespace jnisym::machine {

/// Accesses to initialized, writable data. The evaluator assumes that a name in such data has its
/// initial value; this log shows afterwards where that assumption failed.
struct DataAccessLog {
  struct Read {
    std::uint64_t size;
    bool is_string;  ///< Otherwise a pointer to one.
  };

  std::map<std::uint64_t, Read> reads;
  std::set<std::uint64_t> stores;
  /// Addresses passed to opaque calls, which may fill a buffer but seldom write a pointer table.
  std::set<std::uint64_t> escapes;

  [[nodiscard]] bool may_be_modified(std::uint64_t address, Read read) const {
    const auto overlaps = [&](const std::set<std::uint64_t>& addresses) {
      const auto next = addresses.lower_bound(address);
      return next != addresses.end() && AddressRange{address, read.size}.contains(*next);
    };
    return overlaps(stores) || (read.is_string && overlaps(escapes));
  }
};

}  // namespace jnisym::machine
