#include "classes/dex/dex_ids.hpp"

#include "classes/decoding.hpp"

namespace jnisym {
namespace {

constexpr std::uint64_t member_id_size = 8;

ByteReader read_table(ByteReader& header, std::uint64_t item_size, std::string_view name) {
  const std::uint64_t count = header.u32(name);
  const std::uint32_t offset = header.u32(name);
  return header.at(offset, name).part(count * item_size, name);
}

ByteReader item(const ByteReader& table, std::uint64_t index, std::uint64_t size,
                std::string_view name) {
  if (index >= table.left() / size) {
    throw InputError{table.here(), "{} has no item {}", name, index};
  }
  return table.at(index * size, name);
}

}  // namespace

DexIds::DexIds(ByteReader& header, WorkBudget& budget)
    : file_{header},
      budget_{&budget},
      strings_{read_table(header, 4, "string_ids")},
      types_{read_table(header, 4, "type_ids")},
      protos_{read_table(header, 12, "proto_ids")},
      fields_{read_table(header, member_id_size, "field_ids")},
      methods_{read_table(header, member_id_size, "method_ids")},
      class_defs_{read_table(header, 32, "class_defs")} {}

std::string_view DexIds::string(std::uint64_t index) const {
  ByteReader data =
      data_at(item(strings_, index, 4, "string_ids").u32("string_data_off"), "string_data_off");
  data.uleb128("utf16_size");
  const std::string_view text = data.c_string("string data");
  budget_->spend(text.size() + 1, "names");
  return text;
}

std::string_view DexIds::type(std::uint64_t index) const {
  return string(item(types_, index, 4, "type_ids").u32("descriptor_idx"));
}

std::string_view DexIds::class_name(std::uint64_t type_index) const {
  const std::string_view descriptor = type(type_index);
  const bool is_class = descriptor.starts_with('L') && descriptor.ends_with(';');
  return is_class ? descriptor.substr(1, descriptor.size() - 2) : "";
}

std::string DexIds::descriptor(std::uint64_t proto_index) const {
  ByteReader proto = item(protos_, proto_index, 12, "proto_ids");
  proto.u32("shorty_idx");
  const std::string_view result = type(proto.u32("return_type_idx"));
  std::string text = "(";
  for (ByteReader list = type_list(proto.u32("parameters_off")); !list.at_end();) {
    text += type(list.u16("type_idx"));
  }
  return text.append(")").append(result);
}

ByteReader DexIds::type_list(std::uint32_t offset) const {
  ByteReader list = data_at(offset, "the offset of a type_list");
  const std::uint64_t count = offset == 0 ? 0 : list.u32("type_list size");
  return list.part(2 * count, "type_list");
}

CodeItem DexIds::code_item(std::uint64_t code_off) const {
  constexpr std::uint64_t try_item_size = 8;
  ByteReader fields = data_at(code_off, "code_off");
  fields.take(6, "registers_size, ins_size and outs_size");
  const std::uint16_t tries_size = fields.u16("tries_size");
  fields.u32("debug_info_off");
  CodeItem code{fields.part(2 * std::uint64_t{fields.u32("insns_size")}, "insns")};
  budget_->spend(code.insns.left(), "methods");
  if (tries_size > 0) {
    fields.take(code.insns.left() % 4 + try_item_size * tries_size, "padding and tries");
    code.handlers = fields;
  }
  return code;
}

DexIds::Member DexIds::member(const ByteReader& table, std::uint64_t index) {
  ByteReader id = item(table, index, member_id_size, "the table of fields or methods");
  return {id.u16("class_idx"), id.u16("type_idx"), id.u32("name_idx")};
}

std::map<std::uint64_t, Framework> DexIds::register_methods() const {
  std::map<std::uint64_t, Framework> found;
  std::optional<std::uint16_t> owner;
  Framework framework = Framework::none;
  for (std::uint64_t index = 0; index < methods_.left() / member_id_size; ++index) {
    const Member id = method(index);
    if (id.owner != owner) {
      owner = id.owner;
      framework = framework_of_registrar(class_name(id.owner));
    }
    if (framework != Framework::none && is_register_method(string(id.name))) {
      found.emplace(index, framework);
    }
  }
  return found;
}

}  // namespace jnisym
