#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace jnisym {

/// A function that a JVM calls when it loads or unloads a library or an agent.
struct Hook {
  std::string_view name;
  bool runs_at_load;
};

inline constexpr auto hooks = std::to_array<Hook>({
    {"JNI_OnLoad", true},
    {"JNI_OnUnload", false},
    {"Agent_OnLoad", true},
    {"Agent_OnAttach", true},
    {"Agent_OnUnload", false},
});

/// The hook that a symbol names, decorated or not. A statically linked library appends its own
/// name: JNI_OnLoad_my_lib.
[[nodiscard]] std::optional<Hook> find_hook(std::string_view symbol);

}  // namespace jnisym
