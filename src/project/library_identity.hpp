#pragma once

#include "jni/native_library.hpp"

// The one definition of "the same library". Grouping and the choice of a fallback library use it.

namespace jnisym {

/// The natives that a library provides.
struct LibraryIdentity {
  const NativeLibrary* library;
  ClassNameSet classes{};
  std::vector<std::size_t> native_hashes{};  ///< Sorted. Both operands must use one hash function.
};

/// The identity according to the exports alone, which requires no classes and no other library.
[[nodiscard]] LibraryIdentity identify_by_exports(const NativeLibrary& library);

/// Whether `identity` and `candidate` are one library, built for different platforms or options:
/// - with the same name, they provide a common class;
/// - with different names, they share most natives, and `candidate` has all classes of `identity`;
/// - if either provides no class, they have the same name, and the string pool of `identity` has
///   most of the names that the code of `candidate` looks up.
/// A name alone proves nothing, because many unrelated libraries are called libnative.so.
[[nodiscard]] bool is_same_library(const LibraryIdentity& identity,
                                   const LibraryIdentity& candidate);

/// Whether the innermost archive of `a` and `b` is the same, or neither is in an archive.
[[nodiscard]] bool are_in_same_archive(const NativeLibrary& a, const NativeLibrary& b);

}  // namespace jnisym
