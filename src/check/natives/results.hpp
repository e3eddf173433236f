#pragma once

#include <set>
#include <vector>

#include "check/near_miss/diagnosis.hpp"
#include "platform/os_hint.hpp"
#include "project/bindings.hpp"

namespace jnisym {

/// A Binding with the reason why it fails, if it does. The reason may change `status`.
struct NativeResult : Binding {
  std::optional<Cause> cause{};
  std::vector<Candidate> candidates{};
  /// Its library is absent or is for another machine, which another rule reports.
  bool lacks_usable_library = false;
  bool has_name_in_library = false;  ///< A library that can register natives has the string.
  bool is_beyond_count = false;      ///< The count given to RegisterNatives excludes its entry.
  bool is_obfuscated = false;  ///< A shrinker renamed it, its class, or a class in its descriptor.
};

[[nodiscard]] inline bool has_same_class(const Binding& a, const Binding& b) {
  return a.native->owner == b.native->owner;
}

/// A Java_ export that no native uses.
struct Orphan {
  std::string_view symbol;
  const NativeLibrary* library;
};

/// The natives and exports of one target. Borrows the project.
struct TargetResult {
  Target target;
  LibraryList libraries{};              ///< The inputs, and the dependencies that bind a native.
  std::vector<NativeResult> natives{};  ///< Sorted, and complete for each class.
  std::vector<Orphan> orphans{};
  /// The classes that the libraries expect and the inputs lack, if a native may be obfuscated.
  std::set<std::string> absent_classes{};
};

/// One result for each target that has or lacks a library, sorted by target.
[[nodiscard]] std::vector<TargetResult> diagnose_bindings(const Project& project);

/// Returns `result` with `absent_classes` and each `is_obfuscated` set.
[[nodiscard]] TargetResult mark_obfuscated_natives(TargetResult result, const Project& project);

/// The hint in the name of `type`. It is unambiguous if `project` has a counterpart for another
/// system, as a/linux/Port is for a/mac/Port, and PortLinux for PortWindows.
[[nodiscard]] std::optional<OsHint> find_class_os_hint(const NativeClass& type,
                                                       const Project& project);

}  // namespace jnisym
