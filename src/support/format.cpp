// Debian has no static fmt.
#define FMT_HEADER_ONLY

#include "jnisym/support/format.hpp"

#include <iterator>

#include <fmt/format.h>

namespace jnisym {

void append_packed_format(std::string& out, fmt::string_view text, fmt::format_args args) {
  fmt::memory_buffer buffer;
  fmt::vformat_to(std::back_inserter(buffer), text, args);
  out.append(buffer.data(), buffer.size());
}

}  // namespace jnisym
