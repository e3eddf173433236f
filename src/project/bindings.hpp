#pragma once

#include <array>
#include <unordered_set>

#include "project/project.hpp"

namespace jnisym {

/// From best to worst.
enum class BindingStatus : std::uint8_t { bound, registered, vm, unverified, conflict, missing };

inline constexpr auto binding_status_names = std::to_array<std::string_view>(
    {"bound", "registered", "vm", "unverified", "conflict", "missing"});

constexpr std::string_view to_string(BindingStatus status) {
  return binding_status_names.at(std::to_underlying(status));
}

constexpr bool is_linked(BindingStatus status) {
  return status < BindingStatus::unverified;
}

enum class UnverifiedReason : std::uint8_t {
  ambiguous_table,
  class_not_named,
  dotted_class_name,
  no_load_hook,
  shadowed_load_hook,
  unused_registrar,
  name_only,
  unterminated_strings,
};

/// How a JVM binds one native on one target.
struct Binding {
  const Native* native = nullptr;
  BindingStatus status = BindingStatus::missing;
  std::optional<UnverifiedReason> unverified_reason{};
  std::string_view bound_symbol{};  ///< As the library spells it; empty unless an export matches.
  const NativeLibrary* library = nullptr;  ///< The one with the symbol or the other evidence.
  /// The members of a group that do not link it, if other members for the same target do.
  LibraryList failing_libraries{};

  /// `bound_symbol`, or else the symbol that a library should export, if there is one.
  [[nodiscard]] std::optional<std::string_view> get_symbol() const {
    return bound_symbol.empty() ? native->symbol() : bound_symbol;
  }
};

/// The bindings of all natives on one target. Borrows the project.
struct BindingTable {
  Target target;
  LibraryList loadable_libraries{};  ///< Those that can load on `target`, with dependencies.
  LibraryList libraries{};  ///< Of those, the inputs and the dependencies that bind some native.
  std::vector<Binding> bindings{};  ///< Sorted by native, and complete for each class.
  LibraryMap<std::unordered_set<std::string_view>> used_symbols{};

  /// Whether some native is bound to the export `symbol` of `library`, or to an alias of it.
  [[nodiscard]] bool is_used(const NativeLibrary& library, std::string_view symbol) const;
};

/// One table for each target that has or lacks a library, sorted by target.
[[nodiscard]] std::vector<BindingTable> bind_natives(const Project& project);

}  // namespace jnisym
