#include "classes/native_calls.hpp"

#include <set>

#include "jnisym/java/descriptor.hpp"
#include "support/text/unicode.hpp"

// The operand stack is followed only through the plain pushes that come just before a call:
//
//   ldc Point.class, iconst_1, ldc Size.class, invokestatic init     gives  Point, "", Size
//
// Any other instruction, and any place that a jump leads to, makes all that lies below unknown.

namespace jnisym {
namespace {

/// JVMS 6.5.
enum Opcode : std::uint8_t {
  aconst_null = 0x01,
  bipush = 0x10,
  sipush = 0x11,
  ldc = 0x12,
  ldc_w = 0x13,
  ldc2_w = 0x14,
  iload = 0x15,
  aload = 0x19,
  aload_3 = 0x2D,
  istore = 0x36,
  astore = 0x3A,
  iinc = 0x84,
  ifeq = 0x99,
  goto_near = 0xA7,
  jsr = 0xA8,
  ret = 0xA9,
  tableswitch = 0xAA,
  lookupswitch = 0xAB,
  getstatic = 0xB2,
  invokevirtual = 0xB6,
  invokestatic = 0xB8,
  invokeinterface = 0xB9,
  invokedynamic = 0xBA,
  new_object = 0xBB,
  newarray = 0xBC,
  anewarray = 0xBD,
  checkcast = 0xC0,
  instanceof = 0xC1,
  wide = 0xC4,
  multianewarray = 0xC5,
  ifnull = 0xC6,
  ifnonnull = 0xC7,
  goto_w = 0xC8,
  jsr_w = 0xC9,
};

struct OperandSize {
  Opcode first;
  Opcode last;
  std::uint8_t bytes;
};

constexpr auto operand_sizes = std::to_array<OperandSize>({
    {bipush, bipush, 1},
    {sipush, sipush, 2},
    {ldc, ldc, 1},
    {ldc_w, ldc2_w, 2},
    {iload, aload, 1},
    {istore, astore, 1},
    {iinc, iinc, 2},
    {ifeq, jsr, 2},
    {ret, ret, 1},
    {getstatic, invokestatic, 2},
    {invokeinterface, invokedynamic, 4},
    {new_object, new_object, 2},
    {newarray, newarray, 1},
    {anewarray, anewarray, 2},
    {checkcast, instanceof, 2},
    {multianewarray, multianewarray, 3},
    {ifnull, ifnonnull, 2},
    {goto_w, jsr_w, 4},
});

void skip_operands(std::uint8_t opcode, ByteReader& code) {
  if (opcode == wide) {
    code.take(code.u8("opcode") == iinc ? 4 : 2, "operands");
  } else if (opcode == tableswitch || opcode == lookupswitch) {
    code.take((4 - code.position() % 4) % 4 + 4, "padding and default");
    const std::uint32_t first = code.u32("low or npairs");
    const std::uint64_t words =
        opcode == lookupswitch ? 2 * std::uint64_t{first} : code.u32("high") - first + 1;
    code.take(4 * words, "jump offsets");
  }
  for (const OperandSize& row : operand_sizes) {
    if (opcode >= row.first && opcode <= row.last) {
      code.take(row.bytes, "operands");
    }
  }
}

std::string decoded(std::string_view modified_utf8) {
  return from_modified_utf8(modified_utf8).value_or("");
}

class CallFinder {
public:
  CallFinder(const ConstantPool& pool, const ClassDeclaration& type)
      : pool_{pool}, own_name_{to_modified_utf8(type.name.internal_form())} {
    for (const ClassMember& method : type.methods) {
      if (is_native_that_takes_class(method)) {
        natives_.insert({to_modified_utf8(method.name), to_modified_utf8(method.descriptor)});
      }
    }
  }

  void read_method(ByteReader code) {
    code.take(4, "max_stack and max_locals");
    code = code.part(code.u32("code_length"), "code");
    std::vector<std::string_view> pushed;
    // Paths join with values on the stack only in an expression such as `c ? a : b`, after a goto.
    std::set<std::uint64_t> joins;
    while (!code.at_end()) {
      const std::uint64_t position = code.position();
      const std::uint8_t opcode = code.u8("opcode");
      ByteReader operands = code;
      skip_operands(opcode, code);
      if (joins.contains(position)) {
        pushed.clear();
      }
      if (opcode == ldc || opcode == ldc_w) {
        pushed.push_back(
            pool_.class_if_any(opcode == ldc ? operands.u8("index") : operands.u16("index")));
      } else if ((opcode >= aconst_null && opcode <= aload_3) || opcode == getstatic) {
        pushed.emplace_back();
      } else {
        if (opcode == goto_near) {
          joins.insert(position + operands.u16("branch offset"));
        } else if (opcode >= invokevirtual && opcode <= invokestatic) {
          add_call(operands.u16("index"), pushed);
        }
        pushed.clear();
      }
    }
  }

  [[nodiscard]] std::vector<NativeCall> calls() && { return std::move(calls_); }

private:
  /// Without its class literals. Empty if the pool's entry is not one of the natives.
  [[nodiscard]] std::optional<NativeCall> find_native(std::uint16_t index) const {
    const auto callee = pool_.method_if_any(index);
    if (!callee || callee->owner != own_name_ ||
        !natives_.contains({std::string{callee->name}, std::string{callee->descriptor}})) {
      return std::nullopt;
    }
    NativeCall call{decoded(callee->name), decoded(callee->descriptor)};
    const MethodDescriptor descriptor = MethodDescriptor::parse(call.descriptor);
    for ([[maybe_unused]] const Type parameter : descriptor.parameters()) {
      call.class_literals.emplace_back();
    }
    return call;
  }

  void add_call(std::uint16_t index, std::span<const std::string_view> pushed) {
    auto call = other_methods_.contains(index) ? std::nullopt : find_native(index);
    if (!call) {
      other_methods_.insert(index);
      return;
    }
    if (calls_.size() == most_native_calls) {
      throw InputError{{}, "too many calls"};
    }
    std::vector<std::string>& literals = call->class_literals;
    for (std::size_t back = 1; back <= std::min(pushed.size(), literals.size()); ++back) {
      literals[literals.size() - back] = decoded(pushed[pushed.size() - back]);
    }
    calls_.push_back(std::move(*call));
  }

  const ConstantPool& pool_;
  std::string own_name_;
  std::set<std::pair<std::string, std::string>> natives_;  ///< As the pool spells them.
  std::set<std::uint16_t> other_methods_;                  ///< By index in the pool.
  std::vector<NativeCall> calls_;
};

}  // namespace

bool is_native_that_takes_class(const ClassMember& method) {
  return method.is_native() &&
         method.descriptor.find("Ljava/lang/Class;") < method.descriptor.rfind(')');
}

std::vector<NativeCall> find_native_calls(std::span<const ByteReader> code_attributes,
                                          const ConstantPool& pool, const ClassDeclaration& type) {
  try {
    CallFinder finder{pool, type};
    for (const ByteReader& code : code_attributes) {
      finder.read_method(code);
    }
    return std::move(finder).calls();
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace jnisym
