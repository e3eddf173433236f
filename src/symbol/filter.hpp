#pragma once

#include <string>
#include <string_view>

#include "jnisym/symbol/demangle.hpp"

namespace jnisym {

/// Replaces whole JNI symbols in a stream and copies every other byte. The output does not depend
/// on how the stream is cut into pieces, and only what may yet become a symbol is held back.
class SymbolFilter {
public:
  void feed(std::string_view piece, std::string& out);
  /// Releases what was held back at the end of the stream.
  void finish(std::string& out);

private:
  /// Filters `text` and returns the length of the tail that cannot be judged yet.
  std::size_t filter(std::string_view text, bool is_last, std::string& out);
  /// The last bytes of the stream, if `text` is what comes next.
  [[nodiscard]] std::string recent(std::string_view text) const;

  Demangler demangler_;
  std::string held_;
  std::string before_;  ///< The last bytes that were judged.
};

}  // namespace jnisym
