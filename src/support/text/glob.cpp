#include "support/text/glob.hpp"

#include <fnmatch.h>

namespace jnisym {

Glob Glob::stars_only(std::string_view pattern) {
  std::string quoted;
  for (const char c : pattern) {
    if (c == '?' || c == '[' || c == '\\') {
      quoted += '\\';
    }
    quoted += c;
  }
  return Glob{std::move(quoted)};
}

bool Glob::matches(const std::string& text) const {
  return fnmatch(pattern_.c_str(), text.c_str(), 0) == 0;
}

}  // namespace jnisym
