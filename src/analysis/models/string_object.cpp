#include "analysis/models/string_object.hpp"

namespace jnisym::machine {

std::optional<bool> StringObject::is_inline() const {
  const Value byte = load_flag_byte();
  return byte.is_number() ? std::optional{(byte.offset & format_.heap_flag) == 0} : std::nullopt;
}

Value StringObject::get_data() const {
  if (layout_ != StringLayout::llvm) {
    return evaluator_.load(address_, 8);
  }
  if (is_inline() == true) {
    return address_.plus(format_.buffer_offset);
  }
  return is_inline() == false ? evaluator_.load(address_.plus(format_.pointer_offset), 8) : Value{};
}

Value StringObject::get_size() const {
  if (layout_ == StringLayout::old_gnu) {
    return evaluator_.load(get_data().plus(-old_gnu_header_size), 8);
  }
  if (layout_ == StringLayout::llvm && is_inline() == true) {
    return Value::number(load_flag_byte().offset >> format_.size_shift);
  }
  return evaluator_.load(address_.plus(8), 8);
}

void StringObject::construct(std::string_view text) const {
  if (layout_ == StringLayout::gnu && text.size() <= gnu_inline_capacity) {
    evaluator_.store(address_, 8, address_.plus(gnu_buffer_offset));
    evaluator_.store(address_.plus(gnu_size_offset), 8, Value::number(text.size()));
  } else if (layout_ == StringLayout::llvm && text.size() <= llvm_inline_capacity) {
    evaluator_.store_bytes(address_, std::string(llvm_object_size, '\0'));
    evaluator_.store(address_.plus(format_.flag_offset), 1,
                     Value::number(text.size() << format_.size_shift));
  } else {
    assign(text);
    return;
  }
  evaluator_.store_bytes(get_data(), std::string{text} + '\0');
}

void StringObject::assign(std::string_view text) const {
  constexpr std::uint64_t capacity = 2 * Program::max_string_length;
  const Value block = evaluator_.get_symbols().make({Origin::Kind::allocation});
  const Value size = Value::number(text.size());
  const auto store_words = [&](Value address, std::initializer_list<Value> words) {
    for (const Value word : words) {
      evaluator_.store(address, 8, word);
      address = address.plus(8);
    }
  };
  const Value data = block.plus(layout_ == StringLayout::old_gnu ? old_gnu_header_size : 0);
  evaluator_.store_bytes(data, std::string{text} + '\0');
  if (layout_ == StringLayout::gnu) {
    store_words(address_, {data, size, Value::number(capacity)});
  } else if (layout_ == StringLayout::old_gnu) {
    store_words(block, {size, Value::number(capacity), Value::number(0)});
    store_words(address_, {data});
  } else if (format_.pointer_offset == 0) {
    store_words(address_, {data, size, Value::number(capacity | format_.heap_flag << 56U)});
  } else {
    store_words(address_, {Value::number(capacity | format_.heap_flag), size, data});
  }
}

}  // namespace jnisym::machine
