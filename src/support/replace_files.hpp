#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace jnisym {

struct TextFile {
  std::string path;
  std::string text;
};

// Each file is written beside its place and renamed only when all have been written, so a failure
// or an interrupt leaves the old files. One whose text is unchanged keeps its timestamp.

/// For a path that the user named: links are followed, and a device, a pipe or an open descriptor
/// such as /dev/stderr is written to.
void replace_file(const TextFile& file);

/// Gives the new text of a file from its old text, or from nothing if there is no such file.
using TextUpdate = std::function<std::string(std::optional<std::string_view> old_text)>;

/// As `replace_file`, but under a lock from reading to writing, so that parallel runs lose nothing.
void update_file(const std::string& path, const TextUpdate& update);

/// For names inside `folder`, which is made if need be. A link is replaced, never followed.
void replace_files(const std::string& folder, const std::vector<TextFile>& files);

}  // namespace jnisym
