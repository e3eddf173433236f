#pragma once

#include <string_view>

#include "codes/tables/jvmti_function_rows.hpp"
#include "jnisym/support/text.hpp"

namespace jnisym {

inline constexpr std::string_view jni_functions_with_results =
    "GetEnv AttachCurrentThread AttachCurrentThreadAsDaemon DetachCurrentThread DestroyJavaVM "
    "CreateJavaVM RegisterNatives UnregisterNatives EnsureLocalCapacity PushLocalFrame GetJavaVM";

/// A line in which `find_errors` finds something with `Certainty::any_line` has one of these words,
/// in some letter case.
template <typename Visit>
constexpr void for_each_error_keyword(const Visit& visit) {
  for (std::string_view rest = jni_functions_with_results; !rest.empty();) {
    visit(take_until(rest, ' '));
  }
  for (const std::string_view word :
       {"jvmti", "jvm ti", "jdwp", "jni_", "jni ", "jni:", "agent_error_", "transport error ",
        "transport_init", "transport_load"}) {
    visit(word);
  }
  for (const rows::FunctionRow& function : rows::jvmti_function) {
    visit(function.name());
  }
}

}  // namespace jnisym
