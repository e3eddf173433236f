#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "classes/natives.hpp"
#include "jni/tables.hpp"
#include "support/text/string_map.hpp"

namespace jnisym {

/// The natives that share one name and descriptor.
struct Signature {
  std::vector<const JavaClass*> classes;  ///< Ascending by address.
  std::vector<const Native*> natives;     ///< Parallel to `classes`.

  /// `type` must be in `classes`.
  [[nodiscard]] const Native* get_native(const JavaClass* type) const;
};

/// Finds natives by name and descriptor, which is all that a table entry has. Borrows them.
class SignatureIndex {
public:
  explicit SignatureIndex(std::span<const std::span<const Native>> natives_by_class);

  /// Null if no class has a native that matches `entry`.
  [[nodiscard]] const Signature* find(const TableEntry& entry) const;

private:
  StringMap<Signature> signatures_;
};

/// An entry that matches no native of the class whose table contains it.
struct UnattributedEntry {
  TableEntry entry;
  const JavaClass* preceding_class;  ///< Of the entry before its group, or null if unknown.
  const JavaClass* following_class;
  std::size_t group;  ///< Equal for adjacent unattributed entries.
};

enum class TableEvidence : std::uint8_t {
  possible,  ///< Some segment with the native's entry matches its class, and perhaps others.
  certain,   ///< Its segment matches only its class, in both partitions.
};

struct Attribution {
  std::unordered_map<const Native*, TableEvidence> evidence{};
  std::vector<UnattributedEntry> unattributed{};
};

/// Infers the class of each entry in `sequences` from the adjacent entries.
[[nodiscard]] Attribution attribute_entries(std::span<const EntrySequence> sequences,
                                            const SignatureIndex& index);

}  // namespace jnisym
