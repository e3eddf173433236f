#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "object/dotted_version.hpp"
#include "platform/c_library.hpp"
#include "symbol/target.hpp"

// What every installation of a system has, from the lists in this directory.

namespace jnisym {

enum class BaseSystem : std::uint8_t {
  unlisted,  ///< FreeBSD, Solaris and others, which have no list.
  glibc,
  musl,
  any_linux,  ///< For a library that depends on no C library, and so may load with either.
  android,
  apple,
  windows,
};

[[nodiscard]] BaseSystem get_base_system(const Target& target, CLibrary c_library);

/// `library` is spelled as in DT_NEEDED. Always true for `BaseSystem::unlisted`.
[[nodiscard]] bool has_library(BaseSystem system, std::string_view library);

/// Windows maps an API set to a DLL by a table, so that no file has its name.
[[nodiscard]] bool is_api_set(std::string_view name);

/// musl is one file, whose loader resolves libm, libpthread and similar names to itself.
[[nodiscard]] bool is_part_of_musl(std::string_view name);

/// Whether an import without a version is found in the C library or the JVM, which are always in
/// the process. Only for Linux and Android.
[[nodiscard]] bool process_defines(BaseSystem system, std::string_view symbol);

/// Whether `library`, of the base system, could define `symbol`, other than by `process_defines`.
/// True for every symbol if `library` has no symbol list.
[[nodiscard]] bool may_define(std::string_view library, std::string_view symbol);

// The first release that has a name; empty if it is unknown or in every release that is in use.
[[nodiscard]] std::optional<DottedVersion> find_minimum_glibc(std::string_view symbol);
[[nodiscard]] std::optional<DottedVersion> find_minimum_api_for_symbol(std::string_view symbol);
[[nodiscard]] std::optional<DottedVersion> find_minimum_api_for_library(std::string_view library);

}  // namespace jnisym
