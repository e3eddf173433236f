#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "ir/program.hpp"
#include "jni/model/call_site.hpp"

namespace jnisym::machine {

struct TracingResult {
  JniAnalysis analysis;  ///< Its functions have no symbols.
  /// The class names and method descriptors that the code refers to.
  std::set<std::string> referenced_strings{};
  /// Every value that JNI_OnLoad can return, ascending. Empty if that is unknown.
  std::vector<std::int32_t> hook_results{};
  bool refers_to_register_natives = false;  ///< Some instruction has its table offset.
};

/// Finds the JNI calls of a library; docs/analysis.md has an example. `entry_points` are sorted by
/// address. Other libraries may call `global_functions`. dladdr reports `file_name`.
[[nodiscard]] TracingResult analyze_jni_calls(Program program,
                                              std::span<const EntryPoint> entry_points,
                                              std::vector<std::uint64_t> global_functions,
                                              std::string_view file_name);

}  // namespace jnisym::machine
