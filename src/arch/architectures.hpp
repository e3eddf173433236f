#pragma once

#include "arch/aarch64/architecture.hpp"
#include "arch/x86/architecture.hpp"

namespace jnisym::machine {

/// Empty for a CPU that has no lifter.
inline std::optional<Architecture> find_architecture(const Target& target) {
  if (target.cpu.name() == "x86_64") {
    return x86::make_architecture(target);
  }
  return target.cpu.name() == "aarch64" ? std::optional{aarch64::make_architecture(target)}
                                        : std::nullopt;
}

}  // namespace jnisym::machine
