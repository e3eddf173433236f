#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "jnisym/codes/decoder.hpp"

// Finds the codes in a whole line of a log, or in a value as a debugger prints it.

namespace jnisym {

/// What a line holds. A code that is there twice, as in "JVMTI_ERROR_WRONG_PHASE(112)", is one.
struct LineCodes {
  std::vector<Code> codes;
  /// A number that stands where a code would, but is none.
  std::optional<std::int64_t> unknown_number;
};

/// Whether the caller knows that the line holds a code.
enum class Certainty : std::uint8_t {
  holds_code,  ///< So a number that nothing marks as one may be it.
  any_line,    ///< A number counts only as the result of something in JVMTI, JDWP or JNI.
};

/// JVMTI and JDWP errors, and JNI results.
[[nodiscard]] LineCodes find_errors(std::string_view line, Certainty certainty);
/// JVMTI events, or JDWP's in a line about JDWP.
[[nodiscard]] LineCodes find_events(std::string_view line);
/// Flags or a number, or a Thread.State as a thread dump has it.
[[nodiscard]] LineCodes find_thread_states(std::string_view line);

/// The first function of a jvmtiEnv that the line names. Null if there is none.
[[nodiscard]] const Constant* find_jvmti_function(std::string_view line);

}  // namespace jnisym
