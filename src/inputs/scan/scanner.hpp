#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <new>

#include "inputs/file_role.hpp"
#include "inputs/scan/inflated_files.hpp"
#include "inputs/scan/layout.hpp"
#include "inputs/scan/scan_result.hpp"
#include "support/system/task_pool.hpp"

namespace jnisym {

/// Where an archive or module image was found.
struct Place {
  std::string inner_path;  ///< As in LibraryFile; empty for a path that the user named.
  Opener open;
  unsigned depth = 0;  ///< The number of archives around it.
  /// The bytes that the outermost of them is to inflate.
  std::shared_ptr<std::atomic<std::uint64_t>> inflated{};
  bool is_source = true;  ///< If not, its content counts as that of the archive around it.
  bool is_in_aar = false;
};

/// The state that all the tasks of one `read_inputs` share, and the steps that they have in common.
class Scanner {
public:
  /// A task reads this much of a file at once. Less would spend its time in system calls, and
  /// more would leave cores idle on a small jar.
  static constexpr std::uint64_t bytes_per_task = std::uint64_t{1} << 16U;
  static constexpr std::uint64_t large_entry = std::uint64_t{64} << 20U;

  explicit Scanner(const ReadOptions& options) : options_{&options} {}

  [[nodiscard]] TaskPool& pool() { return pool_; }
  [[nodiscard]] std::uint64_t files_read() const { return files_read_; }
  void count_files(std::uint64_t count) { files_read_ += count; }

  /// Runs `step`, and records what stops it as an error of the file `name`.
  template <typename Step>
  static void attempt(ScanResult& result, std::string_view name, const Step& step) {
    try {
      step();
    } catch (const Error& error) {
      result.errors.push_back(error);
    } catch (const std::bad_alloc&) {
      const SystemError error{in_file(name), "there is not enough memory to read it"};
      result.errors.push_back(error);
    }
  }

  /// Whether the options ask for files of this kind.
  [[nodiscard]] bool wants(Role role) const;
  /// Whether the class file at this path counts for the Java release that the options name.
  [[nodiscard]] bool is_in_release(std::string_view path, bool is_multi_release) const;

  /// All but where it came from.
  [[nodiscard]] FoundClass read_class(const ByteSource& file);
  /// See InflatedFiles.
  [[nodiscard]] Opener cached(Opener open) const { return inflated_->cached(std::move(open)); }

  void add_dex(ScanResult& result, const ByteSource& file, Opener open) const;
  /// For an entry to which `layout` gives no role. `path` is its full name.
  void warn_if_never_loaded(ScanResult& result, const Layout& layout, std::string_view entry,
                            std::string_view path) const;

  // Each of these may return at once and leave tasks in the pool.
  void scan_folder(ScanResult& result, const std::string& path);
  void scan_archive(ScanResult& result, const ByteSource& file, Place place);
  void scan_image(ScanResult& result, const ByteSource& file, const Place& place);

  /// Held while a `large_entry` is in memory, so that threads do not multiply its cost.
  [[nodiscard]] std::recursive_mutex& large_entry_mutex() { return large_entry_mutex_; }

private:
  /// `entries` are the paths of the files in it, and of any folders, as "a/b/".
  [[nodiscard]] Source make_source(Source::Kind kind, std::string path,
                                   std::span<const std::string_view> entries) const;
  /// Queues the tasks that read `file`, or runs them now if it is a large entry.
  void start(std::vector<TaskPool::Task> tasks, const ByteSource& file, const Place& place);

  const ReadOptions* options_;
  std::atomic<std::uint64_t> files_read_ = 0;
  std::atomic<std::uint64_t> described_bytes_ = 0;
  std::shared_ptr<InflatedFiles> inflated_ = std::make_shared<InflatedFiles>();
  std::recursive_mutex large_entry_mutex_;
  TaskPool pool_;
};

/// `path` is relative to an archive or folder. `when_deeper` is the answer if it has folders in
/// front of the class's package, other than those that class loaders know.
[[nodiscard]] Placement placement_of(const ClassName& name, std::string_view path,
                                     Placement when_deeper);

/// For a file that is one class.
[[nodiscard]] std::shared_ptr<const DeclarationReader> reader_of_class(Opener open);

inline constexpr std::uint64_t first_block_size = std::uint64_t{1} << 14U;

/// Opens a file with its first block in memory, which for most classes is all of it.
[[nodiscard]] ByteSource open_for_scan(const std::string& path);

}  // namespace jnisym
