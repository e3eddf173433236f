#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "object/object_file.hpp"

namespace jnisym {

/// The C strings of a library that could be a Java name or descriptor.
class StringPool {
public:
  StringPool() = default;
  explicit StringPool(std::span<const Bytes> sections);
  explicit StringPool(const ObjectFile& object) : StringPool{object.image().read_strings()} {}

  /// Also true for a suffix of a longer string, because linkers store "size" inside "resize".
  [[nodiscard]] bool contains(std::string_view text) const;
  /// Also true if it has the descriptor of the class `name`, from which code can derive the name.
  [[nodiscard]] bool contains_class_name(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> get_strings() const;
  [[nodiscard]] bool empty() const { return reversed_strings_.empty(); }

private:
  Bytes storage_;
  /// Sorted, so that the strings with a common suffix are adjacent.
  std::vector<std::string_view> reversed_strings_;
};

}  // namespace jnisym
