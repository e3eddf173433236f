#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "classes/natives.hpp"
#include "symbol/target.hpp"

namespace jnisym {

enum class ExportFormat : std::uint8_t { version_script, def, macos, names };

/// A linker's list of what to export. `also` has more functions, by their names in C; one that
/// is no such name throws InputError. Only `names` depends on the target.
[[nodiscard]] std::string export_list(std::span<const Native> natives,
                                      std::span<const std::string> also, ExportFormat format,
                                      const std::optional<Target>& target);

/// Whether all of `text` has the form that `export_list` writes, in any format. The formats `def`
/// and `names` do not show who added a line, so there a function that is neither a native nor a
/// hook must be in `also`.
[[nodiscard]] bool is_generated_export_list(std::string_view text,
                                            std::span<const std::string> also);

}  // namespace jnisym
