#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace jnisym::cli {

/// The lines of `text`, broken at spaces to fit in `room` columns. What people copy stays whole: a
/// line that starts with '-' or ends in ';', and a keep rule in quotes.
[[nodiscard]] std::vector<std::string_view> wrapped(std::string_view text, std::size_t room);

}  // namespace jnisym::cli
