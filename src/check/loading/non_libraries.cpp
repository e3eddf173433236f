#include "check/loading/non_libraries.hpp"

#include <algorithm>
#include <array>

#include "platform/platform_path.hpp"

namespace jnisym {

NonLibraryRole classify_non_library(const LibraryFile& file, FileKind kind) {
  constexpr std::array linker_inputs{FileKind::linker_script, FileKind::text_stub};
  constexpr std::array payloads{FileKind::executable, FileKind::zip_archive,
                                FileKind::unknown_data};
  if (!file.has_library_name || file.path.contains(".dSYM/") ||
      (!file.is_in_archive && std::ranges::contains(linker_inputs, kind))) {
    return NonLibraryRole::build_artifact;
  }
  if (!file.android_abi.empty() && std::ranges::contains(payloads, kind)) {
    return NonLibraryRole::android_payload;
  }
  const bool is_foreign =
      kind == FileKind::foreign_binary || parse_platform_path(file.path_in_source).is_foreign_os;
  return is_foreign ? NonLibraryRole::foreign_library : NonLibraryRole::broken_library;
}

}  // namespace jnisym
