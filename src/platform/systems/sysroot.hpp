#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace jnisym {

/// A directory with the files of the target system. A target path is absolute in that system, and a
/// host path is the corresponding path on this machine.
class Sysroot {
public:
  /// Lists the directories that dynamic loaders search. Throws Error unless `root` is a directory.
  [[nodiscard]] static Sysroot open(const std::string& root);

  /// Returns the host path, or nothing for a symlink loop. Symlinks are resolved as on the target
  /// system, so an absolute one never leaves the sysroot.
  [[nodiscard]] std::optional<std::string> resolve_path(std::string_view target_path) const;
  [[nodiscard]] std::string_view to_target_path(std::string_view host_path) const;

  /// The host paths of the libraries called `name`, which is case-insensitive for a DLL.
  [[nodiscard]] std::vector<std::string> find_by_name(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> find_by_prefix(std::string_view prefix) const;

private:
  explicit Sysroot(std::string root) : root_{std::move(root)} {}

  [[nodiscard]] std::vector<std::string> list_names(std::string_view target_path) const;
  [[nodiscard]] std::vector<std::string> read_configured_directories() const;
  [[nodiscard]] std::vector<std::string> get_library_directories() const;

  std::string root_;  ///< Without a trailing slash.
  /// From a name in lower case to target paths, in the dynamic loader's order.
  std::multimap<std::string, std::string, std::less<>> files_;
};

}  // namespace jnisym
