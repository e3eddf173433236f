#pragma once

#include <string>

#include "cli/args/command.hpp"

namespace jnisym::cli {

[[nodiscard]] std::string program_help();
[[nodiscard]] std::string command_help(const Command& command);
[[nodiscard]] std::string usage_of(const Command& command);

}  // namespace jnisym::cli
