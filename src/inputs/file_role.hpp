#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "support/bytes/byte_source.hpp"

namespace jnisym {

/// What a file is to jnisym.
enum class Role : std::uint8_t { none, class_file, dex, archive, module_image, library };

/// What a file's name promises.
[[nodiscard]] Role role_by_name(std::string_view path);

/// What a file's first bytes say. An executable or object file may pass for a library.
[[nodiscard]] Role role_by_content(const ByteSource& file);

/// For a file without a library's name: as `role_by_content`, but with no Windows program.
[[nodiscard]] bool looks_like_library(const ByteSource& file);

/// Whether the name says that it is text, a picture or other data, and so not worth a look.
[[nodiscard]] bool has_data_name(std::string_view path);

/// Whether macOS put this beside a real file to hold its attributes.
[[nodiscard]] bool is_resource_fork(std::string_view path);

/// The extensions are in lower case, and the path's may be in any.
[[nodiscard]] bool has_extension(std::string_view path,
                                 std::initializer_list<std::string_view> extensions);

}  // namespace jnisym
