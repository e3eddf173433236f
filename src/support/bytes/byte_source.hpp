#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "support/bytes/byte_reader.hpp"

namespace jnisym {

namespace os {
class File;
}

/// Bytes in memory that remember where they came from. Copies share the storage.
class Bytes {
public:
  Bytes() = default;

  /// Takes `size` bytes and has `fill(char*)` write all of them.
  template <typename Fill>
  [[nodiscard]] static Bytes make(std::size_t size, const Fill& fill) {
    // Unlike a vector, this does not touch the memory first.
    const std::shared_ptr<char> storage{static_cast<char*>(::operator new(size)),
                                        [](char* bytes) { ::operator delete(bytes); }};
    fill(storage.get());
    return Bytes{storage, {storage.get(), size}};
  }

  [[nodiscard]] static Bytes of(std::string text) {
    const auto storage = std::make_shared<const std::string>(std::move(text));
    return Bytes{storage, *storage};
  }

  [[nodiscard]] std::string_view view() const { return view_; }

  /// Borrows this object and the source that it was read from.
  [[nodiscard]] ByteReader reader(std::endian order) const& {
    return {view_, order, source_, origin_};
  }
  [[nodiscard]] ByteReader reader(std::endian order) const&& = delete;

private:
  friend class ByteSource;
  Bytes(std::shared_ptr<const void> storage, std::string_view view)
      : storage_{std::move(storage)}, view_{view} {}

  std::shared_ptr<const void> storage_;
  std::string_view view_;
  std::string_view source_;
  std::uint64_t origin_ = 0;
};

/// Named, random-access bytes: a file, a block of memory, or a part of either. Threads may share
/// one. Files are read with pread, not mapped, so one that shrinks gives an error and not a crash.
class ByteSource {
public:
  /// A pipe has no random access, so it is read whole, up to 2 GiB.
  [[nodiscard]] static ByteSource open(const std::string& path);
  ByteSource(std::string name, Bytes content);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::uint64_t size() const { return size_; }

  /// Throws InputError, naming `field`, unless the range is inside the source.
  void require(std::uint64_t offset, std::uint64_t count, std::string_view field) const;
  [[nodiscard]] Bytes read(std::uint64_t offset, std::uint64_t count, std::string_view field) const;
  /// As many of the `count` bytes at `offset` as there are.
  [[nodiscard]] Bytes read_up_to(std::uint64_t offset, std::uint64_t count) const;
  [[nodiscard]] Bytes read_all() const { return read(0, size_, "data"); }

  /// A range as a source of its own.
  [[nodiscard]] ByteSource slice(std::uint64_t offset, std::uint64_t count, std::string name) const;
  /// The same source with a range held in memory, so that many small reads cost one system call.
  [[nodiscard]] ByteSource caching(std::uint64_t offset, std::uint64_t count) const;

private:
  ByteSource() = default;

  std::string name_;
  std::uint64_t size_ = 0;
  std::shared_ptr<const os::File> file_;  ///< Null when `cache_` holds everything.
  std::uint64_t start_ = 0;               ///< Where this source begins in the file or memory.
  Bytes cache_;
  std::uint64_t cache_start_ = 0;
};

}  // namespace jnisym
