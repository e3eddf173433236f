#pragma once

#include <cstdint>
#include <string_view>
#include <variant>

#include "check/fixes/fixes.hpp"
#include "check/rule.hpp"

namespace jnisym {

/// What goes wrong only in a running program, so that `check` has no rule for it.
enum class RunTimeKind : std::uint8_t {
  load_hook,       ///< JNI_OnLoad, or the start of an agent, failed.
  already_loaded,  ///< A library or an agent was loaded twice.
  code,            ///< A function of JVMTI, JDWP or JNI returned an error.
  crash,           ///< Native code crashed, or misused JNI in a way that can crash.
};

using ProblemKind = std::variant<RuleId, RunTimeKind>;

[[nodiscard]] std::string_view name_of(const ProblemKind& kind);

/// What a line that matches a topic is to the reader of a log.
enum class LineRole : std::uint8_t {
  problem,
  java_or_native,  ///< A problem that Java code can cause too; the frame below it tells which.
  last_resort,     ///< A problem, if the line holds no error code.
  provisional,     ///< The next problem with the same library may be the real one, and replaces it.
  harmless,        ///< It only looks like a later topic.
  native_frame,    ///< In a stack trace, a native method that the problem above it is in.
  crash_start,     ///< The first line of a crash report.
  crash_site,      ///< The frame in which a crash happened.
  app_frame,       ///< A frame of an app's library. It is the site of a crash that has none yet.
  jni_frame,       ///< A JNI function in a native stack. Only a report's first one is at fault.
};

/// A fix that is made by code. `check` gives most of them too.
enum class SharedFix : std::uint8_t {
  none,
  native_function,
  bare_library_name,
  absent_library,
  absent_or_unreachable_library,
  undefined_symbol,
  outdated_library,
  wrong_c_library,
  too_new,
  absent_class,
  absent_or_dotted_class,
  absent_member,
};

/// One thing that runtimes report, with all the ways in which they word it. In `message`, `cause`
/// and `fix`, a field in braces stands for its value. The texts lie in the row, since pointers
/// would have to be relocated at every start.
struct Topic {
  ProblemKind kind = RunTimeKind::crash;
  LineRole role = LineRole::problem;
  char patterns[640]{};  ///< One to a line; see matching/pattern.hpp.
  char message[128]{};
  char cause[320]{};
  bool blames_shrinker = false;  ///< `cause` does, which is wrong for a class of the JDK.
  std::variant<SharedFix, LoadError> shared_fix = SharedFix::none;
  char fix[320]{};  ///< Follows the shared fix.
  char code[72]{};  ///< The full name of an error that the message stands for.
};

}  // namespace jnisym
