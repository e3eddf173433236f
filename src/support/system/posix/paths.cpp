#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <utility>

#include <fcntl.h>
#include <unistd.h>

#include "jnisym/support/text.hpp"
#include "support/system/posix/common.hpp"

namespace jnisym::os {

FileStatus status(const std::string& path) {
  if (const auto found = find(path)) {
    return *found;
  }
  fail("open", path);
}

std::optional<FileStatus> status_if_present(const std::string& path) {
  const auto found = find(path);
  if (!found && errno != ENOENT && errno != ENOTDIR && errno != ELOOP) {
    fail("open", path);
  }
  return found;
}

std::optional<FileStatus> find(const std::string& path, Links links) {
  struct stat raw{};
  const int flags = links == Links::keep ? AT_SYMLINK_NOFOLLOW : 0;
  if (::fstatat(AT_FDCWD, path.c_str(), &raw, flags) != 0) {
    return std::nullopt;
  }
  return to_status(raw);
}

std::vector<DirectoryEntry> list_directory(const std::string& path) {
  std::vector<DirectoryEntry> entries;
  std::error_code error;
  for (std::filesystem::directory_iterator entry{path, error}; !error && entry != end(entry);
       entry.increment(error)) {
    std::error_code dangling;
    entries.push_back({entry->path().filename().string(), entry->is_regular_file(dangling)});
  }
  if (error) {
    fail("list", path, error.value());
  }
  std::ranges::sort(entries, {}, &DirectoryEntry::name);
  return entries;
}

std::optional<std::string> read_link(const std::string& path) {
  std::error_code not_a_link;
  const auto target = std::filesystem::read_symlink(path, not_a_link);
  return not_a_link ? std::nullopt : std::optional{target.string()};
}

std::string follow_links(const std::string& path) {
  constexpr int most_links = 40;
  std::filesystem::path current{path};
  for (int hop = 0; hop < most_links; ++hop) {
    const auto next = read_link(current.string());
    if (!next || descriptor_named(current.string())) {
      return current.string();
    }
    current = current.parent_path() / *next;
  }
  fail("open", path, ELOOP);
}

std::optional<int> descriptor_named(const std::string& path) {
  const std::string_view name = after_last(path, '/');
  const auto is_in = [&](const std::string& folder) {
    const auto expected = find(folder);
    const auto actual = find(std::string{folder_of(path)} + ".");
    return expected && actual && expected->id == actual->id;
  };
  if ((name == "stdout" || name == "stderr") && is_in("/dev")) {
    return name == "stdout" ? STDOUT_FILENO : STDERR_FILENO;
  }
  const auto number = parse_digits(name, 10);
  if (number && std::in_range<int>(*number) && (is_in("/dev/fd") || is_in("/proc/self/fd"))) {
    return static_cast<int>(*number);
  }
  return std::nullopt;
}

void create_directories(const std::string& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) {
    fail("create the folder", path, error.value());
  }
}

void rename(const std::string& from, const std::string& to) {
  if (::rename(from.c_str(), to.c_str()) != 0) {
    fail("write", to);
  }
}

void exchange(const std::string& first, const std::string& second) {
#if defined(RENAME_EXCHANGE)
  if (::renameat2(AT_FDCWD, first.c_str(), AT_FDCWD, second.c_str(), RENAME_EXCHANGE) == 0) {
    return;
  }
#elif defined(RENAME_SWAP)
  if (::renamex_np(first.c_str(), second.c_str(), RENAME_SWAP) == 0) {
    return;
  }
#endif
  const std::string aside = first + "~";
  if (::rename(second.c_str(), aside.c_str()) != 0) {
    fail("write", second);
  }
  if (::rename(first.c_str(), second.c_str()) != 0) {
    const int code = errno;
    static_cast<void>(::rename(aside.c_str(), second.c_str()));
    fail("write", second, code);
  }
  rename(aside, first);
}

void remove_quietly(const std::string& path) noexcept {
  ::unlink(path.c_str());
}

}  // namespace jnisym::os
