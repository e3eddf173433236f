#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Every call to the operating system. A failure throws SystemError with the path and the reason.

namespace jnisym::os {

enum class FileType : std::uint8_t { regular, directory, link, other };

/// Equal for two paths to one file.
struct FileId {
  std::uint64_t device = 0;
  std::uint64_t inode = 0;
  friend auto operator<=>(const FileId&, const FileId&) = default;
};

struct FileStatus {
  FileType type = FileType::other;
  std::uint64_t size = 0;
  FileId id{};
  unsigned permissions = 0;
};

/// The reader of a pipe has gone. That is nobody's fault, so it is not an Error.
struct PipeClosed : std::exception {};

/// An open file or standard stream.
class File {
public:
  [[nodiscard]] static File open(const std::string& path);
  /// Makes a new file; fails if the path exists.
  [[nodiscard]] static File create(const std::string& path, std::optional<unsigned> permissions);
  /// Opens a device or pipe that exists.
  [[nodiscard]] static File open_for_writing(const std::string& path);
  /// One that this process was started with. It stays open.
  [[nodiscard]] static File inherited(int descriptor, std::string name) {
    return {descriptor, std::move(name), false};
  }
  [[nodiscard]] static File standard_input() { return inherited(0, "standard input"); }
  [[nodiscard]] static File standard_output() { return inherited(1, "standard output"); }
  [[nodiscard]] static File standard_error() { return inherited(2, "standard error"); }

  File(File&& other) noexcept;
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  File& operator=(File&&) = delete;
  ~File();

  [[nodiscard]] FileStatus status() const;
  [[nodiscard]] bool is_terminal() const;
  /// Whether `read_some` would return at once.
  [[nodiscard]] bool is_ready() const;
  /// Waits for at least one byte; returns 0 at the end.
  [[nodiscard]] std::size_t read_some(std::span<char> out) const;
  void read_at(std::uint64_t offset, std::span<char> out) const;
  void write(std::string_view bytes) const;
  /// Waits until no other process has this file or folder locked, and keeps it so until closed.
  /// Where the file system has no locks, it does nothing.
  void lock() const;
  /// Reports a write that failed late, which the destructor cannot.
  void close();

private:
  File(int descriptor, std::string name, bool owned)
      : descriptor_{descriptor}, name_{std::move(name)}, owned_{owned} {}

  int descriptor_;
  std::string name_;
  bool owned_;
};

struct DirectoryEntry {
  std::string name;
  bool is_regular;
};

enum class Links : std::uint8_t { follow, keep };

[[nodiscard]] FileStatus status(const std::string& path);
/// Empty if there is no such file, as at the end of a dangling link. Other failures throw.
[[nodiscard]] std::optional<FileStatus> status_if_present(const std::string& path);
/// Empty where `status` would throw.
[[nodiscard]] std::optional<FileStatus> find(const std::string& path, Links links = Links::follow);
/// Sorted by name.
[[nodiscard]] std::vector<DirectoryEntry> list_directory(const std::string& path);
/// What a symbolic link holds; empty if there is no link at this path.
[[nodiscard]] std::optional<std::string> read_link(const std::string& path);
/// The file at the end of any chain of links, whether or not it exists. The chain also ends at the
/// name of a descriptor.
[[nodiscard]] std::string follow_links(const std::string& path);
/// N if this is /dev/fd/N, by any name for that folder, or a standard stream's name in /dev.
[[nodiscard]] std::optional<int> descriptor_named(const std::string& path);
void create_directories(const std::string& path);
void rename(const std::string& from, const std::string& to);
/// Gives each of two files the other's name, in one step where the system can.
void exchange(const std::string& first, const std::string& second);
void remove_quietly(const std::string& path) noexcept;

[[nodiscard]] long process_id();
[[nodiscard]] unsigned usable_cores();
/// In bytes, as "ulimit -v" sets it; empty if there is none.
[[nodiscard]] std::optional<std::uint64_t> address_space_limit();
/// Empty if the variable is unset.
[[nodiscard]] std::string_view environment(const char* name);

/// While one lives, signals that would end the process wait.
class HeldSignals {
public:
  HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals(HeldSignals&&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  HeldSignals& operator=(HeldSignals&&) = delete;
  ~HeldSignals();

  /// Whether a signal is waiting that will end the process.
  [[nodiscard]] bool interrupted() const;

private:
  struct Mask;
  std::unique_ptr<Mask> previous_;
};

/// Makes a write past the file-size limit fail like any other, instead of killing the process.
void report_size_limit_as_error();

}  // namespace jnisym::os
