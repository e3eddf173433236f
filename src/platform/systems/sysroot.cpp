#include "platform/systems/sysroot.hpp"

#include <algorithm>
#include <set>

#include "jnisym/support/text.hpp"
#include "support/bytes/byte_source.hpp"
#include "support/system/os.hpp"

namespace jnisym {
namespace {

bool has_file_type(const std::optional<std::string>& path, os::FileType type) {
  const auto status = path ? os::find(*path) : std::nullopt;
  return status && status->type == type;
}

}  // namespace

Sysroot Sysroot::open(const std::string& root) {
  if (os::status(root).type != os::FileType::directory) {
    throw InputError{in_file(root), "a sysroot must be a folder"};
  }
  Sysroot sysroot{root.substr(0, root.find_last_not_of('/') + 1)};
  std::set<std::optional<std::string>> listed;  // /lib is often a link to /usr/lib.
  for (const std::string& target_path : sysroot.get_library_directories()) {
    if (listed.insert(sysroot.resolve_path(target_path)).second) {
      for (const std::string& name : sysroot.list_names(target_path)) {
        sysroot.files_.emplace(lower_case(name), concatenated({target_path, "/", name}));
      }
    }
  }
  return sysroot;
}

// With /lib64/ld.so a link to /lib/ld.so and /lib a link to usr/lib, "/lib64/ld.so" is rewritten to
// "/lib/ld.so" and then to "/usr/lib/ld.so", which has no link and can be appended to the root.
std::optional<std::string> Sysroot::resolve_path(std::string_view target_path) const {
  constexpr int max_link_count = 40;
  std::string resolved;
  std::string pending{target_path};
  int link_count = 0;
  for (std::string_view rest = pending; !rest.empty();) {
    const std::string_view part = take_until(rest, '/');
    if (part == "..") {
      resolved.resize(resolved.empty() ? 0 : resolved.rfind('/'));
    } else if (part.empty() || part == ".") {
      continue;
    } else if (const auto target = os::read_link(concatenated({root_, resolved, "/", part}))) {
      if (++link_count > max_link_count) {
        return std::nullopt;
      }
      resolved.resize(target->starts_with('/') ? 0 : resolved.size());
      pending = concatenated({*target, "/", rest});
      rest = pending;
    } else {
      resolved.append("/").append(part);
    }
  }
  return root_ + (resolved.empty() ? "/" : resolved);
}

std::string_view Sysroot::to_target_path(std::string_view host_path) const {
  return host_path.substr(root_.size());
}

std::vector<std::string> Sysroot::list_names(std::string_view target_path) const {
  const auto directory = resolve_path(target_path);
  std::vector<std::string> names;
  if (directory && has_file_type(directory, os::FileType::directory)) {
    for (os::DirectoryEntry& entry : os::list_directory(*directory)) {
      names.push_back(std::move(entry.name));
    }
  }
  return names;
}

/// The directories in ld.so.conf. Its "include" lines name ld.so.conf.d on every distribution.
std::vector<std::string> Sysroot::read_configured_directories() const {
  std::vector<std::string> files{"/etc/ld.so.conf"};
  for (const std::string& name : list_names("/etc/ld.so.conf.d")) {
    if (name.ends_with(".conf")) {
      files.push_back("/etc/ld.so.conf.d/" + name);
    }
  }
  std::vector<std::string> directories;
  for (const std::string& file : files) {
    const auto path = resolve_path(file);
    if (!path || !has_file_type(path, os::FileType::regular)) {
      continue;
    }
    const Bytes text = ByteSource::open(*path).read_up_to(0, std::uint64_t{1} << 16U);
    for (std::string_view line : split(text.view(), '\n')) {
      if (line = trim(take_until(line, '#')); line.starts_with('/')) {
        directories.emplace_back(line);
      }
    }
  }
  return directories;
}

std::vector<std::string> Sysroot::get_library_directories() const {
  std::vector<std::string> directories = read_configured_directories();
  for (const std::string_view parent : {"/lib", "/usr/lib", "/usr/local/lib"}) {
    for (const std::string& name : list_names(parent)) {
      if (name.contains("-linux-")) {  // Debian's directory for each CPU, and the NDK's.
        directories.push_back(concatenated({parent, "/", name}));
      }
    }
    for (const std::string_view suffix : {"64", "", "32"}) {
      directories.push_back(concatenated({parent, suffix}));
    }
  }
  // The last is the root itself, for a directory that contains only libraries.
  directories.insert(
      directories.end(),
      {"/system/lib64", "/system/lib", "/system/lib64/bootstrap", "/system/lib/bootstrap",
       "/Windows/System32", "/Windows/SysWOW64", "/windows/system32", "/windows/syswow64", ""});
  return directories;
}

std::vector<std::string> Sysroot::find_by_name(std::string_view name) const {
  std::vector<std::string> paths;
  const bool ignores_case = lower_case(name).ends_with(".dll");
  const auto [first, last] = files_.equal_range(lower_case(name));
  for (auto file = first; file != last; ++file) {
    if (auto path = resolve_path(file->second);
        path && (ignores_case || file->second.ends_with(name))) {
      paths.push_back(std::move(*path));
    }
  }
  return paths;
}

std::vector<std::string> Sysroot::find_by_prefix(std::string_view prefix) const {
  std::vector<std::string> paths;
  for (auto file = files_.lower_bound(prefix);
       file != files_.end() && file->first.starts_with(prefix); ++file) {
    if (auto path = resolve_path(file->second)) {
      paths.push_back(std::move(*path));
    }
  }
  return paths;
}

}  // namespace jnisym
