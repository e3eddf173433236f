#pragma once

#include <string>
#include <vector>

#include "object/object_file.hpp"

namespace jnisym {

/// A JNINativeMethod. It does not name its class.
struct TableEntry {
  std::string name;
  std::string descriptor;  ///< It looks like one, but may be malformed.
  std::uint64_t address;
  std::uint64_t function = 0;       ///< Its address, if this library defines it.
  std::string imported_function{};  ///< Its symbol, if this library does not.
  /// The descriptor had a leading '!', which marks a fast native on old Android. JVMs reject it.
  bool has_fast_jni_prefix = false;
};

/// Adjacent entries: one table, or several that the linker concatenated.
using EntrySequence = std::vector<TableEntry>;

/// Finds the static tables for RegisterNatives. Even in a stripped library an entry is three
/// consecutive relocated words, which point to a method name, a descriptor and a function.
[[nodiscard]] std::vector<EntrySequence> find_tables(const ObjectFile& object);

}  // namespace jnisym
