#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "jnisym/support/text.hpp"

// Each keyword is known by a sample of four of its bytes, those least common in logs: for
// "unsatisfiedlinkerror: " that might be "link". Every four bytes of the text are hashed, and one
// bit tells whether any sample has that hash. Only then, a few times in a hundred, are keywords
// compared. Where all keywords are long, each has several samples in a row, such as "link", "inke"
// and "nker", so that only every third place of the text need be hashed.

namespace jnisym {

/// Finds any of several hundred keywords in one pass over a text. It is filled at compile time, so
/// one call of `explain` does not wait for that.
/// With one memmem for each keyword, `explain` takes 126 times as long on a log.
class KeywordSearch {
public:
  /// `stride` is the number of samples for each keyword, which must be long enough to have them.
  explicit constexpr KeywordSearch(std::uint16_t stride = 1) : stride_{stride} {}

  struct Hit {
    std::size_t keyword;  ///< They are numbered in the order in which they were added.
    std::size_t offset;
  };

  /// It is kept in lower case.
  constexpr void add(std::string_view keyword) {
    char* const kept = &letters_.at(letter_count_);
    std::ranges::transform(keyword, kept, to_lower);
    const std::size_t first = offset_of_rarest({kept, keyword.size()}, sample_size + stride_ - 1);
    for (std::size_t offset = first; offset < first + stride_; ++offset) {
      const std::uint32_t hash = hash_of_sample(kept + offset);
      std::uint16_t& bucket = buckets_.at(hash % buckets_.size());
      entries_.at(entry_count_) = {letter_count_, static_cast<std::uint16_t>(keyword.size()),
                                   static_cast<std::uint16_t>(offset), bucket};
      bucket = ++entry_count_;
      sampled_.at(hash / 64) |= std::uint64_t{1} << hash % 64;
    }
    letter_count_ = static_cast<std::uint16_t>(letter_count_ + keyword.size());
  }

  /// Replaces `hits` with the first place of each keyword that is in the text.
  void find(std::string_view lower_text, std::vector<Hit>& hits) const {
    hits.clear();
    for (std::size_t at = 0; at + sample_size <= lower_text.size(); at += stride_) {
      const std::uint32_t hash = hash_of_sample(&lower_text[at]);
      if ((sampled_[hash / 64] >> hash % 64 & 1U) != 0) [[unlikely]] {
        confirm(lower_text, at, hash, hits);
      }
    }
  }

private:
  static constexpr std::size_t sample_size = 4;

  struct Entry {
    std::uint16_t start;  ///< In `letters_`.
    std::uint16_t size;
    std::uint16_t sample_offset;
    std::uint16_t next_in_bucket;  ///< An index plus 1, or 0 at the end.
  };

  /// 16 bits.
  static constexpr std::uint32_t hash_of_sample(const char* bytes) {
    constexpr std::uint32_t golden_ratio = 0x9E3779B1;
    const auto byte = [&](unsigned at) {
      return std::uint32_t{static_cast<unsigned char>(bytes[at])} << (8 * at);
    };
    return ((byte(0) | byte(1) | byte(2) | byte(3)) * golden_ratio) >> 16U;
  }

  static constexpr auto rarities = [] {
    constexpr std::string_view commonest_first = " eaotrinsl.cdmup:/hgfbvy-wkjx";
    std::array<std::uint8_t, 256> table{};
    table.fill(commonest_first.size());
    for (std::uint8_t rarity = 0; const char c : commonest_first) {
      table.at(static_cast<unsigned char>(c)) = rarity++;
    }
    return table;
  }();

  static constexpr std::size_t offset_of_rarest(std::string_view keyword, std::size_t length) {
    std::size_t best_offset = 0;
    unsigned best = 0;
    for (std::size_t offset = 0; offset <= keyword.size() - length; ++offset) {
      unsigned rarity = 0;
      for (const char c : keyword.substr(offset, length)) {
        rarity += rarities[static_cast<unsigned char>(c)];
      }
      best_offset = rarity > best ? offset : best_offset;
      best = std::max(best, rarity);
    }
    return best_offset;
  }

  void confirm(std::string_view text, std::size_t at, std::size_t hash,
               std::vector<Hit>& hits) const {
    for (std::size_t link = buckets_[hash % buckets_.size()]; link != 0;
         link = entries_[link - 1].next_in_bucket) {
      const Entry& entry = entries_[link - 1];
      const std::size_t start = at - entry.sample_offset;
      if (at >= entry.sample_offset && text[start] == letters_[entry.start] &&
          text.substr(start).starts_with({&letters_[entry.start], entry.size}) &&
          !std::ranges::contains(hits, (link - 1) / stride_, &Hit::keyword)) {
        hits.push_back({(link - 1) / stride_, start});
      }
    }
  }

  std::uint16_t stride_;
  std::array<std::uint64_t, 1024> sampled_{};
  std::array<std::uint16_t, 1024> buckets_{};
  std::array<Entry, 768> entries_{};
  std::array<char, 24'000> letters_{};
  std::uint16_t entry_count_ = 0;
  std::uint16_t letter_count_ = 0;
};

}  // namespace jnisym
