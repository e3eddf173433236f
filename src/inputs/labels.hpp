#pragma once

#include <span>
#include <string>
#include <vector>

#include "inputs/inputs.hpp"

namespace jnisym {

/// What to call each library: its file name if it is loose and no other has that, else its path.
[[nodiscard]] std::vector<std::string> labels_of(std::span<const LibraryFile* const> files);

}  // namespace jnisym
