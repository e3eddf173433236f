#include "platform/systems/runtimes.hpp"

#include <algorithm>
#include <string>

#include "jnisym/support/text.hpp"
#include "support/text/word_lists.hpp"

namespace jnisym {
namespace {

/// `stem` is in lower case, without ".dll": "msvcp140_1d", "vcruntime140", "mfc140ud".
Runtime classify_runtime_dll(std::string_view stem) {
  if (starts_with_any(stem,
                      "libgcc_s_ libstdc++- libwinpthread- libc++ libunwind libgomp- "
                      "libgfortran- libquadmath- libssp- libatomic- libmcfgthread- "
                      "cygwin1 msys-2.0")) {
    return Runtime::mingw;
  }
  if (stem == "ucrtbased" || stem == "msvcrtd") {
    return Runtime::msvc_debug;
  }
  std::string_view version = stem;
  const bool is_msvc = any_word("vcruntime msvcp msvcr vcomp vcamp concrt vccorlib mfcm mfc",
                                [&](std::string_view prefix) { return consume(version, prefix); });
  // The first digit is that of versions 7 to 9, or 10 and later. 4.2 and 6.0 are part of Windows.
  if (!is_msvc || !starts_with_any(version, "1 7 8 9")) {
    return Runtime::none;
  }
  // The "d" may come before a suffix: "msvcp140d_atomic_wait", but "msvcp140_1d".
  const bool is_debug = version.ends_with('d') || take_until(version, '_').ends_with('d');
  return is_debug ? Runtime::msvc_debug : Runtime::msvc;
}

bool is_jdk_library(std::string_view stem) {
  return is_one_of(stem,
                   "jvm java jawt jli jsig jimage verify net nio zip awt mawt awt_xawt "
                   "awt_lwawt awt_headless mlib_image osxapp");
}

}  // namespace

Runtime classify_runtime_library(std::string_view name) {
  name = after_last(name, '/');
  if (const std::string lower = lower_case(name); lower.ends_with(".dll")) {
    const std::string_view stem = std::string_view{lower}.substr(0, lower.size() - 4);
    return is_jdk_library(stem) ? Runtime::jdk : classify_runtime_dll(stem);
  }
  std::string_view suffix = name;
  if (consume(suffix, "lib") && is_jdk_library(take_until(suffix, '.')) &&
      (suffix == "so" || suffix == "dylib")) {
    return Runtime::jdk;
  }
  if (starts_with_any(name, "libc++_shared.so libgnustl_shared.so libstlport_shared.so")) {
    return Runtime::ndk;
  }
  if (starts_with_any(name, "libstdc++. libgcc_s.")) {
    return Runtime::gcc;
  }
  return starts_with_any(name, "libasan. libubsan. libtsan. liblsan. libhwasan. libclang_rt.")
             ? Runtime::sanitizer
             : Runtime::none;
}

bool is_jvm_symbol(std::string_view symbol) {
  return starts_with_any(
      symbol,
      "JVM_ JNU_ JLI_ JAWT_ jio_ JNI_CreateJavaVM JNI_GetCreatedJavaVMs "
      "JNI_GetDefaultJavaVMInitArgs AsyncGetCallTrace gHotSpotVM jvmciHotSpotVM");
}

bool is_cxx_runtime_symbol(std::string_view symbol) {
  if (!consume(symbol, "_Z")) {
    return starts_with_any(symbol, "__cxa_ __gxx_personality_ __dynamic_cast __once_proxy");
  }
  if (starts_with_any(symbol, "nw na dl da")) {
    return true;
  }
  // Tables, thunks and guards have a prefix before the name that they are for.
  if (starts_with_any(symbol, "Th Tv")) {
    symbol.remove_prefix(std::min(symbol.find('N'), symbol.size()));
  } else if (starts_with_any(symbol, "TV TT TI TS GV")) {
    symbol.remove_prefix(2);
    const bool is_of_builtin_type = symbol.size() <= 4 && std::ranges::none_of(symbol, is_digit);
    if (is_of_builtin_type) {
      return true;
    }
  }
  consume(symbol, "N");
  consume(symbol, "K");
  return starts_with_any(symbol, "St Sa Sb Ss Si So Sd 9__gnu_cxx 10__cxxabiv1 11__gnu_debug");
}

bool is_compiler_runtime_symbol(std::string_view symbol) {
  if (starts_with_any(symbol,
                      "_Unwind_ __aeabi_ __gnu_ __gcc_personality_ __emutls_ __sync_ "
                      "__register_frame __deregister_frame __clear_cache __cpu_ __bid_")) {
    return true;
  }
  // Such as "__udivti3" and "__floatundidf".
  return symbol.starts_with("__") && symbol.size() > 6 &&
         (is_digit(symbol.back()) || starts_with_any(symbol, "__fix __float")) &&
         std::ranges::all_of(symbol.substr(2), is_alnum);
}

}  // namespace jnisym
