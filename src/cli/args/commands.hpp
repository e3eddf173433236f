#pragma once

#include <array>
#include <string_view>

#include "cli/args/command.hpp"

namespace jnisym::cli {

// Each source has a namespace, so that its local names do not clash in a unity build.
// clang-format off
namespace check_command { extern const Command definition; }
namespace completion_command { extern const Command definition; }
namespace decode_command {
extern const Command definition;
extern const Command decode_error_definition;
extern const Command decode_event_definition;
extern const Command thread_state_definition;
}
namespace decode_mark_command { extern const Command definition; }
namespace demangle_command { extern const Command definition; }
namespace descriptor_command { extern const Command definition; }
namespace explain_command { extern const Command definition; }
namespace export_list_command { extern const Command definition; }
namespace exports_command { extern const Command definition; }
namespace header_command { extern const Command definition; }
namespace keep_rules_command { extern const Command definition; }
namespace lookups_command { extern const Command definition; }
namespace mangle_command { extern const Command definition; }
namespace members_command { extern const Command definition; }
namespace natives_command { extern const Command definition; }
namespace vm_symbol_command { extern const Command definition; }
// clang-format on

struct ListedCommand {
  const Command* command;
  std::string_view heading{};  ///< For the first of the commands that help lists under one task.
};

/// In the order that help shows them.
inline constexpr auto all_commands = std::to_array<ListedCommand>({
    {&check_command::definition, "Find what is wrong"},
    {&explain_command::definition},
    {&natives_command::definition, "Look inside classes and libraries"},
    {&members_command::definition},
    {&exports_command::definition},
    {&lookups_command::definition},
    {&header_command::definition, "Write files for a build"},
    {&export_list_command::definition},
    {&keep_rules_command::definition},
    {&mangle_command::definition, "Convert names"},
    {&demangle_command::definition},
    {&descriptor_command::definition},
    {&vm_symbol_command::definition},
    {&decode_command::definition, "Decode numbers"},
    {&decode_command::decode_error_definition},
    {&decode_command::decode_event_definition},
    {&decode_command::thread_state_definition},
    {&decode_mark_command::definition},
    {&completion_command::definition, "Set up"},
});

}  // namespace jnisym::cli
