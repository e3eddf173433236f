#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "archive/end_record.hpp"
#include "support/bytes/byte_source.hpp"

// The directory of a zip file, read as the JDK reads it. Field names are those of APPNOTE 4.3.

namespace jnisym {

struct ZipEntry {
  std::string_view name;
  std::uint64_t start;      ///< Of its local header, in the file.
  std::uint64_t end;        ///< Where the next entry or the directory starts.
  std::uint64_t listed_at;  ///< Where its header in the directory is, in the file.
  std::uint64_t compressed_size;
  std::uint64_t size;
  std::uint32_t crc;
  std::uint16_t method;
  bool is_encrypted;

  [[nodiscard]] bool is_stored() const { return method == 0; }
  [[nodiscard]] bool is_deflated() const { return method == 8; }
  [[nodiscard]] bool can_be_read() const { return !is_encrypted && (is_stored() || is_deflated()); }
};

/// Consumes a central directory header. `start` is as recorded, and `end` is not set.
[[nodiscard]] ZipEntry read_directory_header(ByteReader& directory);

class ZipArchive {
public:
  /// Empty if the file has no zip directory. Anything may come before the first entry, such as a
  /// jmod's header or a launch script. Throws InputError if the directory is damaged.
  [[nodiscard]] static std::optional<ZipArchive> read(const ByteSource& source);

  [[nodiscard]] const ByteSource& source() const { return source_; }
  [[nodiscard]] const DirectoryPlace& directory_place() const { return place_; }
  /// In the order of the file. Of several with one name, only the last listed is here.
  [[nodiscard]] std::span<const ZipEntry> entries() const { return entries_; }

private:
  ZipArchive(ByteSource source, DirectoryPlace place, Bytes directory,
             std::vector<ZipEntry> entries)
      : source_{std::move(source)},
        place_{place},
        directory_{std::move(directory)},
        entries_{std::move(entries)} {}

  ByteSource source_;
  DirectoryPlace place_;
  Bytes directory_;  ///< Holds the names.
  std::vector<ZipEntry> entries_;
};

}  // namespace jnisym
