#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "object/elf/file.hpp"

namespace jnisym::elf {

/// The table by which the loader finds symbols, GNU or SysV. It is what says how many there are.
/// A name that was patched in the finished file is still listed by nm, but is not found here.
class HashTable {
public:
  explicit HashTable(const File& file);

  [[nodiscard]] std::uint64_t symbol_count() const { return symbol_count_; }
  /// Whether looking `name` up would arrive at the symbol with this index.
  [[nodiscard]] bool leads_to(std::string_view name, std::uint64_t index) const;

private:
  /// `mips_symbol_count` is given for DT_MIPS_XHASH, whose chains are followed by a table that
  /// translates a place in them to the index of a symbol.
  void read_gnu(std::uint64_t address, std::optional<std::uint64_t> mips_symbol_count);
  /// Returns false if a chain has led to the symbol before.
  bool add_to_chain(std::uint64_t index, std::uint32_t bucket, std::uint32_t hash);
  void read_sysv(std::uint64_t address, std::uint64_t entry_size);
  [[nodiscard]] bool passes_bloom_filter(std::uint32_t hash) const;

  const Image* image_;
  std::uint64_t symbol_count_ = 0;
  std::uint64_t bucket_count_ = 0;
  std::vector<std::uint32_t> bucket_of_;  ///< For each symbol, its chain's bucket plus 1, or 0.
  std::vector<std::uint32_t> hash_of_;    ///< GNU only.
  Bytes bloom_filter_;
  std::uint32_t bloom_shift_ = 0;
};

}  // namespace jnisym::elf
