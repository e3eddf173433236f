#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "object/file_kind.hpp"
#include "object/format_reader.hpp"

namespace jnisym {

enum class ObjectFormat : std::uint8_t { elf, pe, macho };

/// A shared library for one processor, as its loader would read it. Making one reads only the
/// headers. Each table is read when it is asked for, and throws InputError if it is damaged.
/// Copies share their state, and threads may share one.
class ObjectFile {
public:
  ObjectFile(ObjectFormat format, std::unique_ptr<const FormatReader> reader,
             std::uint64_t slice_offset)
      : format_{format},
        target_{reader->target()},
        slice_offset_{slice_offset},
        reader_{std::move(reader)} {}

  [[nodiscard]] ObjectFormat format() const { return format_; }
  /// An ELF file that names no system is taken for Linux's.
  [[nodiscard]] const Target& target() const { return target_; }
  /// Its place in a universal file, or 0.
  [[nodiscard]] std::uint64_t slice_offset() const { return slice_offset_; }
  [[nodiscard]] const ByteSource& source() const { return layout().source; }

  /// The segments alone: an image without `pointers`. It costs nothing.
  [[nodiscard]] const Image& layout() const { return reader_->layout(); }
  /// With every pointer. The first call reads all relocations, and the result is kept.
  [[nodiscard]] const Image& image() const;

  /// What the loader would find by name, in the file's order.
  [[nodiscard]] std::vector<Symbol> exports(const NameFilter& wanted) const {
    return reader_->exports(wanted);
  }
  /// Whether a DLL exports something under this number. False for other formats.
  [[nodiscard]] bool exports_ordinal(std::uint64_t ordinal) const {
    return reader_->exports_ordinal(ordinal);
  }
  /// What any symbol table defines, exported or not, so little in a stripped file. May repeat.
  void for_each_defined_symbol(const SymbolVisitor& visit) const {
    reader_->for_each_defined_symbol(visit);
  }
  /// Those that the loader would really bind.
  [[nodiscard]] std::vector<Import> imports() const { return reader_->imports(); }
  [[nodiscard]] Linkage linkage() const { return reader_->linkage(); }
  [[nodiscard]] LoadProperties load_properties() const { return reader_->load_properties(); }
  /// Ascending, from .eh_frame_hdr, .pdata or LC_FUNCTION_STARTS, which stripping leaves. Empty if
  /// there is no such table. PE lists no function that leaves the stack alone.
  [[nodiscard]] std::vector<std::uint64_t> function_starts() const;

private:
  struct ImageCache {
    std::mutex mutex;
    std::optional<Image> image;
  };

  ObjectFormat format_;
  Target target_;
  std::uint64_t slice_offset_;
  std::shared_ptr<const FormatReader> reader_;
  std::shared_ptr<ImageCache> cache_ = std::make_shared<ImageCache>();
};

/// Whether a file that starts with these bytes is ELF, PE or Mach-O.
[[nodiscard]] bool has_library_magic(std::string_view head);

/// One library, or one for each processor of a universal file. Throws NotALibrary or InputError.
[[nodiscard]] std::vector<ObjectFile> read_objects(const ByteSource& source);

}  // namespace jnisym
