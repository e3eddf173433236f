#pragma once

#include <functional>
#include <optional>

#include "inputs/inputs.hpp"
#include "object/object_file.hpp"

namespace jnisym {

/// Why a file gave no library, or not all of its slices.
struct LibraryFailure {
  Error error;
  /// What it is instead, unless it is a damaged library or the user named it.
  std::optional<FileKind> other_kind{};
};

/// Opens the file, and calls `read` for each of its slices. An Error from either is returned.
[[nodiscard]] std::optional<LibraryFailure> for_each_object(
    const LibraryFile& file, const std::function<void(const ObjectFile&)>& read);

}  // namespace jnisym
