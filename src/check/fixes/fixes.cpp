#include "check/fixes/fixes.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "generate/keep_rules/proguard.hpp"
#include "jnisym/support/format.hpp"
#include "jnisym/symbol/mangle.hpp"
#include "platform/systems/runtimes.hpp"
#include "support/text/word_lists.hpp"

namespace jnisym {
namespace {

constexpr std::string_view sanitizer_fix = "ship a build that was made without -fsanitize";

bool is_c_library_name(std::string_view name) {
  return starts_with_any(name, "libc.so libc.musl- ld-linux ld-musl-");
}

bool is_dylib_name(std::string_view name) {
  return name.ends_with(".dylib") || name.ends_with(".jnilib") || name.starts_with('@') ||
         name.contains(".framework/");
}

std::string_view get_dependency_file_name(std::string_view dependency) {
  return or_else(after_last(dependency, '/'), "the needed library");
}

std::string suggest_path_fix(std::string_view dependency) {
  const std::string_view name = after_last(dependency, '/');
  if (is_dylib_name(dependency)) {
    return formatted(
        "ship {0} beside the library, run install_name_tool -change {1} @loader_path/{0} on the "
        "library, and sign it again",
        name, dependency);
  }
  return formatted(
      "link {0} with -Wl,-soname,{0} and then link its user again, with -Wl,-rpath,'$ORIGIN'; ship "
      "the two side by side",
      name);
}

std::string suggest_keep_rule(const std::string& rule) {
  return formatted("if a shrinker removed or renamed it, {}",
                   rule.empty()
                       ? "use the rules that jnisym keep-rules writes"
                       : "add the rule '" + rule + "' (jnisym keep-rules writes them all)");
}

}  // namespace

SymbolProvider guess_provider(std::string_view symbol) {
  using enum SymbolProvider;
  const std::array matches{
      std::pair{cxx_runtime, is_cxx_runtime_symbol(symbol)},
      std::pair{android_log, symbol.starts_with("__android_log_")},
      std::pair{libatomic, symbol.starts_with("__atomic_")},
      std::pair{sanitizer, starts_with_any(symbol, "__asan_ __ubsan_ __tsan_ __hwasan_")},
      std::pair{zlib, starts_with_any(symbol, "deflate inflate adler32 zlibVersion")},
      std::pair{glibc, symbol.starts_with("__") && symbol.ends_with("_chk")},
      std::pair{native_function, symbol.starts_with(jni_prefix)},
      std::pair{unknown, true}};
  return std::ranges::find_if(matches, &std::pair<SymbolProvider, bool>::second)->first;
}

bool is_link_time_path(std::string_view dependency) {
  return dependency.contains('/') && !starts_with_any(dependency, "@ $");
}

std::string suggest_load_error_fix(LoadError error) {
  switch (error) {
    case LoadError::executable_stack:
      return "link with -Wl,-z,noexecstack; the usual cause is an assembly file without a "
             ".note.GNU-stack section";
    case LoadError::initial_exec_tls:
      return "compile with -fPIC -ftls-model=global-dynamic, and remove any tls_model attribute "
             "(configure jemalloc with --disable-initial-exec-tls)";
    case LoadError::no_dlopen:
      return "link without -z nodlopen";
    case LoadError::text_relocations:
      return "compile everything with -fPIC, static libraries and assembly too; -Wl,-z,text makes "
             "the linker name the object at fault";
    case LoadError::no_sysv_hash:
      return "link with -Wl,--hash-style=both";
    case LoadError::no_section_headers:
      return "strip with the NDK's llvm-strip --strip-unneeded, and with no tool that removes "
             "section headers";
    case LoadError::writable_code:
      return "link without -N or --omagic, and give no section both the w and x flags";
    case LoadError::path_in_needed:
      return "link the needed library with -Wl,-soname,NAME, and then link its user again";
    case LoadError::unsigned_code:
      return "run codesign --force --sign - on the library as the last step, or sign it with "
             "your Developer ID";
    case LoadError::segment_alignment:
      return "link with -Wl,-z,max-page-size=16384, as NDK r28 and later do by default";
    case LoadError::zip_alignment:
      return "run zipalign -P 16 4 before signing, as Android Gradle Plugin 8.5.1 and later do";
    case LoadError::jni_version:
      return "end JNI_OnLoad with \"return JNI_VERSION_1_6;\", which every JVM and Android accept";
  }
  std::unreachable();
}

std::string suggest_undefined_symbol_fix(SymbolProvider provider) {
  switch (provider) {
    case SymbolProvider::cxx_runtime:
      return "link with the C++ compiler (g++ or clang++), which adds the C++ runtime";
    case SymbolProvider::android_log:
      return "link with -llog";
    case SymbolProvider::libatomic:
      return "link with -latomic";
    case SymbolProvider::sanitizer:
      return std::string{sanitizer_fix};
    case SymbolProvider::zlib:
      return "link with -lz";
    case SymbolProvider::glibc:
      return std::string{wrong_c_library_fix};
    case SymbolProvider::native_function:
      return "write the function, and in C++ declare it extern \"C\"";
    case SymbolProvider::unknown:
      break;
  }
  return "define it, or link with the object file or library that does; -Wl,--no-undefined makes "
         "the linker report it";
}

std::string suggest_absent_library_fix(std::string_view dependency) {
  const std::string_view name = get_dependency_file_name(dependency);
  if (is_link_time_path(dependency)) {
    return suggest_path_fix(dependency);
  }
  if (is_c_library_name(name)) {
    return std::string{wrong_c_library_fix};
  }
  switch (classify_runtime_library(name)) {
    case Runtime::mingw:
      return formatted("link with -static, which takes in MinGW's runtimes, or ship {}", name);
    case Runtime::msvc:
      return "compile with /MT, or have users install the Visual C++ Redistributable";
    case Runtime::msvc_debug:
      return "ship a release build: compile with /MT or /MD, and not with /MDd";
    case Runtime::ndk:
      return formatted(
          "package the NDK's {} for each ABI, or build with -DANDROID_STL=c++_static if this is "
          "the app's only C++ library",
          name);
    case Runtime::gcc:
      return "link with -static-libstdc++ -static-libgcc, or have users install GCC's runtime";
    case Runtime::sanitizer:
      return std::string{sanitizer_fix};
    case Runtime::jdk:
    case Runtime::none:
      break;
  }
  return formatted(
      "ship {} with the library, link it statically, or have users install it; if nothing in it is "
      "used, do not link with it",
      name);
}

std::string suggest_unreachable_library_fix(std::string_view dependency) {
  const std::string_view name = get_dependency_file_name(dependency);
  if (is_c_library_name(name)) {
    return std::string{wrong_c_library_fix};
  }
  if (lower_case(dependency).ends_with(".dll")) {
    return formatted("load {} first with System.load, or put its folder on PATH", name);
  }
  if (dependency.contains('/') && !dependency.starts_with("@rpath/")) {
    return suggest_path_fix(dependency);
  }
  if (is_dylib_name(dependency)) {
    return formatted(
        "give {0} the install name @rpath/{0} and link with -Wl,-rpath,@loader_path, or load it "
        "first with System.load",
        name);
  }
  return formatted("link with -Wl,-rpath,'$ORIGIN', or load {} first with System.load", name);
}

std::string suggest_outdated_library_fix(std::string_view provider) {
  return formatted(
      "ship the version of {} that the library was linked with, or build the library again with "
      "the version that is shipped",
      get_dependency_file_name(provider));
}

std::string suggest_too_new_fix(std::string_view system, std::string_view oldest) {
  const std::string_view version = or_else(oldest, "VERSION");
  if (system == "macos") {
    return formatted("compile and link with -mmacosx-version-min={}", version);
  }
  if (system == "android") {
    return formatted(
        "build with -DANDROID_PLATFORM=android-{}, and reach newer functions through dlsym or weak "
        "symbols",
        version);
  }
  if (system == "glibcxx") {
    return "link with -static-libstdc++, or build with the GCC of the oldest system";
  }
  return formatted("build on a system or with a sysroot that has {}, such as a manylinux image",
                   oldest.empty() ? "the oldest glibc that you support"
                                  : formatted("glibc {} or older", oldest));
}

std::string suggest_absent_class_fix(std::string_view class_name) {
  return "ship the class; " + suggest_keep_rule(proguard_rule_for_class(class_name));
}

std::string suggest_absent_member_fix(std::string_view class_name, std::string_view name,
                                      std::string_view descriptor) {
  // A lambda's class is generated at run time, so a keep rule cannot name it.
  const std::string_view owner = class_name.contains("$$Lambda") ? "" : class_name;
  return "use classes and a library of the same version; " +
         suggest_keep_rule(proguard_rule_for_member(owner, name, descriptor));
}

std::string suggest_dotted_class_fix(std::string_view class_name) {
  return formatted("FindClass takes slashes: look up \"{}\"", replaced(class_name, '.', '/'));
}

}  // namespace jnisym
