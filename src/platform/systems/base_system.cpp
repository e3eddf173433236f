#include "platform/systems/base_system.hpp"

#include "platform/systems/runtimes.hpp"
#include "support/text/sorted_lines.hpp"
#include "support/text/word_lists.hpp"

namespace jnisym {
namespace {

constexpr std::string_view glibc_symbols =
#include "platform/systems/glibc_symbols.inc"
    ;
constexpr std::string_view glibc_math_symbols =
#include "platform/systems/glibc_math_symbols.inc"
    ;
constexpr std::string_view musl_symbols =
#include "platform/systems/musl_symbols.inc"
    ;
constexpr std::string_view bionic_symbols =
#include "platform/systems/bionic_symbols.inc"
    ;
constexpr std::string_view zlib_symbols =
#include "platform/systems/zlib_symbols.inc"
    ;
constexpr std::string_view manylinux_libraries =
#include "platform/systems/manylinux_libraries.inc"
    ;
constexpr std::string_view android_libraries =
#include "platform/systems/android_libraries.inc"
    ;
constexpr std::string_view windows_libraries =
#include "platform/systems/windows_libraries.inc"
    ;

bool is_listed(std::string_view list, std::string_view name) {
  return find_line(list, name).has_value();
}

std::optional<DottedVersion> find_listed_version(std::string_view list, std::string_view name) {
  return DottedVersion::parse(find_line(list, name).value_or(""));
}

bool is_glibc_loader(std::string_view name) {
  return starts_with_any(name, "ld-linux ld.so.1 ld64.so.");
}

bool is_glibc_library(std::string_view name) {
  // Alpha and Itanium number two of the libraries differently.
  return is_listed(manylinux_libraries, name) || is_glibc_loader(name) || name == "libc.so.6.1" ||
         name == "libm.so.6.1";
}

bool is_musl_library(std::string_view name) {
  return is_part_of_musl(name) || name == "libz.so.1";
}

bool is_glibc_symbol(std::string_view symbol) {
  return is_listed(glibc_symbols, symbol) || is_listed(glibc_math_symbols, symbol);
}

}  // namespace

bool is_part_of_musl(std::string_view name) {
  return starts_with_any(name, "libc. libpthread. librt. libm. libdl. libutil. libxnet. ld-musl-");
}

BaseSystem get_base_system(const Target& target, CLibrary c_library) {
  if (target.os == Os::linux_) {
    if (c_library == CLibrary::musl) {
      return BaseSystem::musl;
    }
    return c_library == CLibrary::glibc ? BaseSystem::glibc : BaseSystem::any_linux;
  }
  if (target.os == Os::android) {
    return BaseSystem::android;
  }
  if (target.os == Os::windows) {
    return BaseSystem::windows;
  }
  return target.is_apple() ? BaseSystem::apple : BaseSystem::unlisted;
}

bool is_api_set(std::string_view name) {
  return starts_with_any(lower_case(name), "api-ms-win- ext-ms-");
}

bool has_library(BaseSystem system, std::string_view library) {
  switch (system) {
    case BaseSystem::unlisted:
      return true;
    case BaseSystem::glibc:
      return is_glibc_library(library);
    case BaseSystem::musl:
      return is_musl_library(library);
    case BaseSystem::any_linux:
      return is_glibc_library(library) || is_musl_library(library);
    case BaseSystem::android:
      return is_listed(android_libraries,
                       library.starts_with("/system/lib") ? after_last(library, '/') : library);
    case BaseSystem::apple:
      return starts_with_any(library, "/usr/lib/ /System/");
    case BaseSystem::windows: {
      const std::string name = lower_case(library);
      return is_api_set(name) ||
             is_listed(windows_libraries, name.contains('.') ? name : name + ".dll");
    }
  }
  return false;
}

bool process_defines(BaseSystem system, std::string_view symbol) {
  if (system == BaseSystem::android) {
    return is_listed(bionic_symbols, symbol);
  }
  return is_jvm_symbol(symbol) || (system != BaseSystem::musl && is_glibc_symbol(symbol)) ||
         (system != BaseSystem::glibc && is_listed(musl_symbols, symbol));
}

bool may_define(std::string_view library, std::string_view symbol) {
  library = after_last(library, '/');
  if (library.starts_with("libutil.so.1")) {
    return starts_with_any(symbol, "openpty forkpty login logout logwtmp");
  }
  if (is_part_of_musl(library) || is_glibc_loader(library) || library == "libjvm.so") {
    return false;
  }
  if (library.starts_with("libstdc++.")) {  // It depends on libgcc_s.
    return is_cxx_runtime_symbol(symbol) || is_compiler_runtime_symbol(symbol);
  }
  if (library.starts_with("libgcc_s.")) {
    return is_compiler_runtime_symbol(symbol);
  }
  if (library.starts_with("libatomic.")) {
    return starts_with_any(symbol, "__atomic_ atomic_");
  }
  if (library.starts_with("libz.")) {
    return is_listed(zlib_symbols, symbol);
  }
  return library != "liblog.so" || starts_with_any(symbol, "__android_log_ android_log");
}

std::optional<DottedVersion> find_minimum_glibc(std::string_view symbol) {
  const auto in_libc = find_listed_version(glibc_symbols, symbol);
  return in_libc ? in_libc : find_listed_version(glibc_math_symbols, symbol);
}

std::optional<DottedVersion> find_minimum_api_for_symbol(std::string_view symbol) {
  return find_listed_version(bionic_symbols, symbol);
}

std::optional<DottedVersion> find_minimum_api_for_library(std::string_view library) {
  return find_listed_version(android_libraries, library);
}

}  // namespace jnisym
