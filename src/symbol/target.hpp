#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>

namespace jnisym {

/// A processor, by its usual name: "x86_64", "aarch64".
class Cpu {
public:
  /// Accepts other spellings too, in any case: "amd64", "arm64-v8a".
  /// No file says "armv5": it is Android's ABI armeabi, which is apart from armeabi-v7a, or "arm".
  [[nodiscard]] static std::optional<Cpu> find(std::string_view name);
  /// For a name that a file format's table gives, known or not.
  [[nodiscard]] static Cpu named(std::string name) { return Cpu{std::move(name)}; }

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] unsigned pointer_size() const;  ///< In bytes.

  friend auto operator<=>(const Cpu&, const Cpu&) = default;

private:
  explicit Cpu(std::string name) : name_{std::move(name)} {}
  std::string name_;
};

enum class Os : unsigned char {
  android,
  dragonfly,
  freebsd,
  ios,
  linux_,
  maccatalyst,
  macos,
  netbsd,
  openbsd,
  solaris,
  tvos,
  visionos,
  watchos,
  windows
};

[[nodiscard]] bool is_apple_system(Os os);
[[nodiscard]] bool is_android_abi(std::string_view name);

/// Accepts other spellings too, in any case: "Darwin", "win32".
[[nodiscard]] std::optional<Os> find_os(std::string_view name);
[[nodiscard]] std::string_view name_of(Os os);

/// An operating system and a processor: "linux-x86_64".
struct Target {
  Os os;
  Cpu cpu;

  /// Also takes the name of an Android ABI alone: "arm64-v8a".
  [[nodiscard]] static std::optional<Target> find(std::string_view text);
  /// As `find`, but throws InputError.
  [[nodiscard]] static Target parse(std::string_view text);

  [[nodiscard]] std::string name() const;
  /// Whether JNI functions use stdcall, whose symbols end in the size of their arguments.
  [[nodiscard]] bool uses_stdcall() const { return os == Os::windows && cpu.name() == "x86"; }
  /// Whether the symbol of a C function starts with an underscore.
  [[nodiscard]] bool is_apple() const { return is_apple_system(os); }

  friend auto operator<=>(const Target&, const Target&) = default;
};

}  // namespace jnisym
