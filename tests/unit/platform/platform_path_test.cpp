#include "platform/platform_path.hpp"

#include "platform/os_hint.hpp"
#include "testing.hpp"

namespace jnisym::testing {
namespace {

/// "linux-x86_64 musl", with "?" for what the path does not specify.
std::string describe_platform(std::string_view path) {
  const PathPlatform platform = parse_platform_path(path);
  std::string cpu = platform.bits ? std::to_string(*platform.bits) : "?";
  cpu = platform.cpu ? platform.cpu->name() : cpu;
  const std::string name = platform.os ? Target{*platform.os, Cpu::named(cpu)}.name() : "?-" + cpu;
  return name + (platform.c_library == CLibrary::musl ? " musl" : "");
}

bool accepts_cpu(std::string_view path, const std::string& cpu) {
  return parse_platform_path(path).accepts_cpu(Cpu::named(cpu));
}

TEST_CASE("directories specify a platform in any order and spelling") {
  CHECK(describe_platform(GENERATE(
            "linux-x86_64/libx.so", "amd64/Linux/libx.so", "Linux-amd64/libx.so",
            "com/sun/jna/linux-x86-64/libx.so", "jni/x86_64-Linux/libx.so",
            "usr/lib/x86_64-linux-gnu/jni/libx.so", "linux/x64/org/lwjgl/libx.so",
            "org/x/linux-x86_64-gpu/libx.so", "linux-x86_64/libbase64.so")) == "linux-x86_64");
  CHECK(describe_platform("SunOS/x86_64/libx.so") == "solaris-x86_64");
  CHECK(describe_platform("Linux/android-arm/libx.so") == "android-arm");
  CHECK(describe_platform("aarch64-linux-android/libx.so") == "android-aarch64");
  CHECK(describe_platform("META-INF/native/linux32/libx.so") == "linux-32");
  CHECK(describe_platform("windows/x32/x.dll") == "windows-x86");
  CHECK(describe_platform("Mac/arm64/libx.jnilib") == "macos-aarch64");
  CHECK(describe_platform("linux-alpha/libx.so") == "linux-alpha");
}

TEST_CASE("the last words of a file name specify a platform") {
  CHECK(describe_platform("libx_x86_64.so") == "?-x86_64");
  CHECK(describe_platform("libex.so_linux_amd64") == "linux-x86_64");
  CHECK(describe_platform("libnetty_tcnative_osx_aarch_64.jnilib") == "macos-aarch64");
  CHECK(describe_platform("librocksdbjni-win64.dll") == "windows-64");
  CHECK(describe_platform("libsigar-amd64-freebsd-6.so") == "freebsd-x86_64");
}

TEST_CASE("musl is read from a directory or a name") {
  CHECK(describe_platform(GENERATE("Linux-Musl/x86_64/libx.so", "Linux/x86_64-musl/libx.so",
                                   "linux-x86_64/libx-musl.so", "alpine/amd64/libx.so")) ==
        "linux-x86_64 musl");
}

TEST_CASE("ordinary words specify no platform") {
  CHECK(describe_platform(GENERATE("native/1.0-alpha/libx.so", "alpha/libx.so", "com/arm/libx.so",
                                   "com/google/android/gms/libx.so", "arm-tools/libx.so",
                                   "libandroid.so", "libbase64.so", "libcrypto_mac.so",
                                   "libx_64.so", "libarm_compute.so")) == "?-?");
}

TEST_CASE("a directory overrides the CPU in a file name") {
  CHECK(describe_platform("x86_64/libqemu-arm.so") == "?-x86_64");
}

TEST_CASE("64 in a name permits only the 64-bit form of the directory's CPU") {
  CHECK(accepts_cpu("x86/libx64.so", "x86_64"));
  CHECK(accepts_cpu("x86/libbase64.so", "x86"));
  CHECK_FALSE(accepts_cpu("x86/libbase64.so", "x86_64"));
  CHECK_FALSE(accepts_cpu("x86/libx-1.64.so", "x86_64"));
  CHECK_FALSE(accepts_cpu("x86/libx.so", "x86_64"));
  CHECK_FALSE(accepts_cpu("linux-x86_64/libbase64.so", "aarch64"));
  CHECK_FALSE(accepts_cpu("linux64/libx.so", "x86"));
  CHECK(accepts_cpu("ppc64/libx.so", "ppc64le"));
  CHECK(accepts_cpu("armv5/libx.so", "arm"));
}

TEST_CASE("the members of a library group have one stem") {
  CHECK(
      parse_platform_path(GENERATE("libzstd-jni-1.5.7-6.so", "zstd-jni.dll", "libzstd_jni.so.1",
                                   "libzstd-jni-linux64-musl.so", "a/libzstd-jni-osx-arm64.jnilib"))
          .stem == "zstd-jni");
  CHECK(parse_platform_path("libx_jni.so").stem != parse_platform_path("libx.so").stem);
  CHECK(parse_platform_path("libmod_1.so").stem != parse_platform_path("libmod_2.so").stem);
}

TEST_CASE("only the nearest directories of a standalone file specify its platform") {
  CHECK(get_platform_suffix("/home/linux/project/Linux/amd64/libx.so") == "Linux/amd64/libx.so");
  CHECK(get_platform_suffix("windows/build/libx.so") == "libx.so");
}

TEST_CASE("a version in a library's name becomes a wildcard") {
  CHECK(mask_version("libzstd-jni-1.5.7-6.so") == "libzstd-jni-*.so");
  CHECK(mask_version("libx.so.1.2") == "libx.so.*");
  CHECK(mask_version("linux-x86_64/libx-3.so").empty());
}

TEST_CASE("a backup is not a library") {
  CHECK(is_backup_file(GENERATE("libx.so.bak", "libx.so~", "x.DLL.OLD", "libx.so.1.orig")));
  CHECK_FALSE(is_backup_file("libold.so"));
}

TEST_CASE("a class's name may imply another OS") {
  CHECK(is_for_other_os(GENERATE("a/Kernel32", "a/Kernel32$COORD", "a/win32/OS", "a/Win",
                                 "a/IO$Windows", "a/cocoa/OS", "a/MacOSXImpl", "a/KQueueArray"),
                        Os::linux_));
  CHECK_FALSE(is_for_other_os(GENERATE("a/Window", "a/Winner", "a/Mac", "a/MacAddress",
                                       "a/epoll/Native", "a/unix/Socket", "a/win32/LinuxStub"),
                              Os::linux_));
  CHECK(is_for_other_os("a/linux/UnixSocket", Os::macos));
  CHECK_FALSE(is_for_other_os("a/EpollArray", Os::android));
}

TEST_CASE("an ordinary word implies no OS") {
  CHECK_FALSE(is_for_other_os(
      GENERATE("a/SlidingWindows", "a/TimeWindowsImpl", "a/windowing/windows/Pane", "a/mac/Hmac",
               "a/jni/mac/Poly1305", "a/win/Prize", "a/TopKQueue", "a/OpenWindows"),
      Os::linux_));
  CHECK(is_for_other_os(
      GENERATE("org/apache/hadoop/io/nativeio/NativeIO$Windows", "com/sun/jna/platform/mac/SystemB",
               "com/sun/glass/ui/win/WinApplication", "org/fusesource/jansi/WindowsSupport",
               "io/netty/channel/kqueue/Native", "a/windows/Registry", "a/NativeWindows"),
      Os::linux_));
}

}  // namespace
}  // namespace jnisym::testing
