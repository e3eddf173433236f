#pragma once

#include <span>
#include <string>
#include <vector>

#include "classes/natives.hpp"
#include "generate/header_names.hpp"
#include "generate/hierarchy.hpp"
#include "support/replace_files.hpp"

namespace jnisym {

enum class Registration : bool { by_name, with_table };

/// A class's natives, by whether a header can declare a function for each.
struct SplitNatives {
  std::vector<Native> with_function;
  std::vector<std::string> warnings;  ///< One for each of the others.
};

[[nodiscard]] SplitNatives split_natives(const JavaClass& type, Registration registration);

/// Whether all of `text` has the form that HeaderWriter and javac -h write.
[[nodiscard]] bool is_generated_header(std::string_view text);

/// Writes the headers that javac -h of JDK 25 would. Throws InputError where two classes would
/// share a file name or an include guard, since one would silently be lost.
class HeaderWriter {
public:
  HeaderWriter(Hierarchy& hierarchy, Registration registration)
      : hierarchy_{&hierarchy}, registration_{registration} {}

  [[nodiscard]] std::vector<TextFile> separate_files(std::span<const JavaClass* const> classes);
  [[nodiscard]] std::string one_file(std::span<const JavaClass* const> classes);

  /// About natives that no function can serve by name.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

private:
  /// The text for each class, without the banner. They are written on all cores.
  [[nodiscard]] std::vector<std::string> write_classes(std::span<const JavaClass* const> classes);

  Hierarchy* hierarchy_;
  Registration registration_;
  std::vector<std::string> warnings_;
};

}  // namespace jnisym
