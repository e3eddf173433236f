#include "analysis/domain/arithmetic.hpp"

#include "support/bytes/byte_reader.hpp"

namespace jnisym::machine {
namespace {

std::uint64_t extend_sign(std::uint64_t bits, unsigned size) {
  return static_cast<std::uint64_t>(sign_extend(bits, 8 * size));
}

std::uint64_t calculate_numbers(Opcode opcode, unsigned size, std::uint64_t a, std::uint64_t b) {
  const std::uint64_t shift = b % (size == 8 ? 64 : 32);
  switch (opcode) {
    case Opcode::add:
    case Opcode::add_without_carry:
      return a + b;
    case Opcode::subtract:
      return a - b;
    case Opcode::multiply:
      return a * b;
    case Opcode::bit_and:
      return a & b;
    case Opcode::bit_or:
      return a | b;
    case Opcode::bit_xor:
      return a ^ b;
    case Opcode::shift_left:
      return a << shift;
    case Opcode::shift_right:
      return low_bytes(a, size) >> shift;
    case Opcode::shift_right_signed:
      return static_cast<std::uint64_t>(sign_extend(a, 8 * size) >> shift);
    default:
      assert_that(false, "the opcode is arithmetic");
      return 0;
  }
}

Value add(Value a, Value b, const SymbolTable& symbols) {
  if (a.is_number() || b.is_number()) {
    return a.is_number() ? b.plus(a.offset) : a.plus(b.offset);
  }
  if (symbols.is_address(a) == symbols.is_address(b)) {
    return {};
  }
  Value inexact_address = symbols.is_address(a) ? a : b;
  inexact_address.is_inexact = true;
  return inexact_address;
}

Value subtract(Value a, Value b) {
  if (b.is_number()) {
    return a.plus(-b.offset);
  }
  return a.is_exact_address() && b.is_exact_address() && a.base == b.base
             ? Value::number(a.offset - b.offset)
             : Value{};
}

/// The stack and allocations are assumed to have this alignment.
constexpr std::uint64_t assumed_alignment = 4096;

Value mask(Value a, Value b, SymbolTable& symbols) {
  if (!a.is_exact_address() || !b.is_number()) {
    return {};
  }
  if (symbols.is_local(a) && ~b.offset < assumed_alignment) {
    return Value::from_base(a.base, a.offset & b.offset);
  }
  return symbols.is_address(a) ? Value{} : symbols.intern({Origin::Kind::masked, a, b.offset});
}

Value calculate_untruncated(Opcode opcode, unsigned size, Value a, Value b, SymbolTable& symbols) {
  if (a.is_number() && b.is_number()) {
    const std::uint64_t result = calculate_numbers(opcode, size, a.offset, b.offset);
    const bool carries =
        opcode == Opcode::add_without_carry && low_bytes(result, size) < low_bytes(a.offset, size);
    return carries ? Value{} : Value::number(result);
  }
  if (opcode == Opcode::add) {
    return add(a, b, symbols);
  }
  if (opcode == Opcode::subtract) {
    return subtract(a, b);
  }
  if (opcode == Opcode::bit_and) {
    return mask(a, b, symbols);
  }
  if (opcode == Opcode::multiply && b == Value::number(1)) {
    return a;
  }
  // Compilers write "or" for an addition to an aligned address.
  const bool adds = opcode == Opcode::bit_or && symbols.is_local(a) && b.is_number() &&
                    b.offset < assumed_alignment;
  return adds ? a.plus(b.offset) : Value{};
}

template <typename Number>
bool compare(Condition condition, Number left, Number right) {
  switch (condition) {
    case Condition::equal:
      return left == right;
    case Condition::less:
    case Condition::below:
      return left < right;
    case Condition::greater:
    case Condition::above:
      return left > right;
    default:
      return !compare(negate(condition), left, right);
  }
}

}  // namespace

Value truncate(Value value, unsigned size, const SymbolTable& symbols) {
  if (value.is_number()) {
    value.offset = low_bytes(value.offset, size);
  }
  return size < 8 && symbols.is_address(value) ? Value{} : value;
}

Value calculate(Opcode opcode, unsigned size, Value a, Value b, SymbolTable& symbols) {
  if (opcode == Opcode::move) {
    return truncate(a, size, symbols);
  }
  if (size == 0 || size > 8) {
    return {};
  }
  Value result;
  if (opcode == Opcode::sign_extend) {
    result =
        a.is_number() ? Value::number(extend_sign(a.offset, size)) : truncate(a, size, symbols);
  } else if (opcode == Opcode::insert) {
    // Where the upper bytes are not a number, the code is assumed not to read them.
    result = truncate(b, size, symbols);
    if (a.is_number() && b.is_number()) {
      result.offset |= a.offset - low_bytes(a.offset, size);
    }
  } else {
    result = truncate(calculate_untruncated(opcode, size, a, b, symbols), size, symbols);
  }
  result.is_partitioned = !result.is_unknown() && (a.is_partitioned || b.is_partitioned);
  return result;
}

std::optional<bool> evaluate_constraint(const PathConstraint& constraint,
                                        const SymbolTable& symbols) {
  const auto [condition, left, right] = constraint;
  const bool tests_equality = condition == Condition::equal || condition == Condition::not_equal;
  if (left.is_number() && right.is_number()) {
    return condition >= Condition::below
               ? compare(condition, left.offset, right.offset)
               : compare(condition, left.get_signed_offset(), right.get_signed_offset());
  }
  if (left.is_exact_address() && right.is_exact_address() && left.base == right.base) {
    return symbols.is_address(left) ? std::optional{compare(condition, left.get_signed_offset(),
                                                            right.get_signed_offset())}
                                    : std::nullopt;
  }
  // Code orders different objects only to see whether they overlap, so any fixed order will do.
  if (condition >= Condition::below && symbols.is_address(left) && symbols.is_address(right) &&
      left.base != right.base) {
    return compare(condition, left.base, right.base);
  }
  const auto is_allocation_and_import = [&](Value allocation, Value import) {
    return symbols.is(allocation, Origin::Kind::allocation) &&
           symbols.is(import, Origin::Kind::import);
  };
  const bool are_distinct =
      (symbols.is_address(left) &&
       (right.is_null() || (symbols.is_address(right) && left.base != right.base))) ||
      is_allocation_and_import(left, right) || is_allocation_and_import(right, left);
  return tests_equality && are_distinct ? std::optional{condition == Condition::not_equal}
                                        : std::nullopt;
}

}  // namespace jnisym::machine
