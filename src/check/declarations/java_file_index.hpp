#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "check/subject.hpp"
#include "support/text/string_map.hpp"

namespace jnisym {

/// The lines on which one Java, Kotlin or Scala file declares its natives, which have no line
/// numbers in a class file. It tokenizes the file, and does not parse it.
class JavaFileIndex {
public:
  explicit JavaFileIndex(std::string_view text);

  /// "com/ex/", or "" for the default package.
  [[nodiscard]] const std::string& get_package() const { return package_; }

  /// Among natives of one name, prefers one in the class of `method`, and then the one whose
  /// parameters match best.
  [[nodiscard]] std::optional<std::size_t> find_native_line(const MemberSubject& method) const;

private:
  struct TokenPosition {
    std::size_t offset;
    std::size_t line;
  };

  std::string code_;  ///< Comments and string literals are replaced by spaces.
  std::string package_;
  StringMap<std::size_t> class_offsets_;
  /// The identifiers between "native" or "external" and the end of that declaration.
  StringMap<std::vector<TokenPosition>> native_tokens_;
};

}  // namespace jnisym
