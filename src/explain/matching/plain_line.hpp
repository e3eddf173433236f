#pragma once

#include <string>
#include <string_view>

namespace jnisym {

/// The line as its program wrote it: without a terminal's colour codes, and with the escapes of a
/// JSON log or an XML report undone. An escaped line break becomes a real one.
[[nodiscard]] std::string plain_line(std::string_view line);

}  // namespace jnisym
