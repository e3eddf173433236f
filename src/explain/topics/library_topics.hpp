#pragma once

#include <array>

#include "explain/topics/topic.hpp"

// What a JVM, or a library's own loading code, says about finding and starting a library.

namespace jnisym::topics {

// clang-format off
inline constexpr auto library = std::to_array<Topic>({
    {.kind = RuleId::library_missing,
     .patterns = "no {library} in java.library.path\n"
                 "no {library} in system library path\n"
                 "{library} (Not found in java.library.path)\n"
                 "Error: {library} (Not found in java.library.path)",
     .message = "no file for the library \"{library}\" is on java.library.path",
     .cause = "its folder is not on the path, or its name is not lib{library}.so, lib{library}.dylib or {library}.dll; loadLibrary takes the name without lib and the extension",
     .shared_fix = SharedFix::bare_library_name,
     .fix = "run java with -Djava.library.path=FOLDER, or call System.load with the file's absolute path"},
    {.kind = RuleId::library_missing,
     .patterns = "] couldn't find \"{library}\"\n"
                 "UnsatisfiedLinkError{}couldn't find \"{library}\"\n"
                 "couldn't find DSO to load: {library}\n"
                 "Couldn't load {library} from loader {}findLibrary returned null\n"
                 "Couldn't load {library}: findLibrary returned null\n"
                 "MissingLibraryException: Could not find '{library}'\n"
                 "SoLoaderDSONotFoundError: {}load: {library}",
     .message = "{library} is not in the app for this device's ABI",
     .cause = "it is packaged for some ABIs only, while another library brings more; or the split apk with the libraries was not installed",
     .fix = "put it in src/main/jniLibs/ABI for each ABI of the app, or narrow those with ndk.abiFilters; jnisym check on the apk shows the gaps"},
    {.kind = RuleId::library_missing,
     .patterns = "Expecting an absolute path of the library: {library}\n"
                 "Directory separator should not appear in library name: {library}\n"
                 "ClassLoader.findLibrary failed to return an absolute path: {library}",
     .message = "{library} was given to the wrong one of System.load and System.loadLibrary",
     .cause = "load takes only an absolute path, and loadLibrary only a bare name",
     .fix = "call System.load(new File(path).getAbsolutePath()), or System.loadLibrary with the name less lib and the extension"},
    {.kind = RuleId::library_missing,
     .patterns = "Could not find agent library {library} on the library path\n"
                 "Could not find agent library {library} in absolute path\n"
                 "JVMJ9TI001E Agent library {library} could not be opened",
     .message = "the agent {library} was not found",
     .cause = "-agentlib takes a bare name and searches the system's library path, not java.library.path",
     .fix = "give the file itself, with -agentpath:/ABSOLUTE/PATH"},
    {.kind = RuleId::library_missing,
     .patterns = "Unable to load library '{library}'\n"
                 "Native library ({library}) not found in resource path",
     .message = "JNA did not find the library {library}",
     .cause = "it is not installed, not on jna.library.path, and not in a jar under this platform's folder, such as linux-x86-64",
     .fix = "run java with -Djna.library.path=FOLDER; -Djna.debug_load=true shows each place that is tried"},
    {.kind = RuleId::library_missing,
     .patterns = "Can't load library: {library}\n"
                 "UnsatisfiedLinkError: Can't load {library}\n"
                 "{library}: cannot open shared object file\n"
                 "Error loading shared library {library}: No such file or directory\n"
                 "{library}: The specified module could not be found\n"
                 "dlopen({library}, {}(no such file)\n"
                 "dlopen({library}, {}image not found",
     .message = "no file {library} could be opened where it was looked for",
     .cause = "the path is wrong, or the file was not installed or unpacked. If it is there, it is for another CPU, or a library that it needs is absent",
     .fix = "correct the path, or install the file; jnisym check on it shows its CPU and what it needs"},
    {.kind = RuleId::target_missing,
     .patterns = "No native library is found for os.name={detail}\n"
                 "No native library found for os.name={detail}\n"
                 "Unsupported OS/arch, cannot find {detail} or load\n"
                 "FileNotFoundException: META-INF/native/{detail}\n"
                 "Failed to locate library: {detail}",
     .message = "a jar has no native library for this platform: {detail}",
     .cause = "its version is older than the platform, the artifact with this platform's classifier is not a dependency, or shading dropped the file",
     .fix = "use a version or classifier that has it; jnisym exports on the jar lists its platforms"},
    {.kind = RunTimeKind::already_loaded,
     .patterns = "Native Library {library} already loaded in another classloader\n"
                 "Native Library {library} is being loaded in another classloader\n"
                 "Shared library \"{library}\" already opened by ClassLoader\n"
                 "{library} (Library is already loaded in another ClassLoader)\n"
                 "Error: {library} (Library is already loaded in another ClassLoader)",
     .message = "{library} is already loaded by another class loader",
     .cause = "a library belongs to one class loader, and an application was redeployed, or two of them each have the jar",
     .fix = "move the jar that loads it to a shared parent loader, such as Tomcat's lib folder, or load a copy under another file name"},
    {.kind = RunTimeKind::load_hook,
     .patterns = "JNI_ERR returned from JNI_OnLoad in \"{library}\"\n"
                 "JNI_OnLoad failed on a previous attempt to load \"{library}\"\n"
                 "unsupported JNI version 0xFFFFFFFF required by {library}\n"
                 "Unsupported JNI version 0xffffffff, required by {library}",
     .message = "JNI_OnLoad of {library} returned JNI_ERR",
     .cause = "a FindClass, GetMethodID or RegisterNatives in it failed, often because a shrinker removed or renamed a class",
     .blames_shrinker = true,
     .fix = "run jnisym check on the package, which names what it cannot find; jnisym keep-rules writes the rules that keep it"},
    {.kind = RunTimeKind::load_hook,
     .patterns = "Unsupported JNI version {number}, required by {library}\n"
                 "unsupported JNI version {number} required by {library}\n"
                 "Bad JNI version returned from JNI_OnLoad in \"{library}\": {number}\n"
                 "JNI_OnLoad returned bad version ({number}) in {library}",
     .message = "JNI_OnLoad of {library} returned {jni_version}, which this VM does not accept",
     .cause = "it must return a JNI version, not JNI_OK. Android knows none after 1.6, and a statically linked library needs 1.8 or later",
     .fix = "end JNI_OnLoad with \"return JNI_VERSION_1_6;\", or with JNI_VERSION_1_8 if it is linked statically, as in a native image"},
    {.kind = RuleId::loader_refuses,
     .patterns = "WARNING: A restricted method in java.lang.{} has been called\n"
                 "WARNING: A native method in {} has been bound\n"
                 "WARNING: java.lang.{}::{} has been called by\n"
                 "IllegalCallerException: Illegal native access from",
     .message = "native code is used without --enable-native-access",
     .cause = "from JDK 24 a module must be allowed to load libraries and bind native methods; this is a warning unless --illegal-native-access=deny is set",
     .fix = "run java with --enable-native-access=ALL-UNNAMED or the module's name, or put \"Enable-Native-Access: ALL-UNNAMED\" in the main jar's manifest"},
});
// clang-format on

}  // namespace jnisym::topics
