#pragma once

#include <cstdint>

namespace jnisym::machine {

/// A limit at which the analysis loses precision or coverage, the most severe first.
enum class AnalysisLimit : std::uint8_t {
  step_count,
  call_depth,
  function_size,
  switch_case_count,
  /// Of alternative strings at one instruction, from a table, a switch or conditional moves.
  partition_count,
  static_string_count,
  optional_call_depth,  ///< For callees that are not known to make lookups.
};

}  // namespace jnisym::machine
