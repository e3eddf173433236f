#pragma once

#include <list>
#include <memory>
#include <mutex>

#include "inputs/inputs.hpp"

namespace jnisym {

/// Keeps the inner archives and dex files that were opened last in memory, so that reading many
/// things from one of them inflates it once. The scan itself puts nothing here.
class InflatedFiles : public std::enable_shared_from_this<InflatedFiles> {
public:
  /// As `open`, but it calls that only when the file is not held.
  [[nodiscard]] Opener cached(Opener open);

private:
  void mark_as_used(const std::shared_ptr<const ByteSource>& file);

  std::mutex mutex_;
  std::list<std::shared_ptr<const ByteSource>> held_;  ///< The most recently used first.
};

}  // namespace jnisym
