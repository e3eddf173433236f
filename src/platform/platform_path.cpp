// Every project spells platforms differently, so a path is parsed word by word:
//
//   org/xerial/snappy/native/Linux/x86_64-musl/libsnappyjava.so    Linux, x86_64, musl
//   META-INF/native/libnetty_tcnative_osx_aarch_64.jnilib          macOS, aarch64
//   librocksdbjni-linux32.so                                       Linux, 32 bits
//   com/android/x/1.0-alpha/libbase64.so                           nothing
//
// A directory counts if all its words are platform words, or if one of them is unambiguous. In a
// file name only the last words count. An inner directory overrides an outer one, and any directory
// overrides the OS and CPU in the file name: "x86_64/libqemu-arm.so" is an emulator.

#include "platform/platform_path.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "support/text/word_lists.hpp"

namespace jnisym {
namespace {

/// One word of a directory or file name, and the part of a platform that it specifies.
struct PlatformWord {
  std::string text;
  std::optional<Os> os{};
  std::optional<Cpu> cpu{};
  std::optional<unsigned> bits{};
  CLibrary c_library = CLibrary::unknown;
  bool is_foreign_os = false;
  /// It is also an ordinary word, such as "alpha" or "mac", so it requires context.
  bool is_ambiguous = false;
  /// It accompanies a platform but specifies none: "gnueabihf", "release", a version.
  bool is_qualifier = false;

  [[nodiscard]] bool specifies_platform() const {
    return os || cpu || bits || c_library != CLibrary::unknown || is_foreign_os;
  }
};

/// Also accepts the spellings that occur in paths, but not in the name of a target.
std::optional<Cpu> find_cpu_in_path(std::string_view word) {
  constexpr auto aliases = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"arm", "armv5 armv5te armv6l armv6hf armv7hf armv7hl armeabi aarch32 aarch_32 arm_v7"},
      {"aarch64", "armv8 armv8a arm_64 arm64v8"},
      {"x86_64", "x8664 em64t"},
      {"ppc", "ppc32 ppc_32"},
      {"ppc64", "ppc_64"},
      {"ppc64le", "ppcle_64 ppc64_le"},
      {"s390x", "s390_64"},
      {"loongarch64", "loongarch_64"},
      {"riscv64", "riscv_64"},
      {"mips64", "mips_64"},
      {"mips64el", "mipsel_64"},
      {"sparc64", "sparc_64"},
  });
  for (const auto& [cpu, spellings] : aliases) {
    if (is_one_of(word, spellings)) {
      return Cpu::find(cpu);
    }
  }
  return word.starts_with("machine") ? std::nullopt : Cpu::find(word);
}

PlatformWord parse_word(std::string text) {
  PlatformWord word{std::move(text)};
  const std::string_view spelling = word.text;
  word.cpu = find_cpu_in_path(spelling);
  word.os = find_os(spelling);
  // "linux64" and "windows32". "win32" is Windows of either word size.
  const bool is_64 = spelling.ends_with("64");
  if (!word.cpu && !word.os && (is_64 || spelling.ends_with("32"))) {
    const std::string_view rest = spelling.substr(0, spelling.size() - 2);
    word.os = find_os(rest);
    if (word.os || rest.empty()) {
      word.bits = is_64 ? 64 : 32;
    }
  }
  if (is_one_of(spelling, "musl alpine linuxmusl musleabi musleabihf")) {
    word.c_library = CLibrary::musl;
  } else if (spelling == "glibc") {
    word.c_library = CLibrary::glibc;
  } else if (spelling == "androideabi") {
    word.os = Os::android;
  }
  word.is_foreign_os = is_one_of(spelling, "aix zos os390 os400 hpux");
  word.is_ambiguous = is_one_of(spelling, "alpha x32 sh4 mac win 32 64");
  word.is_qualifier =
      is_one_of(spelling,
                "gnu gnueabi gnueabihf eabi hf pc unknown apple msvc mingw w64 mingw32 os x gtk "
                "cocoa universal universal2 universal64 fat native natives lib jni release debug "
                "final snapshot") ||
      spelling.find_first_not_of("0123456789", spelling.starts_with('v') ? 1 : 0) == npos;
  return word;
}

/// Splits `name` at '-', '_', '.' and spaces, in lower case, but keeps a CPU such as "x86_64"
/// whole.
std::vector<PlatformWord> parse_platform_words(std::string_view name) {
  std::string text = lower_case(name);
  std::ranges::replace_if(text, [](char c) { return c == '-' || c == '.' || c == ' '; }, '_');
  std::vector<std::string_view> parts = split(text, '_');
  std::erase(parts, "");

  std::vector<PlatformWord> words;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const std::string pair =
        index + 1 < parts.size() ? concatenated({parts[index], "_", parts[index + 1]}) : "";
    const bool is_cpu_pair = !pair.empty() && find_cpu_in_path(pair);
    words.push_back(parse_word(is_cpu_pair ? pair : std::string{parts[index]}));
    index += is_cpu_pair ? 1 : 0;
  }
  return words;
}

using Words = std::span<const PlatformWord>;

bool is_platform_word(const PlatformWord& word) {
  return word.specifies_platform() || word.is_qualifier;
}

/// `has_context` is true if the path has already specified an OS or a CPU.
bool is_platform_directory(Words words, bool has_context) {
  const auto is_certain = [](const PlatformWord& word) {
    return word.specifies_platform() && !word.is_ambiguous;
  };
  const auto is_certain_cpu = [&](const PlatformWord& word) {
    return word.cpu && is_certain(word);
  };
  const auto has_os = [](const PlatformWord& word) { return word.os.has_value(); };
  const auto has_word_size = [](const PlatformWord& word) { return word.cpu || word.bits; };
  if (!std::ranges::all_of(words, is_platform_word)) {
    // "linux-x86_64-gpu", but not "arm-tools" or "linux-docs".
    return std::ranges::any_of(words, is_certain_cpu) && std::ranges::any_of(words, has_os);
  }
  return std::ranges::any_of(words, is_certain) ||
         (words.size() == 1 && (words[0].os || (has_context && words[0].specifies_platform()))) ||
         (std::ranges::any_of(words, has_os) && std::ranges::any_of(words, has_word_size));
}

void apply_words(Words words, PathPlatform& platform) {
  bool is_android = false;  // It overrides Linux, as in "android-linux".
  for (const PlatformWord& word : words) {
    if (word.os && !is_android) {
      platform.os = word.os;
      is_android = word.os == Os::android;
    }
    if (word.cpu && !(word.is_ambiguous && platform.cpu)) {
      platform.cpu = word.cpu;
    }
    platform.bits = word.bits ? word.bits : platform.bits;
    platform.c_library = word.c_library == CLibrary::unknown ? platform.c_library : word.c_library;
    platform.is_foreign_os = platform.is_foreign_os || word.is_foreign_os;
  }
}

void parse_directories(std::string_view directories, PathPlatform& platform) {
  bool is_vendor = false;  // As in com/android and com/arm.
  for (const std::string_view directory : split(directories, '/')) {
    const std::vector<PlatformWord> words = parse_platform_words(directory);
    if (!is_vendor && is_platform_directory(words, platform.os || platform.cpu)) {
      apply_words(words, platform);
      platform.directory_pattern += "*/";
    } else {
      platform.directory_pattern.append(directory).append("/");
      if (!platform.cpu && !platform.bits && !std::ranges::all_of(words, is_platform_word)) {
        platform.os.reset();  // It was part of a package, as in google/android/gms.
      }
    }
    is_vendor = is_one_of(directory, "com org net io de");
  }
}

struct FileName {
  std::string_view base;       ///< "libx" of "libx.so.1".
  std::string_view extension;  ///< "so"
  std::string_view rest;       ///< ".1", ".bak" or "_linux_amd64".
};

FileName split_file_name(std::string_view name) {
  const std::string lowered = lower_case(name);
  for (std::size_t dot = name.find('.'); dot != npos; dot = name.find('.', dot + 1)) {
    for (const std::string_view extension : {"so", "dll", "dylib", "jnilib", "jar"}) {
      const std::size_t end = dot + 1 + extension.size();
      if (lowered.compare(dot + 1, extension.size(), extension) == 0 &&
          (end == name.size() || !is_alnum(name[end]))) {
        return {name.substr(0, dot), extension, name.substr(end)};
      }
    }
  }
  return {name.substr(0, name.rfind('.')), {}, {}};
}

/// The platform that `name` specifies without its directories.
PathPlatform parse_file_name(std::string_view name) {
  const FileName parts = split_file_name(name);
  const std::string unversioned = mask_version(parts.base);
  std::string base = unversioned.empty() ? std::string{parts.base} : unversioned;
  std::erase(base, '*');
  std::vector<PlatformWord> words =
      parse_platform_words(base.size() > 3 && base.starts_with("lib") ? base.substr(3) : base);

  // The platform starts at the first trailing word that specifies one.
  std::size_t start = words.size();
  for (std::size_t end = words.size(); end > 1 && is_platform_word(words[end - 1]); --end) {
    start = words[end - 1].specifies_platform() ? end - 1 : start;
  }
  const std::size_t base_size = words.size();
  words.append_range(parse_platform_words(parts.rest));

  PathPlatform platform;
  const Words suffix = Words{words}.subspan(start);
  const bool is_certain = std::ranges::count_if(suffix, &PlatformWord::specifies_platform) > 1 ||
                          std::ranges::none_of(suffix, &PlatformWord::is_ambiguous);
  if (is_certain) {
    apply_words(suffix, platform);
  }
  for (const PlatformWord& word : Words{words}.first(is_certain ? start : base_size)) {
    platform.stem.append(platform.stem.empty() ? "" : "-").append(word.text);
  }
  if (parts.extension == "dll") {
    platform.format = ObjectFormat::pe;
  } else if (parts.extension == "dylib" || parts.extension == "jnilib") {
    platform.format = ObjectFormat::macho;
  }
  return platform;
}

/// Paths rarely specify the byte order, or distinguish arm64e from arm64.
std::string_view get_base_cpu_name(const Cpu& cpu) {
  const std::string_view name = cpu.name();
  if (name == "arm64e" || name == "armv5") {
    return name == "armv5" ? "arm" : "aarch64";
  }
  return name.substr(0, name.size() - (name.ends_with("le") || name.ends_with("el") ? 2 : 0));
}

/// Whether `wide` is the 64-bit form of the CPU `narrow`.
bool is_64_bit_form(std::string_view wide, std::string_view narrow) {
  return is_one_of(concatenated({narrow, ":", wide}),
                   "x86:x86_64 arm:aarch64 ppc:ppc64 s390:s390x mips:mips64 sparc:sparc64");
}

/// True for "lwjgl64". In "base64" and similar words, the number is no word size.
bool ends_in_64_bit_marker(std::string_view stem) {
  return stem.ends_with("64") &&
         !any_word("base64 b64 crc64 int64 hash64 xxh64",
                   [&](std::string_view word) { return stem.ends_with(word); });
}

unsigned get_word_bits(const Cpu& cpu) {
  return 8 * cpu.pointer_size();
}

}  // namespace

bool PathPlatform::accepts_cpu(const Cpu& binary_cpu) const {
  if (binary_cpu.name().starts_with("machine")) {
    return true;  // The CPU is unknown to jnisym, so the path may be correct.
  }
  if (!cpu) {
    return !bits || *bits == get_word_bits(binary_cpu);
  }
  const std::string_view expected = get_base_cpu_name(*cpu);
  const std::string_view actual = get_base_cpu_name(binary_cpu);
  return expected == actual || (expected == "x32" && actual == "x86") ||
         (bits == 64U && is_64_bit_form(actual, expected));
}

PathPlatform parse_platform_path(std::string_view path) {
  PathPlatform platform;
  parse_directories(folder_of(path), platform);
  const std::string_view name = after_last(path, '/');
  const PathPlatform from_name = parse_file_name(name);
  platform.stem = from_name.stem;
  platform.format = from_name.format;
  const bool directory_has_cpu = platform.cpu.has_value();
  platform.os = platform.os ? platform.os : from_name.os;
  platform.cpu = directory_has_cpu ? platform.cpu : from_name.cpu;
  if (!platform.bits && platform.os && !directory_has_cpu) {
    platform.bits = from_name.bits;
  }
  platform.is_foreign_os = platform.is_foreign_os || from_name.is_foreign_os;
  if (from_name.c_library != CLibrary::unknown) {
    platform.c_library = from_name.c_library;
  }
  if (directory_has_cpu &&
      (from_name.bits == 64U || (from_name.cpu && get_word_bits(*from_name.cpu) == 64) ||
       ends_in_64_bit_marker(from_name.stem))) {
    platform.bits = 64;  // "x86/libx64.so" shows that the directory is for both word sizes.
  }
  if (platform.os == Os::windows && platform.cpu && platform.cpu->name() == "x32") {
    platform.cpu = Cpu::find("x86");
  }
  if (!platform.os && platform.c_library != CLibrary::unknown) {
    platform.os = Os::linux_;
  }
  return platform;
}

bool is_backup_file(std::string_view file_name) {
  const std::string suffix = lower_case(after_last(split_file_name(file_name).rest, '.'));
  return file_name.ends_with('~') || is_one_of(suffix, "bak backup old orig save tmp");
}

std::string_view get_platform_suffix(std::string_view path) {
  std::size_t start = folder_of(path).size();
  while (start > 0) {
    const std::string_view directory = after_last(path.substr(0, start - 1), '/');
    if (!is_platform_directory(parse_platform_words(directory), false)) {
      break;
    }
    start -= directory.size() + 1;
  }
  return path.substr(start);
}

std::string mask_version(std::string_view file_name) {
  // A version starts with a digit after a separator, and has a dot between two numbers.
  for (std::size_t start = 1; start < file_name.size(); ++start) {
    if (!is_digit(file_name[start]) || !std::string_view{"-_."}.contains(file_name[start - 1])) {
      continue;
    }
    std::string_view version = file_name.substr(start);
    version = version.substr(0, version.find_first_not_of("0123456789.-"));
    version = version.substr(0, version.find_last_not_of(".-") + 1);
    if (version.contains('.')) {
      return concatenated(
          {file_name.substr(0, start), "*", file_name.substr(start + version.size())});
    }
    start += version.size();
  }
  return {};
}

}  // namespace jnisym
