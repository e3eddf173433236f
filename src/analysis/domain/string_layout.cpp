#include "analysis/domain/string_layout.hpp"

namespace jnisym::machine {

std::optional<ConstantString> find_constant_string(const Program& program, std::uint64_t address) {
  const std::string_view bytes = program.read_bytes(address).substr(0, llvm_object_size);
  if (bytes.size() < llvm_object_size) {
    return std::nullopt;
  }
  const auto has_size = [&](std::uint64_t offset, std::size_t size) {
    return static_cast<unsigned char>(bytes[offset]) == size;
  };
  if (const Pointer* const data = program.get_image().pointer_at(address)) {
    const auto text = program.read_string(address + gnu_buffer_offset);
    const bool is_string = !data->is_import && data->target == address + gnu_buffer_offset &&
                           text && has_size(gnu_size_offset, text->size());
    return is_string ? std::optional{ConstantString{*text, StringLayout::gnu}} : std::nullopt;
  }
  const LlvmStringFormat format = get_llvm_format(program.get_convention());
  std::string_view text = bytes.substr(format.buffer_offset, llvm_object_size - 1);
  text = text.substr(0, text.find('\0'));
  const bool is_string =
      !text.empty() && has_size(format.flag_offset, text.size() << format.size_shift);
  return is_string ? std::optional{ConstantString{text, StringLayout::llvm}} : std::nullopt;
}

bool is_in_constant_string(const Program& program, std::uint64_t address) {
  const std::uint64_t word = address - address % 8;
  return find_constant_string(program, word) || find_constant_string(program, word - 8) ||
         find_constant_string(program, word - 16);
}

}  // namespace jnisym::machine
