#include "analysis/engine/evaluator.hpp"

#include <algorithm>

#include "analysis/domain/arithmetic.hpp"
#include "analysis/domain/string_layout.hpp"

namespace jnisym::machine {
namespace {

std::uint64_t decode_little_endian(std::string_view bytes) {
  std::uint64_t number = 0;
  for (std::size_t index = 0; index < bytes.size(); ++index) {
    number |= std::uint64_t{static_cast<unsigned char>(bytes[index])} << (8 * index);
  }
  return number;
}

/// Whether the loader fills a word shortly before or at `address`.
bool is_near_relocation(const Image& image, std::uint64_t address) {
  constexpr std::uint64_t max_row_size = 64;
  const auto after = std::ranges::upper_bound(image.pointers, address, {}, &Pointer::address);
  return after != image.pointers.begin() && address - (after - 1)->address < max_row_size;
}

}  // namespace

Value Evaluator::evaluate(const Operand& operand) const {
  switch (operand.kind) {
    case Operand::Kind::number:
      return Value::number(operand.value);
    case Operand::Kind::address:
      return Value::in_library(operand.value);
    case Operand::Kind::register_plus:
      return state_->get(operand.source).plus(operand.value);
    case Operand::Kind::unknown:
      break;
  }
  return {};
}

Value Evaluator::evaluate_with_identity(const Operand& operand) const {
  if (operand.kind == Operand::Kind::register_plus && state_->get(operand.source).is_unknown()) {
    state_->set(operand.source, symbols_->make({Origin::Kind::other}));
  }
  return evaluate(operand);
}

void Evaluator::execute(const Operation& operation) const {
  const Opcode opcode = operation.opcode;
  if (opcode == Opcode::store) {
    store(evaluate(operation.a), operation.size, evaluate(operation.b));
    return;
  }
  if (opcode == Opcode::copy) {
    copy(evaluate(operation.a), evaluate(operation.b), state_->get(operation.destination));
    return;
  }
  // A value that is compared or loaded from is likely to be so again.
  const bool needs_identity = opcode == Opcode::load || opcode == Opcode::sign_extend;
  const Value a = needs_identity ? evaluate_with_identity(operation.a) : evaluate(operation.a);
  Value result = opcode == Opcode::load
                     ? load(a, operation.size)
                     : calculate(opcode, operation.size, a, evaluate(operation.b), *symbols_);
  if (operation.destination == program_->get_convention().stack_pointer &&
      !result.is_exact_address()) {
    result = symbols_->make({Origin::Kind::stack});  // As after alloca.
  }
  state_->set(operation.destination, result);
}

/// A variable may have been changed by any code, so it is only a symbol. But tables of names are
/// often not declared const, so pointers, and numbers among them, are assumed to have their initial
/// values, unless some code is known to write there or they are part of a std::string.
Value Evaluator::load_from_file(std::uint64_t address, unsigned size) const {
  const Image& image = program_->get_image();
  const Pointer* const pointer = image.pointer_at(address);
  const bool is_writable = image.writable.contains(address);
  const bool is_known_variable = is_writable && (program_->is_marked_variable(address) ||
                                                 is_in_constant_string(*program_, address));
  if (pointer != nullptr && !is_known_variable) {
    if (size != 8) {
      return {};
    }
    if (is_writable && log_ != nullptr && !pointer->is_import &&
        program_->is_identifier_string(pointer->target)) {
      log_->reads.insert({address, {8, false}});
    }
    return pointer->is_import ? symbols_->intern({Origin::Kind::import, {}, pointer->target})
                              : Value::in_library(pointer->target);
  }
  const std::string_view bytes = program_->read_bytes(address).substr(0, size);
  const bool is_variable =
      is_known_variable || (is_writable && !is_near_relocation(image, address));
  if (bytes.size() < size || is_variable) {
    return symbols_->intern({Origin::Kind::loaded, Value::in_library(address), size});
  }
  return Value::number(decode_little_endian(bytes));
}

Value Evaluator::load(Value address, unsigned size) const {
  if (!address.is_exact_address() || size == 0 || size > 8) {
    return {};
  }
  Value loaded;
  if (const auto written = state_->memory.load(address, size)) {
    loaded = *written;
  } else if (address.is_in_library()) {
    loaded = load_from_file(address.offset, size);
  } else if (!symbols_->is_local(address) ||
             (symbols_->is(address, Origin::Kind::stack) && address.get_signed_offset() >= 0)) {
    loaded = symbols_->intern({Origin::Kind::loaded, address, size});
  }
  loaded.is_partitioned = !loaded.is_unknown() && (loaded.is_partitioned || address.is_partitioned);
  return loaded;
}

void Evaluator::store(Value address, unsigned size, Value value) const {
  if (!address.is_exact_address()) {
    invalidate_object(address);
    return;
  }
  if (is_logged(address)) {
    log_->stores.insert(address.offset);
  }
  // In objects of unknown origin, only pointers and call results are tracked.
  const bool is_tracked = symbols_->is_address(address) || symbols_->is_address(value) ||
                          symbols_->is(value, Origin::Kind::result);
  if (is_tracked || state_->memory.load(address, size)) {
    state_->memory.store(address, size, truncate(value, size, *symbols_));
  }
}

void Evaluator::copy(Value destination, Value source, Value count) const {
  if (!count.is_number() || count.offset > max_copy_size || !destination.is_exact_address()) {
    invalidate_object(destination);
    return;
  }
  // Copying by word preserves pointers. All are loaded first, since the ranges may overlap.
  std::vector<std::pair<unsigned, Value>> pieces;
  for (std::uint64_t index = 0; index < count.offset; index += pieces.back().first) {
    const unsigned size = count.offset - index >= 8 ? 8 : 1;
    pieces.emplace_back(size, load(source.plus(index), size));
  }
  for (const auto& [size, value] : pieces) {
    store(destination, size, value);
    destination = destination.plus(size);
  }
}

bool Evaluator::is_read_only(Value address) const {
  return address.base == Base::library && !program_->get_image().writable.contains(address.offset);
}

bool Evaluator::is_logged(Value address) const {
  return log_ != nullptr && is_static(address) && !program_->read_bytes(address.offset).empty();
}

std::optional<std::string> Evaluator::read_string(Value address) const {
  if (!address.is_exact_address()) {
    return std::nullopt;
  }
  if (address.is_in_library() && !program_->is_marked_variable(address.offset)) {
    const auto text = program_->read_string(address.offset);
    const bool may_be_stale =
        is_static(address) && (text == "" || is_in_constant_string(*program_, address.offset));
    if (text && !may_be_stale &&
        !state_->memory.load(address, static_cast<std::uint32_t>(text->size() + 1))) {
      if (is_logged(address) && program_->is_identifier_string(address.offset)) {
        log_->reads.insert({address.offset, {text->size() + 1, true}});
      }
      return std::string{*text};
    }
  }
  std::string text;
  while (text.size() < Program::max_string_length) {
    const Value byte = state_->memory.load(address.plus(text.size()), 1).value_or(Value{});
    if (!byte.is_number()) {
      break;
    }
    if (byte.is_null()) {
      return text;
    }
    text += static_cast<char>(byte.offset);
  }
  return std::nullopt;
}

std::optional<std::string> Evaluator::read_bytes(Value address, Value count) const {
  if (!count.is_number() || count.offset > Program::max_string_length) {
    return std::nullopt;
  }
  std::string bytes;
  while (bytes.size() < count.offset) {
    const Value byte = load(address.plus(bytes.size()), 1);
    if (!byte.is_number()) {
      return std::nullopt;
    }
    bytes += static_cast<char>(byte.offset);
  }
  return bytes;
}

void Evaluator::store_bytes(Value address, std::string_view bytes) const {
  for (std::size_t index = 0; index < bytes.size(); index += 8) {
    const std::string_view word = bytes.substr(index, 8);
    store(address.plus(index), static_cast<unsigned>(word.size()),
          Value::number(decode_little_endian(word)));
  }
}

void Evaluator::invalidate_object(Value pointer) const {
  constexpr std::int64_t header_size = 32;
  if (pointer.base < Base::library || is_read_only(pointer)) {
    return;
  }
  if (is_logged(pointer)) {
    log_->escapes.insert(pointer.offset);
  }
  Memory& memory = state_->memory;
  const Value start = Value::from_base(pointer.base, pointer.offset);
  if (symbols_->is(pointer, Origin::Kind::allocation)) {
    memory.drop(pointer.base);
    return;
  }
  std::vector<Cell> object;
  for (const Cell& cell : memory.get_cells_from(start)) {
    if (cell.offset > (object.empty() ? start.get_signed_offset() : object.back().end())) {
      break;
    }
    object.push_back(cell);
  }
  for (const Cell& cell : object) {
    if (cell.value.is_number()) {
      memory.store(Value::from_base(start.base, static_cast<std::uint64_t>(cell.offset)), cell.size,
                   {});
    } else if (cell.offset - start.get_signed_offset() < header_size &&
               symbols_->is(cell.value, Origin::Kind::allocation)) {
      memory.drop(cell.value.base);
    }
  }
  if (!object.empty() || symbols_->is_address(start)) {
    const auto size_to_word_end = static_cast<std::uint32_t>(8 - start.offset % 8);
    memory.store(start, size_to_word_end, symbols_->make({Origin::Kind::result}));
  }
}

}  // namespace jnisym::machine
