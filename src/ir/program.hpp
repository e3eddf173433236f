#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "ir/architecture.hpp"
#include "object/image.hpp"

namespace jnisym::machine {

/// By address, the functions of the C++ library that were compiled into this one, by symbol.
using RuntimeFunctions = std::unordered_map<std::uint64_t, std::string>;

/// A library's code and data, held in memory. Borrows the image.
class Program {
public:
  /// `function_starts` need not be sorted or complete.
  Program(const Image& image, const Architecture& architecture,
          std::vector<std::uint64_t> function_starts, RuntimeFunctions runtime_functions = {});

  [[nodiscard]] const Image& get_image() const { return *image_; }
  [[nodiscard]] const Architecture& get_architecture() const { return architecture_; }
  [[nodiscard]] const CallingConvention& get_convention() const { return architecture_.convention; }

  /// To the end of the segment. Empty where the file has no bytes.
  [[nodiscard]] std::string_view read_bytes(std::uint64_t address) const;
  /// The bytes before a NUL, if one comes within `max_string_length`.
  [[nodiscard]] std::optional<std::string_view> read_string(std::uint64_t address) const;
  static constexpr std::size_t max_string_length = 2048;
  /// Whether that string is printable ASCII without spaces, as a name would be.
  [[nodiscard]] bool is_identifier_string(std::uint64_t address) const;

  /// Records that code writes to `address`, so that its initial value is not used.
  void mark_variable(std::uint64_t address) {
    if (image_->writable.contains(address)) {
      variables_.insert(address);
    }
  }
  [[nodiscard]] bool is_marked_variable(std::uint64_t address) const {
    return variables_.contains(address);
  }

  [[nodiscard]] bool is_function_start(std::uint64_t address) const;
  /// From the last known start at or before `address` to the next. Empty if it is not in code.
  [[nodiscard]] AddressRange find_function(std::uint64_t address) const;

  /// One of the image's `import_names`, without a platform's underscore.
  [[nodiscard]] std::string_view get_import_name(std::uint64_t index) const;
  /// The name of the one of the `RuntimeFunctions` that starts there, or "".
  [[nodiscard]] std::string_view find_runtime_function(std::uint64_t address) const;

  /// If the code at `address` only jumps through a pointer, as a PLT entry does, that pointer.
  [[nodiscard]] const Pointer* find_plt_pointer(std::uint64_t address) const;

private:
  const Image* image_;
  Architecture architecture_;
  Bytes file_;
  std::vector<std::uint64_t> function_starts_;
  RuntimeFunctions runtime_functions_;
  std::unordered_set<std::uint64_t> variables_;
};

}  // namespace jnisym::machine
