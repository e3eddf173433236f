#pragma once

#include <cstdint>
#include <optional>

#include "support/bytes/byte_source.hpp"

namespace jnisym {

inline constexpr std::string_view local_signature = "PK\3\4";
inline constexpr std::string_view central_signature = "PK\1\2";
inline constexpr std::string_view jmod_magic = "JM\1";  ///< Before the zip data of a jmod.
inline constexpr std::uint64_t local_header_size = 30;
inline constexpr std::uint64_t central_header_size = 46;

struct DirectoryPlace {
  std::uint64_t start;
  std::uint64_t size;
  std::uint64_t count;   ///< Without zip64 it wraps at 65,536.
  std::uint64_t prefix;  ///< What to add to the offsets that the archive records.
};

/// Finds the central directory from the records at the end of the file.
[[nodiscard]] std::optional<DirectoryPlace> find_directory(const ByteSource& source);

}  // namespace jnisym
