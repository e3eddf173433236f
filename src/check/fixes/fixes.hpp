#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// The fixes that `check` and `explain` share. A name may be "" if it is unknown, and class names
// are in internal form. Each fix is one line without a full stop, and is not yet `printable`.

namespace jnisym {

/// A property of a library for which a loader rejects it.
enum class LoadError : std::uint8_t {
  executable_stack,
  initial_exec_tls,
  no_dlopen,
  text_relocations,
  no_sysv_hash,
  no_section_headers,
  writable_code,
  path_in_needed,
  unsigned_code,
  segment_alignment,
  zip_alignment,
  jni_version,
};

/// What usually defines a symbol, as far as its name shows.
enum class SymbolProvider : std::uint8_t {
  cxx_runtime,
  android_log,
  libatomic,
  sanitizer,
  zlib,
  glibc,
  native_function,
  unknown,
};

/// `symbol` is as C spells it.
[[nodiscard]] SymbolProvider guess_provider(std::string_view symbol);

/// Whether `dependency` is a path on the machine that linked the dependent library.
[[nodiscard]] bool is_link_time_path(std::string_view dependency);

inline constexpr std::string_view wrong_c_library_fix =
    "build the library once for each C library: on a glibc system, on musl (Alpine), and with the "
    "NDK for Android";

[[nodiscard]] std::string suggest_load_error_fix(LoadError error);
[[nodiscard]] std::string suggest_undefined_symbol_fix(SymbolProvider provider);
/// `dependency` is not found. Recognizes paths, C libraries and the runtimes of compilers.
[[nodiscard]] std::string suggest_absent_library_fix(std::string_view dependency);
/// `dependency` is shipped, but is on no search path.
[[nodiscard]] std::string suggest_unreachable_library_fix(std::string_view dependency);
/// `provider` lacks an import that it defined when the dependent library was linked.
[[nodiscard]] std::string suggest_outdated_library_fix(std::string_view provider);
/// `system` is "glibc", "glibcxx", "macos" or "android", and `oldest` the version to run on.
[[nodiscard]] std::string suggest_too_new_fix(std::string_view system, std::string_view oldest);

/// The class is not shipped, or a shrinker removed or renamed it.
[[nodiscard]] std::string suggest_absent_class_fix(std::string_view class_name);
/// The same for a method or field. `descriptor` may be "" or malformed.
[[nodiscard]] std::string suggest_absent_member_fix(std::string_view class_name,
                                                    std::string_view name,
                                                    std::string_view descriptor);
/// FindClass was given a `class_name` such as "java.lang.String".
[[nodiscard]] std::string suggest_dotted_class_fix(std::string_view class_name);

}  // namespace jnisym
