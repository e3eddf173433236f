#include "codes/function_offset.hpp"

#include "codes/parsing/line_words.hpp"
#include "jnisym/support/text.hpp"

namespace jnisym {

FunctionOffsets::FunctionOffsets(const Group& functions, std::int64_t pointer_size)
    : functions_{&functions},
      pointer_size_{pointer_size},
      first_number_{functions.name == "jvmti-function" ? 1 : 0} {}

std::int64_t FunctionOffsets::offset_of(std::int64_t number) const {
  return (number - first_number_) * pointer_size_;
}

std::optional<Code> FunctionOffsets::function_at(std::int64_t offset) const {
  const bool fits = offset >= 0 && offset % pointer_size_ == 0;
  return fits ? decode(*functions_, (offset / pointer_size_) + first_number_) : std::nullopt;
}

std::optional<std::int64_t> find_displacement(std::string_view instruction) {
  for (const LineWord& word : words_of_line(instruction)) {
    const std::string_view gap = trim(word.gap);
    const bool precedes_register = word.rest.starts_with('(') && !gap.ends_with('-');
    const bool ends_address = (gap == "+" || gap.ends_with('#')) &&
                              (word.rest.starts_with(']') || word.rest.starts_with(')'));
    std::string_view digits = word.text;
    if (!is_digit(digits[0]) || !(precedes_register || ends_address)) {
      continue;
    }
    const bool is_hex = consume(digits, "0x") || digits.ends_with('h');
    const auto value = parse_digits(digits.substr(0, digits.find_first_of("hL")), is_hex ? 16 : 10);
    if (value) {
      return static_cast<std::int64_t>(*value);
    }
  }
  return std::nullopt;
}

}  // namespace jnisym
