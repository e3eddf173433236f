#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "ir/program.hpp"

namespace jnisym::machine {

/// The memory layouts of std::string.
enum class StringLayout : std::uint8_t {
  gnu,      ///< The data pointer, the size, and the capacity or an inline buffer.
  old_gnu,  ///< Before GCC 5: a pointer to data that follows a size, capacity and reference count.
  /// The capacity with its lowest bit set, the size and the data pointer; or a flag byte with twice
  /// the size, and an inline buffer. On Apple's AArch64 the data is first and the flag last.
  llvm,
};

inline constexpr std::uint64_t gnu_size_offset = 8;
inline constexpr std::uint64_t gnu_buffer_offset = 16;
inline constexpr std::uint64_t gnu_inline_capacity = 15;
inline constexpr std::uint64_t old_gnu_header_size = 24;
inline constexpr std::uint64_t llvm_object_size = 24;
inline constexpr std::uint64_t llvm_inline_capacity = 22;

/// The two variants of `StringLayout::llvm`.
struct LlvmStringFormat {
  std::uint64_t flag_offset;
  std::uint64_t buffer_offset;
  std::uint64_t pointer_offset;
  std::uint64_t heap_flag;  ///< The bit of the flag byte that is set if the data is on the heap.
  unsigned size_shift;      ///< Of an inline string's size in the flag byte.
};

constexpr LlvmStringFormat get_llvm_format(const CallingConvention& convention) {
  return convention.has_apple_string_layout ? LlvmStringFormat{23, 0, 0, 0x80, 0}
                                            : LlvmStringFormat{0, 1, 16, 1, 1};
}

/// sizeof(std::string)
constexpr std::uint64_t get_object_size(StringLayout layout) {
  constexpr std::array<std::uint64_t, 3> sizes{32, 8, llvm_object_size};
  return sizes.at(static_cast<std::size_t>(layout));
}

/// A short static std::string that a C++20 compiler has constructed in the library's data. That is
/// only its initial value, so it must not be read as a constant.
struct ConstantString {
  std::string_view text;
  StringLayout layout;
};

[[nodiscard]] std::optional<ConstantString> find_constant_string(const Program& program,
                                                                 std::uint64_t address);

/// Whether `address` is in the first three words of a ConstantString.
[[nodiscard]] bool is_in_constant_string(const Program& program, std::uint64_t address);

}  // namespace jnisym::machine
