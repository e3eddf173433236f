#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "jnisym/java/method.hpp"

// A pattern is the text of a message, with a field in braces wherever the message has a value:
//
//   no {library} in java.library.path
//
// It matches anywhere in a line and in any letter case, unless ^ or $ ties it to an end. A field at
// either end of a pattern takes one word, apart from those that say otherwise below.
//
//   {library} {needed}            a path; at an end of the pattern it must look like one
//   {symbol} {version} {number}   a word
//   {class} {name} {descriptor}   a word
//   {function}                    a JNI symbol after its "Java_"; it gives the class and name too
//   {frame}                       "java.base/a.B.f", as a stack trace has it
//   {method}                      a method as any JVM spells it; takes the rest of a line
//   {member}                      the same, but it may be a constructor or have a faulty descriptor
//   {java_frame}                  a method among other words, as in a crash report
//   {detail}                      any text; takes the rest of a line
//   {}                            any text, which is dropped

namespace jnisym {

/// What a message says. A text that it does not give is empty.
struct Facts {
  std::string library;  ///< Without its folders.
  std::string needed;   ///< A library that `library` needs, as the loader asked for it.
  std::string symbol;
  std::string version;
  std::string number;
  std::string class_name;  ///< In internal form, unless the message is about its dots.
  std::string name;
  std::string descriptor;
  std::string detail;
  /// Set, in place of the class, the name and any descriptor, for a method that could be native.
  std::optional<MethodRef> method;

  /// Matching sets only `method`. Call this before reading `class_name`, `name` or `descriptor`.
  void fill_from_method();
};

/// `lower_line` is `line` in lower case. `facts` must be empty, and stays so unless the line
/// matches.
[[nodiscard]] bool match_pattern(std::string_view lower_pattern, std::string_view line,
                                 std::string_view lower_line, Facts& facts);

/// The longest text that every matching line has, even if its quotes are escaped for JSON or XML.
constexpr std::string_view keyword_of(std::string_view pattern) {
  std::string_view longest;
  for (std::size_t start = 0; start < pattern.size();) {
    const std::size_t end = std::min(pattern.find_first_of("{\"'`<>$", start), pattern.size());
    longest = end - start > longest.size() ? pattern.substr(start, end - start) : longest;
    start = (pattern.substr(end).starts_with('{') ? pattern.find('}', end) : end) + 1;
  }
  return longest;
}

}  // namespace jnisym
