#pragma once

#include <span>
#include <string>

#include "generate/header.hpp"

namespace jnisym {

/// A C file, valid as C++ too, that includes the classes' separate headers and defines each native
/// to throw UnsupportedOperationException. With tables, it has a JNI_OnLoad that registers them.
[[nodiscard]] std::string stub_file(std::span<const JavaClass* const> classes, Hierarchy& hierarchy,
                                    Registration registration);

}  // namespace jnisym
