#include "platform/placement.hpp"

#include <algorithm>

#include "support/text/word_lists.hpp"

namespace jnisym {
namespace {

/// Whether `linkage` depends on one of the space-separated `names`, ignoring directories.
bool depends_on_any(const Linkage& linkage, std::string_view names,
                    bool (*matches)(std::string_view, std::string_view) = is_one_of) {
  return std::ranges::any_of(linkage.needed, [&](const NeededLibrary& needed) {
    return matches(after_last(needed.name, '/'), names);
  });
}

/// For an ELF file that Linux or Android could load. musl and bionic both use the name libc.so, but
/// only bionic has companion libraries or symbol versions.
CLibrary detect_c_library(const Linkage& linkage, Os os) {
  if (depends_on_any(linkage, "libc.so.6 libc.so.6.1 libm.so.6 libpthread.so.0 libdl.so.2")) {
    return CLibrary::glibc;
  }
  if (depends_on_any(linkage, "libc.musl- ld-musl-", starts_with_any)) {
    return CLibrary::musl;
  }
  const bool has_bionic_version = std::ranges::any_of(linkage.needed, [](const auto& needed) {
    return needed.name == "libc.so" && std::ranges::contains(needed.versions, "LIBC");
  });
  const bool has_libc = depends_on_any(linkage, "libc.so");
  if (os == Os::android || has_bionic_version ||
      (has_libc && depends_on_any(linkage, "libm.so libdl.so libandroid.so libc++_shared.so"))) {
    return CLibrary::bionic;
  }
  return has_libc ? CLibrary::musl : CLibrary::unknown;
}

/// Linkers of Solaris and the BSDs do not always set EI_OSABI, but each OS has its own libc soname.
Os detect_os(const Linkage& linkage) {
  if (depends_on_any(linkage, "libc.so.1") &&
      !depends_on_any(linkage, "ld-uClibc ld64-uClibc", starts_with_any)) {
    return Os::solaris;
  }
  if (depends_on_any(linkage, "libc.so.7")) {
    return Os::freebsd;
  }
  if (depends_on_any(linkage, "libc.so.8")) {
    return Os::dragonfly;
  }
  return depends_on_any(linkage, "libc.so.12") ? Os::netbsd : Os::linux_;
}

bool matches_os(const BinaryPlatform& binary, const PathPlatform& path) {
  if (!path.os) {
    return path.format.value_or(binary.format) == binary.format;
  }
  return binary.target.os == *path.os ||
         (binary.has_default_os() && path.os != Os::windows && !is_apple_system(*path.os));
}

}  // namespace

BinaryPlatform detect_platform(Target target, ObjectFormat format, const Linkage& linkage) {
  const Os os = target.os == Os::linux_ ? detect_os(linkage) : target.os;
  const CLibrary c_library =
      os == Os::linux_ || os == Os::android ? detect_c_library(linkage, os) : CLibrary::unknown;
  target.os = c_library == CLibrary::bionic ? Os::android : os;
  return {std::move(target), c_library, format};
}

PathPlatform get_path_platform(const LibraryFile& file, const Source* source) {
  if (!file.android_abi.empty()) {
    const auto target = Target::find(file.android_abi);
    return {.os = Os::android,
            .cpu = target ? target->cpu : Cpu::find(file.android_abi),
            .directory_pattern = "*/",
            .stem = std::string{file.file_name()}};
  }
  const bool is_standalone = source == nullptr || source->kind == Source::Kind::file;
  return parse_platform_path(is_standalone ? get_platform_suffix(file.path) : file.path_in_source);
}

bool matches_path(const BinaryPlatform& binary, const PathPlatform& path) {
  return matches_os(binary, path) && path.accepts_cpu(binary.target.cpu) &&
         are_compatible(path.c_library, binary.c_library);
}

bool constrains_all_libraries(const PathPlatform& path) {
  const bool is_assembly = path.format == ObjectFormat::pe && path.os && path.os != Os::windows;
  return !path.has_platform_directory() || (path.directory_pattern.ends_with("*/") && !is_assembly);
}

Target get_path_target(const BinaryPlatform& binary, const PathPlatform& path,
                       const LibraryFile& file) {
  Target target = binary.target;
  if (path.os) {
    target.os = *path.os;
  } else if (path.format.value_or(binary.format) != binary.format) {
    target.os = path.format == ObjectFormat::pe ? Os::windows : Os::macos;
  }
  if (!file.android_abi.empty() || !path.accepts_cpu(target.cpu)) {
    // If the path specifies only a word size, x86 is assumed.
    target.cpu = path.cpu.value_or(Cpu::named(path.bits == 64U ? "x86_64" : "x86"));
  }
  return target;
}

const Source* find_android_package(const Source& source, const Inputs& inputs) {
  const auto is_android = [](const Source& container) {
    return container.kind == Source::Kind::android_app ||
           container.kind == Source::Kind::android_library;
  };
  const Source* package = is_android(source) ? &source : nullptr;
  while (package != nullptr && package->parent && is_android(inputs.source(*package->parent))) {
    package = &inputs.source(*package->parent);
  }
  return package;
}

}  // namespace jnisym
