#pragma once

#include <set>
#include <string>
#include <string_view>
#include <unordered_set>

#include "inputs/class_index.hpp"
#include "jni/native_index.hpp"
#include "object/object_file.hpp"
#include "support/text/string_map.hpp"

namespace jnisym {

using ClassNameSet = std::set<std::string, std::less<>>;

/// The strings in a library's data that refer to classes and natives.
struct LibraryStrings {
  ClassNameSet classes{};  ///< The input classes that it could pass to FindClass.
  /// Strings that look like class names, and match neither an input nor a platform class.
  ClassNameSet unknown_classes{};
  /// Classes with natives that it spells with dots, which FindClass rejects.
  StringSet dotted_classes{};
  StringSet method_names{};  ///< Names of natives, and Java_ symbols.
  /// Natives whose class and name it contains without a NUL terminator, as Rust stores strings.
  std::unordered_set<const Native*> unterminated_natives{};
};

/// Matches the strings of libraries against the input classes. Thread-safe. Borrows both indexes.
class StringMatcher {
public:
  StringMatcher(const NativeIndex& natives, const ClassIndex& classes);

  [[nodiscard]] const NativeIndex& get_natives() const { return *natives_; }
  [[nodiscard]] LibraryStrings match_strings(const ObjectFile& object,
                                             std::string_view file_name) const;

private:
  void match_c_string(std::string_view text, std::string_view file_name,
                      LibraryStrings& strings) const;
  [[nodiscard]] ClassNameSet match_substrings(std::string_view data, LibraryStrings& strings) const;
  [[nodiscard]] std::vector<std::string_view> find_leading_spellings(std::string_view text) const;

  const NativeIndex* natives_;
  const ClassIndex* classes_;
  /// The classes that have natives and a package, with slashes and with dots. Sorted.
  std::vector<std::string> spellings_;
  StringSet root_packages_;  ///< "com/", "com."
  std::set<std::size_t> root_package_sizes_;
};

}  // namespace jnisym
