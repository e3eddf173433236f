#pragma once

#include <string>
#include <string_view>

#include "generate/keep_rules/kept.hpp"

namespace jnisym::cli {

/// reachability-metadata.json, as schemas 1.1 and 1.2 have it.
[[nodiscard]] std::string graalvm_metadata(const KeptClasses& classes);

/// The older jni-config.json.
[[nodiscard]] std::string graalvm_jni_config(const KeptClasses& classes);

/// Whether `text` has only the keys, and exactly the layout and order, that one of those two
/// writes.
[[nodiscard]] bool is_generated_graalvm(std::string_view text);

}  // namespace jnisym::cli
