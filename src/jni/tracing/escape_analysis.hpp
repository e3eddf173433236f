#pragma once

#include "jni/tracing/global_state.hpp"

namespace jnisym::machine {

/// The functions that may initialize a static string which one of `readers` refers to, or gets
/// from a call.
[[nodiscard]] FunctionSet find_string_initializers(const Program& program, const XrefIndex& xrefs,
                                                   const FunctionSet& readers);

struct ImmutableStrings {
  Memory memory{};  ///< Contains them.
  std::size_t count = 0;
  FunctionSet users{};          ///< The functions that refer to one, or get one from a call.
  FunctionSet skipped_users{};  ///< The functions that refer to a string past the limit.
};

/// Finds the static strings to which one of `readers` refers and which nothing modifies. The file
/// does not say which are const, so each function that refers to one is interpreted:
///
///   env->FindClass(name.c_str());      leaves it immutable
///   if (shaded) name = other;          modifies it
///   options["class"] = &name;          lets its address escape
[[nodiscard]] ImmutableStrings find_immutable_strings(const Program& program,
                                                      const XrefIndex& xrefs,
                                                      const GlobalState& globals,
                                                      const FunctionSet& readers,
                                                      SymbolTable& symbols);

}  // namespace jnisym::machine
