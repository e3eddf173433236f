#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "check/declarations/java_file_index.hpp"
#include "check/subject.hpp"
#include "inputs/class_index.hpp"

namespace jnisym {

/// Finds where Java, Kotlin or Scala source declares a subject. Borrows the class index.
class DeclarationFinder {
public:
  /// Lists the source files below `directories`. Throws SystemError if one cannot be listed.
  DeclarationFinder(std::span<const std::string> directories, const ClassIndex& classes);

  /// The line of a suppression or of a native, or else line 1 of the file of the subject's class.
  [[nodiscard]] std::optional<FileLine> find_location(const Subject& subject);

private:
  struct SourceFile {
    std::string path;
    JavaFileIndex index;
  };

  [[nodiscard]] std::optional<SourceFile> read_source_file(std::string_view class_name) const;

  const ClassIndex* classes_;
  StringMap<std::vector<std::string>> paths_by_name_;
  StringMap<std::optional<SourceFile>> files_by_class_;
};

}  // namespace jnisym
