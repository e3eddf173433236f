#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string_view>
#include <unordered_map>

#include "inputs/inputs.hpp"

namespace jnisym {

/// Where a search through a class and its superclasses stopped.
struct SuperclassMatch {
  /// The first class that matches or is missing, or else the least name in the cycle.
  std::string_view name;
  bool is_cycle = false;
};

/// The results of the searches with one predicate, so that each class is visited once.
struct SuperclassCache {
  std::mutex mutex;
  std::unordered_map<const ClassDeclaration*, SuperclassMatch> matches;
};

/// A class's natives, and its own calls of them, by method name.
struct NativesByName {
  std::unordered_map<std::string_view, std::vector<const NativeMethod*>> methods;
  std::unordered_map<std::string_view, std::vector<const NativeCall*>> calls;
};

/// Finds any class of the inputs or of the class path by its internal name, "java/util/Map$Entry".
/// It costs nothing until it is asked. Threads may share one. Borrows the inputs.
class ClassIndex {
public:
  /// Called at most once, when a class is first asked for that the inputs lack.
  using ReadClassPath = std::function<Inputs()>;

  explicit ClassIndex(const Inputs& inputs, ReadClassPath read_class_path = {})
      : inputs_{&inputs}, read_class_path_{std::move(read_class_path)} {}

  /// Reads the class on first use, and keeps it for as long as the index lives. Null if there is
  /// no such class. Throws Error if it is damaged in a part that the scan passed over.
  [[nodiscard]] const ClassDeclaration* find(std::string_view name) const;

  /// What the scan kept of the class, or null. This and the next three read no class again.
  [[nodiscard]] const FoundClass* find_scanned(std::string_view name) const;
  [[nodiscard]] bool contains(std::string_view name) const { return find_scanned(name) != nullptr; }
  /// These two never read the class path.
  [[nodiscard]] bool is_input(std::string_view name) const {
    return inputs_->find_class(name) != nullptr;
  }
  /// Null unless the class is among the inputs.
  [[nodiscard]] const Source* source_of(std::string_view name) const;

  [[nodiscard]] bool has_class_path() const { return static_cast<bool>(read_class_path_); }

  /// For the class `name`, which must exist. Reads it as `find` does.
  [[nodiscard]] const NativesByName& get_natives(std::string_view name) const;

  /// Searches the class `name` and then its superclasses. The result may borrow `name`.
  [[nodiscard]] SuperclassMatch search_superclasses(
      std::string_view name, const std::function<bool(std::string_view)>& is_match,
      SuperclassCache& cache) const;

  /// Whether the class is Throwable or extends it. Where a class that would decide is missing, the
  /// answer is no, and `on_missing` gets its name. The platform's own Throwables are always known.
  [[nodiscard]] bool is_throwable(
      std::string_view name, const std::function<void(std::string_view)>& on_missing = {}) const;

private:
  const Inputs* inputs_;
  ReadClassPath read_class_path_;

  mutable std::mutex class_path_mutex_;
  mutable std::optional<Inputs> class_path_;
  mutable std::mutex declarations_mutex_;
  mutable std::unordered_map<const FoundClass*, ClassDeclaration> declarations_;
  mutable std::mutex natives_mutex_;
  mutable std::unordered_map<const ClassDeclaration*, NativesByName> natives_;
  mutable SuperclassCache throwable_cache_;
};

}  // namespace jnisym
