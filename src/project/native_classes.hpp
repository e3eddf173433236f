#pragma once

#include "project/library_groups.hpp"

namespace jnisym {

/// A class with natives, and the libraries against which it is checked.
struct NativeClass {
  std::span<const Native> natives;
  const Source* source;
  Framework framework = Framework::none;  ///< What binds its natives at run time, if not JNI.
  /// The groups that provide its natives, under correct or wrong names. See `is_candidate_for`.
  std::vector<const LibraryGroup*> groups{};
  /// Copies in other archives of a library that its own source has. It would not load those.
  std::vector<const LibraryGroup*> foreign_copies{};
  std::set<Target> targets{};  ///< Empty if no group is a candidate for it.

  [[nodiscard]] const std::string& get_name() const { return get_class_name(natives.front()); }
};

/// The element of `classes`, which are sorted by name, that is called `name`, or null.
template <typename Classes>
[[nodiscard]] auto* find_native_class(Classes& classes, std::string_view name) {
  const auto match = std::ranges::lower_bound(classes, name, {}, &NativeClass::get_name);
  return match != classes.end() && match->get_name() == name ? &*match : nullptr;
}

/// Whether `group` provides the natives of `type`, provides its package, or is an argument.
[[nodiscard]] bool is_candidate_for(const LibraryGroup& group, const NativeClass& type);

/// The symbols or table entries that resemble the name of one unbound native.
struct SimilarSymbols {
  std::vector<std::pair<std::string, const NativeLibrary*>> symbols{};
  bool is_in_other_class = false;  ///< They have its method name, but another class name.
};

using ExportPredicate = std::function<bool(const NativeLibrary&, const NamedExport&)>;

/// Returns one element for each of `natives`, considering only the exports that pass `is_unused`.
/// `check` implements it with its near-miss rules.
using SimilarSymbolFinder = std::function<std::vector<SimilarSymbols>(
    std::span<const Native* const> natives, const DependencyGraph& graph,
    const LibraryMap<Registrations>& registrations, const ExportPredicate& is_unused)>;

/// Of identical copies of a class, the first source by path is chosen, so that the result does not
/// depend on the order of the inputs.
[[nodiscard]] ClassSources find_class_sources(const Inputs& inputs);

/// What `resolve_native_classes` reads.
struct NativeClassContext {
  const Inputs& inputs;
  const NativeIndex& natives;
  const ClassSources& class_sources;
  const DependencyGraph& graph;
  const LibraryMap<Registrations>& registrations;
  std::span<const LibraryGroup> groups;
  const SimilarSymbolFinder& find_similar_symbols;
};

/// The classes of `context.natives`, sorted by name, with their groups and targets.
[[nodiscard]] std::vector<NativeClass> resolve_native_classes(const NativeClassContext& context);

}  // namespace jnisym
