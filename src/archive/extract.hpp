#pragma once

#include "archive/zip.hpp"
#include "support/bytes/limits.hpp"

namespace jnisym {

/// The content of an entry, named "app.jar!/a/B.class", after checking its size and CRC.
/// A stored entry is not copied. `archive` may be a caching copy of the archive's source.
[[nodiscard]] ByteSource extract(const ByteSource& archive, const ZipEntry& entry,
                                 const Limit& limit);

/// As `extract`, for the entry with this `listed_at`. The rest of the directory is not read.
[[nodiscard]] ByteSource extract_listed(const ByteSource& archive, const DirectoryPlace& directory,
                                        std::uint64_t listed_at, const Limit& limit);

/// The content of a stored entry, with no CRC check and so with no reading.
[[nodiscard]] ByteSource stored_content(const ByteSource& archive, const ZipEntry& entry);

/// Where an entry's data starts in the archive.
[[nodiscard]] std::uint64_t data_offset(const ByteSource& archive, const ZipEntry& entry);

}  // namespace jnisym
