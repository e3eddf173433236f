#include "classes/dex/dex_calls.hpp"

#include <algorithm>
#include <set>

#include "classes/native_calls.hpp"
#include "jnisym/java/descriptor.hpp"
#include "support/text/unicode.hpp"

// Registers are followed only through the constants and moves that come just before a call:
//
//   const-class v0, Point; const/4 v1, 1; invoke-static {v0, v1}, init      gives  Point, ""
//
// Any other instruction, and any place that a branch or an exception leads to, makes all registers
// unknown.

namespace jnisym {
namespace {

/// From Android's "Dalvik bytecode format". Positions and sizes count units of 16 bits.
enum DexOpcode : std::uint8_t {
  nop = 0x00,
  move = 0x01,
  move_wide = 0x04,
  move_wide_16 = 0x06,
  move_object_16 = 0x09,
  const_4 = 0x12,
  const_wide_16 = 0x16,
  const_wide_high16 = 0x19,
  const_class = 0x1C,
  goto_8 = 0x28,
  goto_16 = 0x29,
  goto_32 = 0x2A,
  packed_switch = 0x2B,
  sparse_switch = 0x2C,
  if_eq = 0x32,
  if_lez = 0x3D,
  sget = 0x60,
  sget_wide = 0x61,
  sget_short = 0x66,
  invoke_virtual = 0x6E,
  invoke_virtual_range = 0x74,
};

/// The size of each instruction, sixteen opcodes to a line.
constexpr std::string_view sizes =
    "1123123123111111"
    "1112322352232112"
    "2122333112333222"
    "2222222222222211"
    "1111222222222222"
    "2222222222222222"
    "2222222222222233"
    "3331333331111111"
    "1111111111111111"
    "2222222222222222"
    "2222222222222222"
    "1111111111111111"
    "1111111111111111"
    "2222222222222222"
    "2221111111111111"
    "1111111111443322";

struct Instruction {
  std::uint64_t position;
  std::uint8_t opcode;
  std::uint8_t high_byte;  ///< Of the first unit.
  ByteReader operands;     ///< The other units.

  [[nodiscard]] bool is_in(std::uint8_t first, std::uint8_t last) const {
    return opcode >= first && opcode <= last;
  }
};

/// Up to the tables of switches and arrays, which look like a nop and follow the code.
std::vector<Instruction> read_instructions(ByteReader code) {
  std::vector<Instruction> instructions;
  while (!code.at_end()) {
    const std::uint64_t position = code.position() / 2;
    const std::uint8_t opcode = code.u8("opcode");
    const std::uint8_t high_byte = code.u8("operands");
    if (opcode == nop && high_byte != 0) {
      break;
    }
    const auto more_units = static_cast<std::uint64_t>(sizes[opcode] - '1');
    instructions.push_back({position, opcode, high_byte, code.part(2 * more_units, "operands")});
  }
  return instructions;
}

/// How far each of the places is that an instruction may branch to.
std::vector<std::int64_t> branch_offsets(Instruction branch, const ByteReader& insns) {
  if (branch.opcode == goto_8) {
    return {sign_extend(branch.high_byte, 8)};
  }
  if (branch.opcode == goto_16 || branch.is_in(if_eq, if_lez)) {
    return {sign_extend(branch.operands.u16("branch offset"), 16)};
  }
  if (branch.opcode == goto_32) {
    return {sign_extend(branch.operands.u32("branch offset"), 32)};
  }
  std::vector<std::int64_t> offsets;
  if (branch.is_in(packed_switch, sparse_switch)) {
    ByteReader payload =
        insns.at(2 * (branch.position + branch.operands.u32("payload offset")), "payload");
    payload.u16("ident");
    const std::uint64_t size = payload.u16("size");
    payload.take(branch.opcode == packed_switch ? 4 : 4 * size, "keys");
    while (offsets.size() < size) {
      offsets.push_back(sign_extend(payload.u32("targets"), 32));
    }
  }
  return offsets;
}

std::vector<std::uint64_t> handler_addresses(ByteReader list) {
  std::vector<std::uint64_t> addresses;
  for (std::uint64_t left = list.uleb128("handlers size"); left > 0; --left) {
    // One whose size is not positive ends in a handler for all types.
    const std::uint64_t size = list.sleb128("handler size");
    const bool catches_all = static_cast<std::int64_t>(size) <= 0;
    for (std::uint64_t typed = catches_all ? -size : size; typed > 0; --typed) {
      list.uleb128("type_idx");
      addresses.push_back(list.uleb128("addr"));
    }
    if (catches_all) {
      addresses.push_back(list.uleb128("catch_all_addr"));
    }
  }
  return addresses;
}

/// The positions that can be reached from elsewhere than the instruction before.
std::set<std::uint64_t> find_joins(std::span<const Instruction> instructions, const CodeItem& code,
                                   WorkBudget& budget) {
  std::set<std::uint64_t> joins;
  const auto add = [&](std::uint64_t position) {
    budget.spend(sizeof position, "branches");
    joins.insert(position);
  };
  for (const Instruction& each : instructions) {
    for (const std::int64_t offset : branch_offsets(each, code.insns)) {
      add(each.position + static_cast<std::uint64_t>(offset));
    }
  }
  if (code.handlers) {
    std::ranges::for_each(handler_addresses(*code.handlers), add);
  }
  return joins;
}

/// The register of each word of a call's arguments. `call.operands` must be past the method.
std::vector<unsigned> argument_registers(Instruction call) {
  const unsigned last_unit = call.operands.u16("registers");
  const bool is_range = call.opcode >= invoke_virtual_range;
  const unsigned nibbles = last_unit | (call.high_byte & 0xFU) << 16U;
  const unsigned count = call.high_byte;
  std::vector<unsigned> registers(is_range ? count : std::min(count >> 4U, 5U));
  for (unsigned at = 0; at < registers.size(); ++at) {
    registers[at] = is_range ? last_unit + at : nibbles >> (4 * at) & 0xFU;
  }
  return registers;
}

class DexCallFinder {
public:
  DexCallFinder(const std::map<std::uint64_t, const ClassMember*>& natives, const DexIds& ids)
      : natives_{natives}, ids_{ids} {}

  void read_method(const CodeItem& code) {
    const std::vector<Instruction> instructions = read_instructions(code.insns);
    const std::set<std::uint64_t> joins = find_joins(instructions, code, ids_.budget());
    literals_.clear();
    for (const Instruction& each : instructions) {
      if (joins.contains(each.position)) {
        literals_.clear();
      }
      if (each.is_in(move, move_object_16)) {
        read_move(each);
      } else if (each.is_in(const_4, const_class) || each.is_in(sget, sget_short)) {
        read_constant(each);
      } else {
        if (each.is_in(invoke_virtual, invoke_static) ||
            each.is_in(invoke_virtual_range, invoke_static_range)) {
          read_call(each);
        }
        literals_.clear();
      }
    }
  }

  [[nodiscard]] std::vector<NativeCall> calls() && { return std::move(calls_); }

private:
  void set(unsigned destination, std::string_view literal, bool is_wide) {
    literals_[destination] = literal;
    if (is_wide) {
      literals_.erase(destination + 1);
    }
  }

  /// Its registers have 4, 8 or 16 bits, as it has one, two or three units.
  void read_move(Instruction copy) {
    const bool is_short = copy.operands.at_end();
    unsigned destination = is_short ? copy.high_byte & 0xFU : copy.high_byte;
    if (copy.operands.left() == 4) {
      destination = copy.operands.u16("destination");
    }
    const unsigned source = is_short ? copy.high_byte >> 4U : copy.operands.u16("source");
    set(destination, literals_[source], copy.is_in(move_wide, move_wide_16));
  }

  void read_constant(Instruction load) {
    set(load.opcode == const_4 ? load.high_byte & 0xFU : load.high_byte,
        load.opcode == const_class ? ids_.class_name(load.operands.u16("type_idx")) : "",
        load.is_in(const_wide_16, const_wide_high16) || load.opcode == sget_wide);
  }

  void read_call(Instruction invoke) {
    const auto callee = natives_.find(invoke.operands.u16("method_idx"));
    if (callee == natives_.end()) {
      return;
    }
    if (calls_.size() == most_native_calls) {
      throw InputError{{}, "too many calls"};
    }
    const ClassMember& native = *callee->second;
    const std::vector<unsigned> registers = argument_registers(invoke);
    NativeCall& call = calls_.emplace_back(NativeCall{native.name, native.descriptor});
    const MethodDescriptor descriptor = MethodDescriptor::parse(call.descriptor);
    std::size_t word = native.is_static() ? 0 : 1;
    for (const Type parameter : descriptor.parameters()) {
      const std::string_view literal = word < registers.size() ? literals_[registers[word]] : "";
      ids_.budget().spend(literal.size(), "names");
      call.class_literals.push_back(from_modified_utf8(literal).value_or(""));
      word += parameter.text() == "J" || parameter.text() == "D" ? 2U : 1U;
    }
  }

  const std::map<std::uint64_t, const ClassMember*>& natives_;
  const DexIds& ids_;
  std::map<unsigned, std::string_view> literals_;  ///< By register.
  std::vector<NativeCall> calls_;
};

}  // namespace

std::vector<NativeCall> find_dex_native_calls(
    std::span<const std::uint64_t> code_offs,
    const std::map<std::uint64_t, const ClassMember*>& natives, const DexIds& ids) {
  try {
    DexCallFinder finder{natives, ids};
    for (const std::uint64_t code_off : code_offs) {
      finder.read_method(ids.code_item(code_off));
    }
    return std::move(finder).calls();
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace jnisym
