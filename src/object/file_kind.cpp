#include "object/file_kind.hpp"

#include <algorithm>
#include <array>

#include "jnisym/support/text.hpp"

namespace jnisym {
namespace {

using namespace std::string_view_literals;

struct Lookalike {
  std::string_view magic;
  FileKind kind;
};

constexpr auto lookalikes = std::to_array<Lookalike>({
    {"!<arch>\n", FileKind::archive_or_import_library},
    {"!<thin>\n", FileKind::static_archive},
    {"\x64\x86", FileKind::coff_object_file},
    {"\x4C\x01", FileKind::coff_object_file},
    {"\x64\xAA", FileKind::coff_object_file},
    {"\0\0\xFF\xFF"sv, FileKind::coff_object_file},
    {"BC\xC0\xDE", FileKind::bitcode},
    {"\xDE\xC0\x17\x0B", FileKind::bitcode},
    {"PK\3\4", FileKind::zip_archive},  // Android apps ship data under a library's name.
    {"--- !tapi", FileKind::text_stub},
});

/// The JVMs of AIX, z/OS and HP-UX load these, but jnisym cannot read them.
constexpr auto foreign_formats = std::to_array<std::string_view>(
    {"\x01\xDF", "\x01\xF7", "<bigaf>\n", "IEWPLMH ", "\xC9\xC5\xE6\xD7", "\x02\x10\x01\x0E"});

bool is_linker_script(std::string_view head) {
  const auto has = [&](std::string_view command) {
    return head.contains(formatted("{}(", command)) || head.contains(formatted("{} (", command));
  };
  return !head.contains('\0') && (has("GROUP") || has("INPUT") || has("OUTPUT_FORMAT"));
}

}  // namespace

std::string_view description_of(FileKind kind) {
  switch (kind) {
    case FileKind::executable:
      return "an executable";
    case FileKind::object_file:
      return "an object file";
    case FileKind::coff_object_file:
      return "a COFF object file";
    case FileKind::bitcode:
      return "an LLVM bitcode object file";
    case FileKind::static_archive:
      return "a static archive";
    case FileKind::archive_or_import_library:
      return "a static archive or import library";
    case FileKind::core_dump:
      return "a core dump";
    case FileKind::debug_information:
      return "a file of debug information";
    case FileKind::linker_script:
      return "a linker script";
    case FileKind::text_stub:
      return "a text stub for Apple's linker";
    case FileKind::zip_archive:
      return "a zip archive";
    case FileKind::foreign_binary:
      return "an AIX, z/OS or HP-UX binary";
    case FileKind::empty:
      return "an empty file";
    case FileKind::git_lfs_pointer:
      return "a Git LFS pointer";
    case FileKind::text:
      return "a text file";
    case FileKind::unknown_data:
      break;
  }
  return "data in no known format";
}

FileKind kind_by_content(const ByteSource& source) {
  const Bytes bytes = source.read_up_to(0, 4096);
  const auto starts_with = [&](std::string_view magic) { return bytes.view().starts_with(magic); };
  for (const Lookalike& lookalike : lookalikes) {
    if (starts_with(lookalike.magic)) {
      return lookalike.kind;
    }
  }
  if (std::ranges::any_of(foreign_formats, starts_with)) {
    return FileKind::foreign_binary;
  }
  if (is_linker_script(bytes.view())) {
    return FileKind::linker_script;
  }
  if (source.size() == 0) {
    return FileKind::empty;
  }
  if (starts_with("version https://git-lfs")) {
    return FileKind::git_lfs_pointer;
  }
  const bool is_text = std::ranges::all_of(
      bytes.view().substr(0, 512), [](char c) { return !is_ascii(c) || c >= ' ' || is_space(c); });
  return is_text ? FileKind::text : FileKind::unknown_data;
}

void refuse_library_lookalike(const ByteSource& source) {
  if (const FileKind kind = kind_by_content(source); is_lookalike(kind)) {
    throw NotALibrary{source, kind};
  }
}

}  // namespace jnisym
