#include "jni/lookups/string_pool.hpp"

#include <algorithm>
#include <unordered_set>

#include "jni/model/name_shapes.hpp"
#include "support/text/unicode.hpp"

namespace jnisym {

StringPool::StringPool(std::span<const Bytes> sections) {
  constexpr std::size_t max_string_size = 2048;
  std::unordered_set<std::string_view> strings;
  std::size_t total_size = 0;
  for (const Bytes& section : sections) {
    const std::string_view bytes = section.view();
    for (std::size_t start = 0, end = 0; end < bytes.size(); ++end) {
      if (bytes[end] == '\0' && end > start) {
        const std::size_t size = std::min(end - start, max_string_size);
        total_size += strings.insert(bytes.substr(end - size, size)).second ? size : 0;
      }
      start = is_descriptor_char(bytes[end]) ? start : end + 1;
    }
  }
  storage_ = Bytes::make(total_size, [&](char* out) {
    for (const std::string_view text : strings) {
      reversed_strings_.emplace_back(out, text.size());
      out = std::ranges::reverse_copy(text, out).out;
    }
  });
  std::ranges::sort(reversed_strings_);
}

bool StringPool::contains(std::string_view text) const {
  std::string reversed = to_modified_utf8(text);
  std::ranges::reverse(reversed);
  const auto match = std::ranges::lower_bound(reversed_strings_, reversed);
  return match != reversed_strings_.end() && match->starts_with(reversed);
}

bool StringPool::contains_class_name(std::string_view name) const {
  return contains(name) || contains(concatenated({"L", name, ";"}));
}

std::vector<std::string> StringPool::get_strings() const {
  std::vector<std::string> strings;
  strings.reserve(reversed_strings_.size());
  for (const std::string_view reversed : reversed_strings_) {
    const std::string bytes{reversed.rbegin(), reversed.rend()};
    // A string may follow bytes that are not valid text.
    for (std::size_t start = 0; start < bytes.size(); ++start) {
      if (auto text = from_modified_utf8(std::string_view{bytes}.substr(start))) {
        strings.push_back(std::move(*text));
        break;
      }
    }
  }
  return strings;
}

}  // namespace jnisym
