#pragma once

#include "check/context.hpp"

namespace jnisym {

/// The texts in which the rules about classes and about members differ.
struct LookupWording {
  std::string_view plural_noun;
  std::string problem;  ///< Follows the library's file name in the message.
  /// The fix if nothing similar exists. It introduces `keep_rule`.
  std::string_view absent_fix;
  std::string keep_rule;
};

/// Reports a missing lookup as an error, and an unverified one as a warning.
void report_lookup_failure(const LookupFailure& failure, Subject subject,
                           const LookupWording& wording, const Project& project,
                           DiagnosticSink& sink);

}  // namespace jnisym
