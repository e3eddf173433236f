#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "classes/java_class.hpp"
#include "support/bytes/byte_reader.hpp"

namespace jnisym {

/// The texts of a Methodref, not yet decoded.
struct MemberReference {
  std::string_view owner;
  std::string_view name;
  std::string_view descriptor;
};

/// The constant pool of a class file (JVMS 4.4). Entries are located once and read on demand.
/// An accessor takes its index from `from`, and throws InputError if the entry is of another kind.
class ConstantPool {
public:
  /// Consumes the pool. `file` must cover the whole class file.
  explicit ConstantPool(ByteReader& file);

  /// The bytes of a Utf8 entry, not yet decoded.
  [[nodiscard]] std::string_view utf8(ByteReader& from, std::string_view field) const;
  [[nodiscard]] std::string_view class_name(ByteReader& from, std::string_view field) const;
  /// The value for a field whose descriptor is `tag`.
  [[nodiscard]] std::uint64_t number(ByteReader& from, char tag) const;

  /// These two are empty if the entry is of another kind.
  [[nodiscard]] std::string_view class_if_any(std::size_t index) const;
  [[nodiscard]] std::optional<MemberReference> method_if_any(std::size_t index) const;

  /// A quick test that is false for nearly every class that does not use JNA.
  [[nodiscard]] bool names_jna() const { return names_jna_; }
  /// The framework whose method for binding natives is referred to.
  [[nodiscard]] Framework called_framework() const;

private:
  /// A reader at the entry's first byte after its tag.
  [[nodiscard]] ByteReader entry(ByteReader& from, std::uint8_t tag, std::string_view field) const;

  [[nodiscard]] std::optional<ByteReader> find_entry(std::size_t index, std::uint8_t tag) const;

  ByteReader file_;
  std::vector<std::uint32_t> offsets_;  ///< 0 for an index that has no entry.
  bool names_jna_ = false;
};

}  // namespace jnisym
