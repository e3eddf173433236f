#pragma once

#include <string>

#include "arch/architectures.hpp"
#include "ir/program.hpp"
#include "jnisym/support/text.hpp"

namespace jnisym::machine {

/// A program with code at 0x1000, read-only data at 0x2000 and zeroed variables at 0x3000.
class TestProgram {
public:
  static constexpr std::uint64_t code_start = 0x1000;
  static constexpr std::uint64_t data_start = 0x2000;

  TestProgram(std::string_view target, std::string_view hex_code, const std::string& data = "",
              std::vector<std::uint64_t> function_starts = {})
      : image_{make_image(hex_code, data)},
        program_{image_, find_architecture(Target::parse(target)).value_or(Architecture{}),
                 std::move(function_starts)} {}

  [[nodiscard]] const Program& get() const { return program_; }

private:
  static Image make_image(std::string_view hex_code, const std::string& data) {
    std::string code;
    for (; !hex_code.empty(); hex_code.remove_prefix(2)) {
      code += static_cast<char>(parse_digits(hex_code.substr(0, 2), 16).value_or(0));
    }
    Image image{ByteSource{"code", Bytes::of(code + data + '\0')}, std::endian::little, 8};
    image.segments = {{code_start, 0, code.size(), true, false},
                      {data_start, code.size(), data.size() + 1, false, true}};
    image.code = AddressSet{{{code_start, code.size()}}};
    image.writable = AddressSet{{{0x3000, 0x100}}};
    return image;
  }

  Image image_;
  Program program_;
};

}  // namespace jnisym::machine
