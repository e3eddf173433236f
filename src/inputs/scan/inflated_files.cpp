#include "inputs/scan/inflated_files.hpp"

namespace jnisym {
namespace {

constexpr std::uint64_t most_bytes = std::uint64_t{128} << 20U;
constexpr std::size_t most_files = 256;
/// However large they are: enough for a dex file in an apk in a set, and one more.
constexpr std::size_t fewest_files = 3;

struct Slot {
  std::mutex mutex;
  std::weak_ptr<const ByteSource> file;
};

}  // namespace

Opener InflatedFiles::cached(Opener open) {
  return [cache = shared_from_this(), slot = std::make_shared<Slot>(), open = std::move(open)] {
    const std::scoped_lock lock{slot->mutex};
    std::shared_ptr<const ByteSource> file = slot->file.lock();
    if (!file) {
      file = std::make_shared<const ByteSource>(open());
      slot->file = file;
    }
    cache->mark_as_used(file);
    return *file;
  };
}

void InflatedFiles::mark_as_used(const std::shared_ptr<const ByteSource>& file) {
  const std::scoped_lock lock{mutex_};
  if (const auto place = std::ranges::find(held_, file); place != held_.end()) {
    held_.splice(held_.begin(), held_, place);
    return;
  }
  held_.push_front(file);
  std::uint64_t bytes = 0;
  for (const auto& held : held_) {
    bytes += held->size();
  }
  while (held_.size() > fewest_files && (bytes > most_bytes || held_.size() > most_files)) {
    bytes -= held_.back()->size();
    held_.pop_back();
  }
}

}  // namespace jnisym
