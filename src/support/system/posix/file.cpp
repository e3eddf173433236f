#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <unistd.h>

#include "support/system/posix/common.hpp"

namespace jnisym::os {
namespace {

int open_descriptor(const std::string& path, int flags, std::string_view action) {
  const int descriptor = ::open(path.c_str(), flags | O_CLOEXEC, 0666);
  if (descriptor < 0) {
    fail(action, path);
  }
  return descriptor;
}

bool wait_for(int descriptor, short event, int milliseconds) {
  pollfd request{descriptor, event, 0};
  return ::poll(&request, 1, milliseconds) > 0;
}

/// Repeats a transfer that a signal cut short, or that a parent made non-blocking.
template <typename Call>
ssize_t transfer(int descriptor, short event, const Call& call) {
  ssize_t count = call();
  for (; count < 0 && (errno == EINTR || errno == EAGAIN); count = call()) {
    wait_for(descriptor, event, -1);
  }
  return count;
}

}  // namespace

File File::open(const std::string& path) {
  return {open_descriptor(path, O_RDONLY, "open"), path, true};
}

File File::create(const std::string& path, std::optional<unsigned> permissions) {
  File file{open_descriptor(path, O_WRONLY | O_CREAT | O_EXCL, "write"), path, true};
  if (permissions) {
    ::fchmod(file.descriptor_, *permissions);  // Some file systems have none.
  }
  return file;
}

File File::open_for_writing(const std::string& path) {
  return {open_descriptor(path, O_WRONLY | O_APPEND, "write"), path, true};
}

File::File(File&& other) noexcept
    : descriptor_{other.descriptor_},
      name_{std::move(other.name_)},
      owned_{std::exchange(other.owned_, false)} {}

File::~File() {
  if (owned_) {
    ::close(descriptor_);
  }
}

FileStatus File::status() const {
  struct stat raw{};
  if (::fstat(descriptor_, &raw) != 0) {
    fail("read", name_);
  }
  return to_status(raw);
}

bool File::is_terminal() const {
  return ::isatty(descriptor_) != 0;
}
bool File::is_ready() const {
  return wait_for(descriptor_, POLLIN, 0);
}

std::size_t File::read_some(std::span<char> out) const {
  const ssize_t count =
      transfer(descriptor_, POLLIN, [&] { return ::read(descriptor_, out.data(), out.size()); });
  if (count < 0) {
    fail("read", name_);
  }
  return static_cast<std::size_t>(count);
}

void File::read_at(std::uint64_t offset, std::span<char> out) const {
  while (!out.empty()) {
    const ssize_t count = transfer(descriptor_, POLLIN, [&] {
      return ::pread(descriptor_, out.data(), out.size(), static_cast<off_t>(offset));
    });
    if (count < 0) {
      fail("read", name_);
    }
    if (count == 0) {
      throw SystemError{in_file(name_, offset), "the file shrank while it was read"};
    }
    out = out.subspan(static_cast<std::size_t>(count));
    offset += static_cast<std::size_t>(count);
  }
}

void File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = transfer(
        descriptor_, POLLOUT, [&] { return ::write(descriptor_, bytes.data(), bytes.size()); });
    if (count < 0 && errno == EPIPE) {
      throw PipeClosed{};
    }
    if (count < 0) {
      fail("write", name_);
    }
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

void File::lock() const {
  while (::flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) {
  }
}

void File::close() {
  if (std::exchange(owned_, false) && ::close(descriptor_) != 0) {
    fail("write", name_);
  }
}

}  // namespace jnisym::os
