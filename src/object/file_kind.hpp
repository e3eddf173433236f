#pragma once

#include <cstdint>
#include <string_view>

#include "support/bytes/byte_source.hpp"

namespace jnisym {

/// What a file may be that is taken for a shared library.
enum class FileKind : std::uint8_t {
  executable,
  object_file,
  coff_object_file,
  bitcode,
  static_archive,
  archive_or_import_library,
  core_dump,
  debug_information,
  linker_script,
  text_stub,
  zip_archive,
  foreign_binary,  ///< It may well be a library, for a system whose format jnisym cannot read.
  // The rest are in no format that tools make.
  empty,
  git_lfs_pointer,
  text,
  unknown_data,
};

/// Whether it is in a format of its own that is often taken for a library.
constexpr bool is_lookalike(FileKind kind) {
  return kind < FileKind::empty;
}

/// "a static archive", "an executable".
[[nodiscard]] std::string_view description_of(FileKind kind);

/// For a file that does not start as ELF, PE or Mach-O does.
[[nodiscard]] FileKind kind_by_content(const ByteSource& source);

/// The file is sound, but is an object file, an executable or the like.
class NotALibrary : public InputError {
public:
  NotALibrary(const ByteSource& source, FileKind kind)
      : InputError{in_file(source.name()), "this is {}, not {}", description_of(kind),
                   kind == FileKind::foreign_binary ? "ELF, PE or Mach-O" : "a shared library"},
        kind_{kind} {}

  [[nodiscard]] FileKind kind() const { return kind_; }

private:
  FileKind kind_;
};

/// Throws NotALibrary if the file is something else that is often taken for a library.
void refuse_library_lookalike(const ByteSource& source);

}  // namespace jnisym
