#pragma once

#include <bit>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/bytes/byte_source.hpp"

// Addresses are those in the file's own tables. In a PE file they count from ImageBase.

namespace jnisym {

/// A part of a file that is loaded at `address`.
struct Segment {
  std::uint64_t address = 0;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;  ///< In the file. Zeros may follow in memory.
  bool holds_code = false;
  bool holds_data = false;
};

struct FileRange {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
};

struct AddressRange {
  std::uint64_t start = 0;
  std::uint64_t size = 0;

  [[nodiscard]] bool contains(std::uint64_t address) const { return address - start < size; }
};

/// Answers in logarithmic time whether any of some ranges holds an address.
class AddressSet {
public:
  AddressSet() = default;
  explicit AddressSet(std::vector<AddressRange> ranges);

  [[nodiscard]] bool contains(std::uint64_t address) const;
  /// Ascending. No two overlap.
  [[nodiscard]] const std::vector<AddressRange>& ranges() const { return ranges_; }

private:
  std::vector<AddressRange> ranges_;
};

/// A word that the loader fills with an address: in data, or a slot of the GOT, of the import
/// address table or of the lazy pointers.
struct Pointer {
  std::uint64_t address = 0;
  /// An address in this image, or for an import an index of `Image::import_names`.
  std::uint64_t target = 0;
  bool is_import = false;
};

/// A library as it would lie in memory, whatever its format.
struct Image {
  ByteSource source;
  std::endian order;
  std::uint64_t word_size;
  std::vector<Segment> segments{};  ///< Ascending by address.
  /// Instructions. In ELF's layout, and where it has no sections, whole executable segments.
  AddressSet code{};
  /// What the program may change once it is loaded, with the zeroed memory that no segment holds.
  AddressSet writable{};
  /// A pointer to a function points at data, as on big-endian POWER.
  bool has_function_descriptors = false;
  /// Where the code uses no string: in instructions, and in what only the loader or the unwinder
  /// reads, such as the names of exports.
  std::vector<FileRange> without_strings{};

  std::vector<Pointer> pointers{};  ///< Ascending by address, one for each word.
  /// Spelled as in the file, so with a leading underscore in Mach-O. A PE ordinal is "#12".
  std::vector<std::string> import_names{};
  /// Why some pointers are unknown, if they are.
  std::optional<std::string> pointers_unread{};

  /// Null if no byte of the file is loaded there.
  [[nodiscard]] const Segment* segment_at(std::uint64_t address) const;
  /// Null if the loader does not fill that word.
  [[nodiscard]] const Pointer* pointer_at(std::uint64_t address) const;
  /// The symbol of another library that a pointer leads to, or "".
  [[nodiscard]] std::string_view import_name(const Pointer& pointer) const;
  [[nodiscard]] Bytes read(std::uint64_t address, std::uint64_t size, std::string_view field) const;

  /// The parts of the file in which the code's strings may lie, each once.
  [[nodiscard]] std::vector<Bytes> read_strings() const;
  /// Searches those parts a piece at a time, so it needs little memory.
  [[nodiscard]] bool strings_hold_any(std::initializer_list<std::string_view> texts) const;

  // For the readers. The first three throw InputError for what cannot fit in the file.
  void set_segments(std::vector<Segment> loaded, std::string_view field);
  void add_pointer(Pointer pointer);
  /// Returns the `target` for pointers to that import.
  std::uint64_t add_import_name(std::string_view name);
  void add_range_without_strings(AddressRange range);
};

/// Reads small parts of an image through one buffer, which is quick if addresses mostly ascend.
class ImageWindow {
public:
  explicit ImageWindow(const Image& image) : image_{&image} {}

  /// At least `count` bytes, or all that the segment has left. Valid until the next call.
  [[nodiscard]] std::string_view at(std::uint64_t address, std::uint64_t count);
  /// The same bytes, to be read as fields.
  [[nodiscard]] ByteReader reader_at(std::uint64_t address, std::uint64_t count);
  /// 0 where the file has no bytes.
  [[nodiscard]] std::uint64_t word_at(std::uint64_t address);
  /// The text up to a NUL, if one comes within 64 KiB.
  [[nodiscard]] std::optional<std::string_view> string_at(std::uint64_t address);

private:
  const Image* image_;
  Bytes buffer_;
  std::uint64_t start_ = 0;
  bool ends_segment_ = false;
};

}  // namespace jnisym
