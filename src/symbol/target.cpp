#include "symbol/target.hpp"

#include <array>

#include "jnisym/support/error.hpp"
#include "jnisym/support/text.hpp"
#include "support/text/word_lists.hpp"

namespace jnisym {
namespace {

// Each row is a usual name, then other spellings.
constexpr std::string_view cpu_rows =
    "x86 i386 i486 i586 i686 ia32 x86_32,x86_64 amd64 x64,"
    "arm arm32 arm_32 armv6 armv7 armv7a armv7l armel armhf armeabi_v7a,armv5 armeabi,"
    "aarch64 arm64 arm64_v8a aarch_64,riscv64,riscv32,ppc powerpc,ppcle,ppc64 powerpc64,"
    "ppc64le ppc64el powerpc64le,s390,s390x,mips,mipsel,mips64,mips64el,loongarch64 loong64,"
    "sparc,sparc64 sparcv9,alpha,hppa,ia64,m68k,sh4,x32,arm64e,arm64_32";

// In the order of Os.
constexpr std::string_view os_rows =
    "android,dragonfly dragonflybsd,freebsd,ios,linux,maccatalyst,macos darwin osx mac macosx,"
    "netbsd,openbsd,solaris sunos,tvos,visionos xros,watchos,windows win win32";

/// Android's MIPS is little-endian.
std::optional<Cpu> cpu_of_android_abi(std::string_view name) {
  if (name == "mips" || name == "mips64") {
    return Cpu::named(std::string{name} + "el");
  }
  return is_android_abi(name) ? Cpu::find(name) : std::nullopt;
}

std::optional<std::size_t> find_row(const std::vector<std::string_view>& rows,
                                    std::string_view name) {
  const std::string wanted = replaced(lower_case(name), '-', '_');
  for (std::size_t index = 0; index < rows.size(); ++index) {
    if (is_one_of(wanted, rows[index])) {
      return index;
    }
  }
  return std::nullopt;
}

}  // namespace

unsigned Cpu::pointer_size() const {
  const bool is_wide =
      (name_.contains("64") && name_ != "arm64_32") || is_one_of(name_, "s390x alpha");
  return is_wide ? 8 : 4;
}

std::optional<Os> find_os(std::string_view name) {
  const auto row = find_row(split(os_rows, ','), name);
  return row ? std::optional{static_cast<Os>(*row)} : std::nullopt;
}

std::string_view name_of(Os os) {
  std::string_view row = split(os_rows, ',').at(static_cast<std::size_t>(os));
  return take_until(row, ' ');
}

std::optional<Cpu> Cpu::find(std::string_view name) {
  auto rows = split(cpu_rows, ',');
  if (const auto row = find_row(rows, name)) {
    return Cpu{std::string{take_until(rows[*row], ' ')}};
  }
  // The name that readers give a processor they do not know.
  const bool numbered = name.starts_with("machine") && parse_digits(name.substr(7), 10);
  return numbered ? std::optional{Cpu{std::string{name}}} : std::nullopt;
}

std::optional<Target> Target::find(std::string_view text) {
  if (auto cpu = cpu_of_android_abi(lower_case(text))) {
    return Target{Os::android, std::move(*cpu)};
  }
  const auto os = find_os(take_until(text, '-'));
  auto cpu = os == Os::android ? cpu_of_android_abi(lower_case(text)) : std::nullopt;
  cpu = cpu ? cpu : Cpu::find(text);
  if (os != Os::android && cpu == Cpu::named("armv5")) {
    cpu = Cpu::named("arm");
  }
  return os && cpu ? std::optional{Target{*os, *cpu}} : std::nullopt;
}

Target Target::parse(std::string_view text) {
  if (auto target = find(text)) {
    return std::move(*target);
  }
  const std::size_t dash = std::min(text.find('-'), text.size());
  if (!find_os(text.substr(0, dash))) {
    throw InputError{
        in_text(text, 0),
        "expected a target OS-CPU, with an OS such as linux, android, windows, macos or freebsd"};
  }
  throw InputError{in_text(text, std::min(dash + 1, text.size())),
                   "expected a target OS-CPU, with a CPU such as x86, x86_64, arm, aarch64, "
                   "riscv64, ppc64le or s390x"};
}

std::string Target::name() const {
  return concatenated({name_of(os), "-", cpu.name()});
}

bool is_android_abi(std::string_view name) {
  return is_one_of(name, "armeabi armeabi-v7a arm64-v8a x86 x86_64 mips mips64 riscv64");
}

bool is_apple_system(Os os) {
  return std::ranges::contains(
      std::array{Os::ios, Os::maccatalyst, Os::macos, Os::tvos, Os::visionos, Os::watchos}, os);
}

}  // namespace jnisym
