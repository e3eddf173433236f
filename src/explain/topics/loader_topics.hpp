#pragma once

#include <array>

#include "explain/topics/topic.hpp"

// Why a system's loader refused a library: glibc's, musl's, Android's, dyld or Windows's.

namespace jnisym::topics {

// clang-format off
inline constexpr auto loader = std::to_array<Topic>({
    {.kind = RuleId::wrong_machine,
     .patterns = "{library}: cannot open shared object file: No such file or directory (Possible cause: can't load {detail} platform)\n"
                 "{library}: wrong ELF class: {} (Possible cause: can't load {detail} platform)\n"
                 "(Possible cause: can't load {detail} platform)\n"
                 "{library}: Can't load {detail} platform",
     .message = "{library} is for another CPU ({detail} platform)",
     .cause = "the build for another platform was shipped or chosen, or a 32-bit library meets a 64-bit JVM",
     .fix = "use the build for the JVM's own CPU, which java -XshowSettings:properties -version shows as os.arch"},
    {.kind = RuleId::wrong_machine,
     .patterns = "{library}: wrong ELF class\n"
                 "\"{library}\" is 32-bit instead of 64-bit\n"
                 "\"{library}\" is 64-bit instead of 32-bit\n"
                 "{library}: %1 {} Win32\n"
                 "%1 is not a valid Win32 application\n"
                 "UnsatisfiedLinkError: %1 {} Win32\n"
                 "(Possible cause: architecture word width mismatch",
     .message = "{library} and the process differ in word size, 32 bits against 64",
     .cause = "the wrong build of it or of a library that it needs was found first; on Android, another library's 64-bit build makes the whole app 64-bit",
     .fix = "ship and load the build that matches the JVM; on Android give every library for every ABI, or narrow them with abiFilters"},
    {.kind = RuleId::wrong_machine,
     .patterns = "'{library}' (fat file, but missing compatible architecture ({detail})\n"
                 "'{library}' (mach-o file, but is an incompatible architecture ({detail})\n"
                 "dlopen({library}, {}incompatible architecture ({detail})\n"
                 "compatible architecture ({detail})",
     .message = "{library} has no build for this CPU ({detail})",
     .cause = "an Intel library meets a JVM for Apple silicon, or the reverse",
     .fix = "build it with -arch arm64 -arch x86_64, or run a JVM for the CPU that it has"},
    {.kind = RuleId::wrong_machine,
     .patterns = "{library}: mach-o, but wrong architecture\n"
                 "{library}: no matching architecture in universal wrapper\n"
                 "\"{library}\" is for EM_\n"
                 "\"{library}\" has unexpected e_machine\n"
                 "\"{library}\" not little-endian\n"
                 "{library}: ELF file data encoding not\n"
                 "Error loading shared library {library}: Exec format error\n"
                 "{library}: unsupported relocation type",
     .message = "{library} is for another CPU",
     .cause = "a build lies in another platform's folder, or was made with the host's compiler in place of the cross-compiler",
     .fix = "build it for this CPU; jnisym check on the package names each library that is in the wrong folder"},
    {.kind = RuleId::wrong_machine,
     .patterns = "dlopen({library}, {}but incompatible platform\n"
                 "but incompatible platform (have\n"
                 "{library}: ELF file OS ABI invalid\n"
                 "{library}: ELF file ABI version invalid\n"
                 "{library}: mach-o, but not built for",
     .message = "{library} is for another operating system",
     .cause = "a build for a related system was shipped, such as iOS for macOS, or FreeBSD or Solaris for Linux",
     .fix = "use the build for this system"},
    {.kind = RuleId::wrong_machine,
     .patterns = "libc.so: invalid ELF header\n"
                 "libm.so: invalid ELF header\n"
                 "libc.so: version `LIBC' not found\n"
                 "libm.so: version `LIBC' not found\n"
                 "libdl.so: version `LIBC' not found",
     .message = "a library for musl or Android was loaded on glibc",
     .cause = "it needs \"libc.so\", which with glibc is a linker script and no library",
     .shared_fix = SharedFix::wrong_c_library},
    {.kind = RuleId::not_a_library,
     .patterns = "{library}: invalid ELF header\n"
                 "{library}: file too short\n"
                 "{library}: cannot read file data\n"
                 "\"{library}\" has bad ELF magic\n"
                 "\"{library}\" is too small to be an ELF executable\n"
                 "'{library}' (not a mach-o file\n"
                 "'{library}' (slice is not valid mach-o file\n"
                 "{library}: unknown file type, first eight bytes\n"
                 "{library}: ELF load command address/offset not\n"
                 "{library}: ELF file's phentsize not the expected size\n"
                 "{library}: Can't load this .dll\n"
                 "invalid ELF file \"{library}\"\n"
                 "\"{library}\" has invalid shdr offset/size\n"
                 "\"{library}\" has invalid phdr offset/size",
     .message = "{library} is not a shared library of this system, or is damaged",
     .cause = "it is for another operating system, is cut short, is a Git LFS pointer, or was changed by Maven's resource filtering",
     .fix = "see what it is with the file command; run git lfs pull, or exempt it with nonFilteredFileExtensions"},
    {.kind = RuleId::not_a_library,
     .patterns = "{library}: cannot dynamically load executable\n"
                 "{library}: cannot dynamically load position-independent executable\n"
                 "{library}: only ET_DYN and ET_EXEC can be loaded\n"
                 "{library}: object file has no dynamic section\n"
                 "{library}: object file has no loadable segments\n"
                 "\"{library}\" has unexpected e_type\n"
                 "missing PT_DYNAMIC in \"{library}\"\n"
                 "'{library}' (unloadable mach-o file type",
     .message = "{library} is a program, an object file or debug information, not a shared library",
     .cause = "it was compiled with -c, or linked without -shared",
     .fix = "link it with -shared -fPIC, or on macOS with -dynamiclib"},
    {.kind = RuleId::too_new,
     .patterns = "{needed}: version `{version}' not found (required by {library})\n"
                 "version `{version}' not found (required by {library})\n"
                 "version '{version}' not found (required by {library})\n"
                 "{library}: symbol {symbol} version {version} not defined in file {needed}\n"
                 "{library}: symbol {symbol}, version {version} not defined in file {needed}\n"
                 "{library}: undefined symbol: {symbol}, version {version}",
     .message = "{library} needs {version}, which this system lacks",
     .cause = "it was built on a newer system than the one that runs it",
     .shared_fix = SharedFix::too_new},
    {.kind = RuleId::too_new,
     .patterns = "{library} (built for macOS {version} which is newer than running OS)\n"
                 "{library} (which was built for Mac OS X {version})\n"
                 "(built for macOS {version} which is newer than running OS)\n"
                 "'{library}' (load command {} is unknown)",
     .message = "{library} was built for a newer macOS than this one",
     .cause = "the compiler assumes the version of the machine that it runs on",
     .shared_fix = SharedFix::too_new},
    {.kind = RuleId::page_size,
     .patterns = "\"{library}\" program alignment ({}) cannot be smaller than system page size ({number})",
     .message = "{library} is not aligned to this device's pages of {number} bytes",
     .cause = "it was linked for 4 KB pages, as NDK r27 and earlier do by default",
     .shared_fix = LoadError::segment_alignment},
    {.kind = RuleId::page_size,
     .patterns = "file offset for the library \"{library}\" is not page-aligned\n"
                 "Library '{library}' is not page-aligned\n"
                 "Library '{library}' is not PAGE(",
     .message = "{library} does not start at a page boundary in its apk",
     .cause = "the apk stores its libraries uncompressed, and was not aligned, or was changed afterwards",
     .shared_fix = LoadError::zip_alignment},
    {.kind = RuleId::loader_refuses,
     .patterns = "empty/missing DT_HASH in \"{library}\"",
     .message = "{library} has no DT_HASH table",
     .cause = "it was linked for Android 6 or later, and this device is older",
     .shared_fix = LoadError::no_sysv_hash},
    {.kind = RuleId::loader_refuses,
     .patterns = "empty/missing DT_HASH/DT_GNU_HASH in \"{library}\"",
     .message = "the loader found no hash table in {library}",
     .cause = "on a device with 16 KB pages, a library that is aligned to 4 KB is mapped wrongly; otherwise the file is damaged",
     .shared_fix = LoadError::segment_alignment},
    {.kind = RuleId::loader_refuses,
     .patterns = "{library}: has text relocations\n"
                 "\"{library}\" has text relocations\n"
                 "{library} has text relocations\n"
                 "{library}: cannot restore segment prot after reloc\n"
                 "{library}: cannot make segment writable for relocation",
     .message = "{library} has text relocations",
     .cause = "some of its code is not position-independent, which Android refuses from target API 23, as SELinux does",
     .shared_fix = LoadError::text_relocations},
    {.kind = RuleId::loader_refuses,
     .patterns = "You have loaded library {library} which might have disabled stack guard\n"
                 "{library}: cannot enable executable stack",
     .message = "{library} asks for an executable stack",
     .cause = "an object in it does not say that it needs none; glibc refuses that from 2.41. HotSpot also prints this for a file that is no ELF library",
     .shared_fix = LoadError::executable_stack},
    // The second line of that warning, which HotSpot gives for any file that it cannot read as ELF.
    {.role = LineRole::provisional,
     .patterns = "It's highly recommended that you fix the library with"},
    {.kind = RuleId::loader_refuses,
     .patterns = "{library}: cannot allocate memory in static TLS block\n"
                 "Error relocating {library}: {}initial-exec TLS resolves to dynamic definition\n"
                 "in dlopened \"{library}\" referenced from {} using IE access model",
     .message = "{library} has thread-local data that cannot be added to a running program",
     .cause = "it uses the initial-exec model, for which the loader keeps little or no room",
     .shared_fix = LoadError::initial_exec_tls,
     .fix = "until it is rebuilt, name it in LD_PRELOAD"},
    {.kind = RuleId::loader_refuses,
     .patterns = "{library}: shared object cannot be dlopen()ed",
     .message = "{library} forbids being loaded at run time",
     .cause = "it was linked with -z nodlopen",
     .shared_fix = LoadError::no_dlopen},
    {.kind = RuleId::loader_refuses,
     .patterns = "\"{library}\" has no section headers\n"
                 "\"{library}\" has invalid e_shstrndx\n"
                 "\"{library}\" has unsupported e_shentsize\n"
                 "\"{library}\" .dynamic section h",
     .message = "{library} has missing or wrong section headers",
     .cause = "a stripper, packer or obfuscator changed them, and Android checks them from target API 24",
     .shared_fix = LoadError::no_section_headers},
    {.kind = RuleId::loader_refuses,
     .patterns = "\"{library}\" has load segments that are both writable and executable\n"
                 "\"{library}\": W+E load segments are not allowed\n"
                 "{library}\": W + E load segments are not allowed",
     .message = "{library} has a segment that is both writable and executable",
     .cause = "Android refuses that from target API 26",
     .shared_fix = LoadError::writable_code},
    {.kind = RuleId::loader_refuses,
     .patterns = R"x(library "{library}" has invalid DT_NEEDED entry "{needed}")x",
     .message = "{library} needs a library by its path, {needed}",
     .cause = "that library had no soname, so the linker recorded where it lay on the build machine",
     .shared_fix = LoadError::path_in_needed},
    {.kind = RuleId::loader_refuses,
     .patterns = "library \"{needed}\" needed or dlopened by \"{library}\" is not accessible\n"
                 "library \"{needed}\" (\"{}\") needed or dlopened by \"{library}\" is not accessible\n"
                 "library \"{needed}\" needed or dlopened by \"{}\" is not accessible",
     .message = "the app may not load {needed}",
     .cause = "from Android 7 an app can load only its own libraries and the NDK's public ones",
     .fix = "package your own copy of it in the app, or for a vendor's library declare it with <uses-native-library>"},
    {.kind = RuleId::loader_refuses,
     .patterns = "code signature in ({library}) not valid for use in process\n"
                 "code signature in <{}> '{library}' not valid for use in process\n"
                 "code signature invalid in <{}> '{library}'\n"
                 "'{library}' (code signature\n"
                 "'{library}' (missing code signature\n"
                 "code signing blocked mmap() of '{library}'\n"
                 "{library}: code signature invalid\n"
                 "library load disallowed by system policy",
     .message = "macOS does not accept the signature of {library}",
     .cause = "it is unsigned, was changed after signing, is quarantined as a download, or has another Team ID than a hardened JVM",
     .shared_fix = LoadError::unsigned_code,
     .fix = "for a download, run xattr -d com.apple.quarantine on it; a hardened app needs the entitlement com.apple.security.cs.disable-library-validation"},
    {.kind = RuleId::loader_refuses,
     .patterns = "{library}: failed to map segment from shared object\n"
                 "Error loading shared library {library}: Operation not permitted\n"
                 "Error loading shared library {library}: Permission denied\n"
                 "couldn't map \"{library}\" segment",
     .message = "{library} cannot be mapped as code",
     .cause = "its folder, often /tmp, is mounted noexec, or a security policy or a memory limit forbids it",
     .fix = "have it unpacked elsewhere with -Djava.io.tmpdir=DIR (for JNA -Djna.tmpdir=DIR), or mount the folder with exec"},
    {.kind = RuleId::loader_refuses,
     .patterns = "{library}: cannot open shared object file: Permission denied\n"
                 "UnsatisfiedLinkError: {library}: Access is denied\n"
                 "UnsatisfiedLinkError: {library}: An Application Control policy has blocked\n"
                 "UnsatisfiedLinkError: {library}: This program is blocked by group policy\n"
                 "UnsatisfiedLinkError: {library}: The process cannot access the file",
     .message = "the process is not allowed to load {library}",
     .cause = "the file's permissions, a security policy or a virus scanner forbids it, or its writer still has it open",
     .fix = "let the JVM's user read and execute the file, close it after unpacking, or unpack it elsewhere with -Djava.io.tmpdir=DIR"},
    {.kind = RuleId::undefined_symbol,
     .patterns = "Error relocating {library}: {symbol}: symbol not found",
     .message = "nothing defines {symbol}, which {library} imports",
     .cause = "this is musl, as on Alpine, and the library was probably built for glibc",
     .shared_fix = SharedFix::wrong_c_library},
    {.kind = RuleId::undefined_symbol,
     .patterns = "cannot locate symbol \"{symbol}\" referenced by \"{library}\"\n"
                 "cannot locate symbol \"{symbol}\"\n"
                 "reloc_library[{}cannot locate '{symbol}'",
     .message = "nothing defines {symbol}, which {library} imports",
     .cause = "it was built for a newer Android than this device has, or with another version of a library that is packaged, such as libc++_shared.so",
     .shared_fix = SharedFix::undefined_symbol,
     .fix = "if it is a function of Android's, build with -DANDROID_PLATFORM set to the app's minSdk"},
    {.kind = RuleId::undefined_symbol,
     .patterns = "Error looking up function '{symbol}'",
     .message = "JNA found no function {symbol}",
     .cause = "the library is of another version, or does not export the function under its C name",
     .fix = "export it with extern \"C\" and default visibility, or on Windows __declspec(dllexport)"},
    {.kind = RuleId::undefined_symbol,
     .patterns = "{library}: undefined symbol: {symbol}\n"
                 "dlopen({library}, {}Symbol not found: _{symbol}\n"
                 "dlopen({library}, {}symbol not found in flat namespace '_{symbol}'\n"
                 "dlopen({library}, {}symbol not found in flat namespace (_{symbol})\n"
                 "Symbol not found: _{symbol}\n"
                 "symbol not found in flat namespace '_{symbol}'",
     .message = "nothing defines {symbol}, which {library} imports",
     .cause = "an object file or library was left out when it was linked, or a library that it needs is older than the one that it was built with",
     .shared_fix = SharedFix::undefined_symbol},
    {.kind = RuleId::undefined_symbol,
     .patterns = "{library}: The specified procedure could not be found\n"
                 "{library}: The operating system cannot run %1",
     .message = "a DLL that {library} needs lacks a function that it imports",
     .cause = "an older DLL of that name was found first, on PATH or in the JDK's bin folder",
     .shared_fix = SharedFix::outdated_library},
    {.kind = RuleId::library_missing,
     .patterns = "{library}: {needed}: cannot open shared object file\n"
                 "Error loading shared library {needed}: No such file or directory (needed by {library})\n"
                 "library \"{needed}\" not found: needed by {library}\n"
                 "could not load library \"{needed}\" needed by \"{library}\"\n"
                 "could not load needed library '{needed}' for '{library}'\n"
                 "dlopen({library}, {}Library not loaded: {needed}\n"
                 "Library not loaded: {needed}\n"
                 "error while loading shared libraries: {needed}: cannot open shared object file",
     .message = "{library} needs {needed}, which was not found",
     .cause = "it is not installed or shipped, or lies where the system's loader does not look; java.library.path does not apply to needed libraries",
     .shared_fix = SharedFix::absent_or_unreachable_library},
    {.kind = RuleId::library_missing,
     .patterns = "{library}: Can't find dependent libraries\n"
                 "Can't find dependent libraries\n"
                 "{library} (JVMPORT015E",
     .message = "{library} needs a DLL that was not found",
     .cause = "Windows looks for it beside java.exe and on PATH, not beside the library. Often it is a compiler's runtime; jnisym check on the library names it",
     .shared_fix = SharedFix::absent_library,
     .fix = "if it is there already, put its folder on PATH, or load it first with System.load"},
    {.kind = RuleId::library_missing,
     .patterns = "dlopen failed: library \"{needed}\" not found",
     .message = "{needed} is not in the app",
     .cause = "it was not packaged for this device's ABI; the app loads it, or one of the app's libraries needs it",
     .shared_fix = SharedFix::absent_library},
    {.kind = RuleId::loader_refuses,
     .role = LineRole::provisional,
     .patterns = "dlopen({library}, {}no suitable image found",
     .message = "macOS found {library}, and cannot use it",
     .cause = "the lines after \"Did find:\" say why: mostly it is for another CPU, or is not signed",
     .fix = "run jnisym check on the library, which tests both"},
    {.kind = RunTimeKind::load_hook,
     .patterns = "{library}: A dynamic link library (DLL) initialization routine failed\n"
                 "A dynamic link library (DLL) initialization routine failed",
     .message = "the start-up code of {library} failed",
     .cause = "its DllMain or a static constructor failed, often because the JDK's bin folder has an older msvcp140.dll than it was built for",
     .fix = "run it on a newer JDK, or compile it with /MT"},
});
// clang-format on

}  // namespace jnisym::topics
