#pragma once

#include <cerrno>
#include <system_error>

#include <sys/stat.h>

#include "jnisym/support/error.hpp"
#include "support/system/os.hpp"

// This folder implements os.hpp for Linux and macOS. Another system would add a folder beside it.

namespace jnisym::os {

[[noreturn]] inline void fail(std::string_view action, std::string_view path, int code = errno) {
  throw SystemError{in_file(path), "cannot {}: {}", action, std::generic_category().message(code)};
}

inline FileStatus to_status(const struct stat& raw) {
  FileType type = FileType::other;
  if (S_ISREG(raw.st_mode)) {
    type = FileType::regular;
  } else if (S_ISDIR(raw.st_mode)) {
    type = FileType::directory;
  } else if (S_ISLNK(raw.st_mode)) {
    type = FileType::link;
  }
  return {type,
          static_cast<std::uint64_t>(raw.st_size),
          {static_cast<std::uint64_t>(raw.st_dev), raw.st_ino},
          raw.st_mode & 0777U};
}

}  // namespace jnisym::os
