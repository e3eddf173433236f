#include "support/replace_files.hpp"

#include <map>

#include "jnisym/support/text.hpp"
#include "support/bytes/byte_source.hpp"
#include "support/system/os.hpp"

namespace jnisym {
namespace {

bool holds(const std::string& path, const std::optional<os::FileStatus>& status,
           std::string_view text) {
  return status && status->type == os::FileType::regular && status->size == text.size() &&
         ByteSource::open(path).read_up_to(0, text.size()).view() == text;
}

/// New files that wait under temporary names. Committing swaps them with the old files, so that it
/// can be undone. Whatever has a temporary name at the end is removed.
class Staging {
public:
  Staging() = default;
  Staging(const Staging&) = delete;
  Staging(Staging&&) = delete;
  Staging& operator=(const Staging&) = delete;
  Staging& operator=(Staging&&) = delete;

  ~Staging() {
    for (const Move& move : moves_) {
      os::remove_quietly(move.from);
    }
  }

  void add(const std::string& path, std::string_view text) {
    constexpr std::size_t longest_file_name = 255;
    const std::string_view name = after_last(path, '/');
    const auto old = os::find(path, os::Links::keep);
    if (name.size() > longest_file_name) {
      throw SystemError{in_file(path), "cannot write: the file name is too long"};
    }
    if (old && old->type == os::FileType::directory) {
      throw SystemError{in_file(path), "cannot write: it is a folder"};
    }
    if (holds(path, old, text)) {
      return;
    }
    moves_.push_back(
        {formatted("{}.jnisym-{}-{}", folder_of(path), os::process_id(), moves_.size()), path,
         old.has_value()});
    const bool keeps_mode = old && old->type == os::FileType::regular;
    try {
      os::remove_quietly(moves_.back().from);
      auto file = os::File::create(moves_.back().from,
                                   keeps_mode ? std::optional{old->permissions} : std::nullopt);
      file.write(text);
      file.close();
    } catch (const SystemError& error) {
      throw SystemError{in_file(path), "{}", error.what()};
    }
  }

  void commit() {
    if (signals_.interrupted()) {
      throw SystemError{{}, "interrupted"};
    }
    std::size_t done = 0;
    try {
      for (; done < moves_.size(); ++done) {
        const Move& move = moves_[done];
        const bool may_be_undone = done + 1 < moves_.size();
        (move.replaces && may_be_undone ? os::exchange : os::rename)(move.from, move.to);
      }
    } catch (const SystemError&) {
      undo(std::span{moves_}.first(done));
      throw;
    }
  }

private:
  struct Move {
    std::string from;
    std::string to;
    bool replaces;
  };

  static void undo(std::span<const Move> moves) {
    for (const Move& move : moves) {
      if (move.replaces) {
        os::rename(move.from, move.to);
      } else {
        os::remove_quietly(move.to);
      }
    }
  }

  os::HeldSignals signals_;
  std::vector<Move> moves_;
};

bool ignores_case(const std::string& folder) {
  const std::string probe = formatted("{}/.jnisym-{}-", folder, os::process_id());
  os::remove_quietly(probe + "a");
  os::File::create(probe + "a", std::nullopt).close();
  const bool is_found = os::find(probe + "A").has_value();
  os::remove_quietly(probe + "a");
  return is_found;
}

/// On the usual file systems of macOS and Windows, one of a.h and A.h would replace the other.
void refuse_case_twins(const std::string& folder, const std::vector<TextFile>& files) {
  std::map<std::string, std::string_view> names;
  for (const TextFile& file : files) {
    if (const auto [twin, is_new] = names.emplace(lower_case(file.path), file.path); !is_new) {
      if (!ignores_case(folder)) {
        return;
      }
      throw SystemError{in_file(folder),
                        "cannot write both {} and {}, because this file system ignores letter case",
                        twin->second, file.path};
    }
  }
}

/// What `path` names, if that is to be written to and not replaced.
std::optional<os::File> open_stream(const std::string& path) {
  if (const auto descriptor = os::descriptor_named(os::follow_links(path))) {
    return os::File::inherited(*descriptor, path);
  }
  const auto status = os::find(path);
  if (status && status->type == os::FileType::other) {
    return os::File::open_for_writing(path);
  }
  return std::nullopt;
}

void replace_regular_file(const std::string& path, std::string_view text) {
  Staging staging;
  staging.add(path, text);
  staging.commit();
}

/// The folder is locked, since a lock on the file would be lost when it is replaced.
std::optional<os::File> lock_folder_of(const std::string& path) {
  try {
    os::File folder = os::File::open(std::string{folder_of(path)} + ".");
    folder.lock();
    return folder;
  } catch (const SystemError&) {
    return std::nullopt;  // If the file cannot be written either, that error says more.
  }
}

}  // namespace

void replace_file(const TextFile& file) {
  if (const auto stream = open_stream(file.path)) {
    stream->write(file.text);
  } else {
    replace_regular_file(os::follow_links(file.path), file.text);
  }
}

void update_file(const std::string& path, const TextUpdate& update) {
  if (const auto stream = open_stream(path)) {
    stream->write(update(std::nullopt));
    return;
  }
  const std::string target = os::follow_links(path);
  const auto lock = lock_folder_of(target);
  const auto status = os::find(target);
  const bool exists = status && status->type == os::FileType::regular;
  replace_regular_file(
      target, exists ? update(ByteSource::open(path).read_all().view()) : update(std::nullopt));
}

void replace_files(const std::string& folder, const std::vector<TextFile>& files) {
  os::create_directories(folder);
  Staging staging;
  refuse_case_twins(folder, files);
  for (const TextFile& file : files) {
    staging.add(folder + "/" + file.path, file.text);
  }
  staging.commit();
}

}  // namespace jnisym
