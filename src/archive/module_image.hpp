#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/bytes/byte_source.hpp"

// The file lib/modules, in which a JDK since 9 keeps its classes ("jimage"). It is a header, a hash
// table, the locations of the resources, the strings that locations refer to, and the resources.
//
// A location is a list of numbers, each behind a byte that has its kind in the high five bits and
// its length less one in the low three. So 08 05 19 01 2C 00 says that the module's name is the
// string at 5 (kind 1) and the base name the string at 0x12C (kind 3), and then ends (kind 0).

namespace jnisym {

struct ImageResource {
  std::uint32_t location;  ///< Where it is described, among the locations.
  std::uint64_t start;     ///< In the file.
  std::uint64_t end;
  std::uint64_t size;  ///< When it is not compressed.
  bool is_compressed;
  std::string_view module;
  std::string_view parent;  ///< "java/lang"
  std::string_view base;    ///< "Object"
  std::string_view extension;

  /// Within its module: "java/lang/Object.class".
  [[nodiscard]] std::string path() const;
};

class ModuleImage {
public:
  /// Whether a file that starts with these bytes is an image, of either byte order.
  [[nodiscard]] static bool has_magic(std::string_view head);
  /// Reads the index. Throws InputError.
  [[nodiscard]] static ModuleImage read(const ByteSource& source);

  /// The class files, in the order of the file. They borrow this object.
  [[nodiscard]] std::vector<ImageResource> classes() const;
  [[nodiscard]] ImageResource resource_at(std::uint32_t location) const;

  /// The content, named "modules!/java.base/java/lang/Object.class". `image` is the file that this
  /// was read from, or a caching copy of it.
  [[nodiscard]] ByteSource extract(const ByteSource& image, const ImageResource& resource) const;

private:
  ModuleImage(ByteSource index, std::endian order) : index_{std::move(index)}, order_{order} {}

  /// A reader over the part of the index from `start` to `end`.
  [[nodiscard]] ByteReader section(std::uint64_t start, std::uint64_t end) const;
  [[nodiscard]] std::string_view string_at(std::uint64_t offset) const;

  ByteSource index_;
  std::string_view index_bytes_;  ///< All of `index_`, which keeps them in memory.
  std::endian order_;
  std::uint64_t image_size_ = 0;
  std::uint64_t offsets_start_ = 0;
  std::uint64_t locations_start_ = 0;
  std::uint64_t strings_start_ = 0;
};

}  // namespace jnisym
