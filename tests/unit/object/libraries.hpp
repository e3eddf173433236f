#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "object/object_file.hpp"

// Small shared libraries in all three formats, built in memory:
//
//   elf_bytes({.functions = {"Java_a_B_f"}, .needed = {"libc.so.6"}, .imports = {{"malloc"}}})
//
// They share one layout, in which an address is also the offset in the file.

namespace jnisym::testing {

inline constexpr std::uint64_t code_address = 0x1000;  ///< A function every 16 bytes.
inline constexpr std::uint64_t table_address = 0x2000;
inline constexpr std::uint64_t slots_address = 0x2200;      ///< A word for each import.
inline constexpr std::uint64_t variables_address = 0x2800;  ///< A variable every 16 bytes.
inline constexpr std::uint64_t file_end = 0x3000;

struct TableEntrySpec {
  std::string name;
  std::string descriptor;
  std::optional<std::size_t> import{};  ///< Its function, if that is not the first of the code.
};

enum class HashStyle : std::uint8_t { sysv, gnu, mips_xhash };

/// Names of symbols are as C spells them. Each builder ignores what its format does not have.
struct LibrarySpec {
  std::vector<std::string> functions{};
  std::vector<std::string> variables{};
  std::vector<std::string> needed{};
  std::vector<Import> imports{};
  std::vector<TableEntrySpec> table{};
  std::string soname{};
  std::string search_path{};
  std::uint32_t machine = 0;     ///< The format's own number; 0 for x86-64.
  std::uint32_t minimum_os = 0;  ///< Android's API level, or Mach-O's packed version.

  // ELF
  bool is_64 = true;
  std::endian order = std::endian::little;
  std::string version{};   ///< Of all its exports.
  bool has_rpath = false;  ///< The search path is DT_RPATH, and not DT_RUNPATH.
  HashStyle hash = HashStyle::sysv;
  std::uint64_t alignment = 16384;
  std::optional<std::uint32_t> stack_flags = 6;
  std::uint64_t initial_exec_tls = 0;
  std::uint64_t pointer_tag = 0;  ///< In the top byte of the table's addends.
  std::vector<std::pair<std::uint64_t, std::uint64_t>> more_dynamic{};

  // PE
  std::vector<std::pair<std::string, std::string>> forwarders{};
  bool has_rdata = true;

  // Mach-O
  std::uint32_t platform = 1;
  bool is_signed = true;
};

[[nodiscard]] std::string elf_bytes(const LibrarySpec& spec);
[[nodiscard]] std::string pe_bytes(const LibrarySpec& spec);
[[nodiscard]] std::string macho_bytes(const LibrarySpec& spec);
[[nodiscard]] std::string universal_bytes(const std::vector<std::string>& slices);

[[nodiscard]] inline ObjectFile object_of(std::string bytes) {
  return read_objects(ByteSource{"lib", Bytes::of(std::move(bytes))}).front();
}

/// Puts tables one after another into a part of a file.
class Region {
public:
  Region(std::string& file, std::uint64_t start) : file_{&file}, next_{start} {}

  /// Returns the address. The next one is aligned, and leaves a NUL after these bytes.
  std::uint64_t add(std::string_view bytes) {
    file_->replace(next_, bytes.size(), bytes);
    return std::exchange(next_, (next_ + bytes.size() + 8) / 8 * 8);
  }

private:
  std::string* file_;
  std::uint64_t next_;
};

}  // namespace jnisym::testing
