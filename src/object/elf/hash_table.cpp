#include "object/elf/hash_table.hpp"

#include <algorithm>
#include <utility>

namespace jnisym::elf {
namespace {

std::uint32_t gnu_hash(std::string_view name) {
  std::uint32_t hash = 5381;
  const auto byte = [&](std::size_t at) {
    return std::uint32_t{static_cast<unsigned char>(name[at])};
  };
  for (; name.size() >= 4; name.remove_prefix(4)) {  // Four steps that do not wait for each other.
    hash = hash * (33 * 33 * 33 * 33) + ((byte(0) * 33 + byte(1)) * 33 + byte(2)) * 33 + byte(3);
  }
  for (const char c : name) {
    hash = hash * 33 + static_cast<unsigned char>(c);
  }
  return hash;
}

std::uint32_t sysv_hash(std::string_view name) {
  std::uint32_t hash = 0;
  for (const char c : name) {
    hash = (hash << 4U) + static_cast<unsigned char>(c);
    hash = (hash ^ ((hash & 0xF0000000U) >> 24U)) & 0x0FFFFFFFU;
  }
  return hash;
}

}  // namespace

HashTable::HashTable(const File& file) : image_{&file.image} {
  const bool has_wide_entries =
      image_->word_size == 8 && (file.machine == EM_S390 || file.machine == EM_ALPHA);
  if (const auto xhash = file.find(DT_MIPS_XHASH); xhash && file.machine == EM_MIPS) {
    read_gnu(*xhash, file.find(DT_MIPS_SYMTABNO).value_or(0));
  } else if (const auto gnu = file.find(DT_GNU_HASH)) {
    read_gnu(*gnu, std::nullopt);
  } else if (const auto sysv = file.find(DT_HASH)) {
    read_sysv(*sysv, has_wide_entries ? 8 : 4);
  } else if (file.has(DT_SYMTAB)) {
    throw InputError{in_file(image_->source.name()),
                     "the dynamic section has neither DT_GNU_HASH nor DT_HASH"};
  }
}

void HashTable::read_gnu(std::uint64_t address, std::optional<std::uint64_t> mips_symbol_count) {
  const Bytes head = image_->read(address, 16, "the GNU hash table");
  ByteReader header = head.reader(image_->order);
  bucket_count_ = header.u32("nbuckets");
  const std::uint64_t first = header.u32("symoffset");
  const std::uint64_t bloom_size = header.u32("bloom_size") * image_->word_size;
  bloom_shift_ = header.u32("bloom_shift") % 32;
  bloom_filter_ = image_->read(address + 16, bloom_size, "the Bloom filter");
  const Bytes bucket_bytes =
      image_->read(address + 16 + bloom_size, 4 * bucket_count_, "the hash buckets");
  const std::uint64_t chains = address + 16 + bloom_size + 4 * bucket_count_;
  const std::uint64_t chains_size = 4 * (mips_symbol_count.value_or(first) - first);
  const Bytes translations = image_->read(chains + chains_size, chains_size, "DT_MIPS_XHASH");
  const auto symbol_at = [&](std::uint64_t place) -> std::uint64_t {
    return mips_symbol_count
               ? translations.reader(image_->order).at(4 * (place - first), "xlat").u32("xlat")
               : place;
  };
  symbol_count_ = first;
  ImageWindow window{*image_};
  ByteReader buckets = bucket_bytes.reader(image_->order);
  for (std::uint32_t bucket = 1; !buckets.at_end(); ++bucket) {
    std::uint64_t place = buckets.u32("bucket");
    for (bool more = place != 0; more; ++place) {
      ByteReader chain = window.reader_at(chains + 4 * (place - first), 4);
      const std::uint64_t index = symbol_at(place);
      if (place < first || index > image_->source.size() / 16 || chain.left() < 4) {
        throw InputError{buckets.here(),
                         "a hash chain leads to symbol {}, which the file cannot hold", index};
      }
      const std::uint32_t hash = chain.u32("chain");
      more = add_to_chain(index, bucket, hash) && (hash & 1U) == 0;  // An odd hash is the last.
    }
  }
}

bool HashTable::add_to_chain(std::uint64_t index, std::uint32_t bucket, std::uint32_t hash) {
  symbol_count_ = std::max(symbol_count_, index + 1);
  if (index >= hash_of_.size()) {
    hash_of_.resize(static_cast<std::size_t>(2 * index + 1));
    bucket_of_.resize(hash_of_.size());
  }
  hash_of_[index] = hash;
  return std::exchange(bucket_of_[index], bucket) == 0;
}

void HashTable::read_sysv(std::uint64_t address, std::uint64_t entry_size) {
  const Bytes head = image_->read(address, 2 * entry_size, "the hash table");
  ByteReader header = head.reader(image_->order);
  bucket_count_ = header.word(entry_size, "nbucket") & 0xFFFFFFFFU;
  symbol_count_ = header.word(entry_size, "nchain") & 0xFFFFFFFFU;
  const Bytes bytes = image_->read(address + 2 * entry_size,
                                   (bucket_count_ + symbol_count_) * entry_size, "the hash table");
  const auto entry = [&](std::uint64_t at) {
    return bytes.reader(image_->order).at(at * entry_size, "chain").word(entry_size, "chain");
  };
  bucket_of_.resize(static_cast<std::size_t>(symbol_count_));
  for (std::uint32_t bucket = 0; bucket < bucket_count_; ++bucket) {
    for (std::uint64_t index = entry(bucket); index != 0; index = entry(bucket_count_ + index)) {
      if (index >= symbol_count_ || std::exchange(bucket_of_[index], bucket + 1) != 0) {
        throw InputError{header.here(), "a hash chain loops, or leads past the last symbol"};
      }
    }
  }
}

bool HashTable::passes_bloom_filter(std::uint32_t hash) const {
  const std::uint64_t size = image_->word_size;
  const std::uint64_t bits = 8 * size;
  const std::uint64_t index = (hash / bits) & (bloom_filter_.view().size() / size - 1);
  const std::uint64_t word = bloom_filter_.reader(image_->order)
                                 .at(index * size, "Bloom filter")
                                 .word(size, "Bloom filter");
  return ((word >> (hash % bits)) & (word >> ((hash >> bloom_shift_) % bits)) & 1U) != 0;
}

bool HashTable::leads_to(std::string_view name, std::uint64_t index) const {
  if (index >= bucket_of_.size() || bucket_of_[index] == 0) {
    return false;
  }
  const bool is_gnu = !hash_of_.empty();
  const std::uint32_t hash = is_gnu ? gnu_hash(name) : sysv_hash(name);
  return hash % bucket_count_ + 1 == bucket_of_[index] &&
         (!is_gnu || ((hash | 1U) == (hash_of_[index] | 1U) && passes_bloom_filter(hash)));
}

}  // namespace jnisym::elf
