#pragma once

#include <string>

#if __has_include(<fmt/base.h>)
#include <fmt/base.h>
#else
#include <fmt/core.h>
#endif

// Everything formats through these, so fmt's machinery is compiled once, in format.cpp, and no
// fmt library is linked.

namespace jnisym {

void append_packed_format(std::string& out, fmt::string_view text, fmt::format_args args);

template <typename... Args>
void append_format(std::string& out, fmt::format_string<const Args&...> text, const Args&... args) {
#if FMT_VERSION >= 100000
  append_packed_format(out, text.get(), fmt::make_format_args(args...));
#else
  append_packed_format(out, text, fmt::make_format_args(args...));
#endif
}

template <typename... Args>
[[nodiscard]] std::string formatted(fmt::format_string<const Args&...> text, const Args&... args) {
  std::string out;
  append_format(out, text, args...);
  return out;
}

}  // namespace jnisym
