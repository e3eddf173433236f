#include "classes/dex/dex.hpp"

#include <set>

#include <libdeflate.h>

#include "classes/decoding.hpp"
#include "classes/dex/dex_calls.hpp"
#include "classes/dex/dex_ids.hpp"
#include "classes/native_calls.hpp"

// Field names are those of Android's "Dalvik executable format".

namespace jnisym {
namespace {

constexpr std::uint64_t dex_header_size = 0x70;
constexpr std::uint64_t string_ids_size_offset = 0x38;
constexpr std::uint32_t endian_constant = 0x12345678;
/// A class's position has the offset of its file's header above this bit, and its index below.
constexpr unsigned index_bits = 32;

struct Extent {
  std::uint64_t next_header;
  std::uint64_t container_size;
};

/// Checks a header and its checksum.
Extent check_header(ByteReader header) {
  constexpr std::uint64_t first_container_version = 41;
  const ByteReader start = header;
  const std::string_view magic = header.take(8, "magic");
  const auto version = parse_digits(magic.substr(4, 3), 10);
  if (!magic.starts_with(dex_magic) || !version) {
    throw InputError{start.here(), "magic is not that of a dex file"};
  }
  const std::uint32_t checksum = header.u32("checksum");
  header.take(20, "signature");
  const std::uint32_t file_size = header.u32("file_size");
  header.u32("header_size");
  if (header.u32("endian_tag") != endian_constant || file_size < dex_header_size) {
    throw InputError{start.here(), "endian_tag or file_size is not valid"};
  }
  const std::string_view summed = ByteReader{start}.take(file_size, "file_size").substr(12);
  if (libdeflate_adler32(1, summed.data(), summed.size()) != checksum) {
    throw InputError{start.here(), "checksum does not match the content"};
  }
  const bool is_container = *version >= first_container_version;
  return {start.position() + file_size,
          is_container
              ? start.at(start.position() + dex_header_size, "container_size").u32("container_size")
              : 0};
}

constexpr std::uint64_t class_def_size = 32;
constexpr std::uint32_t no_index = 0xFFFFFFFF;

struct ClassDef {
  std::uint32_t class_idx;
  std::uint32_t access_flags;
  std::uint32_t superclass_idx;
  std::uint32_t interfaces_off;
  std::uint32_t source_file_idx;
  std::uint32_t annotations_off;
  std::uint32_t class_data_off;
  std::uint32_t static_values_off;
};

ClassDef read_class_def(ByteReader item) {
  return {item.u32("class_idx"),      item.u32("access_flags"),     item.u32("superclass_idx"),
          item.u32("interfaces_off"), item.u32("source_file_idx"),  item.u32("annotations_off"),
          item.u32("class_data_off"), item.u32("static_values_off")};
}

/// An encoded_field or encoded_method.
struct EncodedMember {
  std::uint64_t index;
  std::uint32_t access_flags;
  std::uint64_t code_off;
};

struct ClassData {
  std::vector<EncodedMember> fields;  ///< The static ones first.
  std::uint64_t static_fields_size = 0;
  std::vector<EncodedMember> methods;
};

ClassData read_class_data(const ClassDef& def, const DexIds& ids) {
  ClassData data;
  if (def.class_data_off == 0) {
    return data;
  }
  ByteReader item = ids.data_at(def.class_data_off, "class_data_off");
  const auto read_list = [&](std::vector<EncodedMember>& out, std::uint64_t count) {
    for (std::uint64_t index = 0; count > 0; --count) {
      index += item.uleb128("field_idx_diff or method_idx_diff");
      const auto access_flags = static_cast<std::uint32_t>(item.uleb128("access_flags"));
      out.push_back({index, access_flags, &out == &data.methods ? item.uleb128("code_off") : 0});
    }
  };
  data.static_fields_size = item.uleb128("static_fields_size");
  const std::uint64_t instance_fields_size = item.uleb128("instance_fields_size");
  const std::uint64_t direct_methods_size = item.uleb128("direct_methods_size");
  const std::uint64_t virtual_methods_size = item.uleb128("virtual_methods_size");
  read_list(data.fields, data.static_fields_size);
  read_list(data.fields, instance_fields_size);
  read_list(data.methods, direct_methods_size);
  read_list(data.methods, virtual_methods_size);
  ids.budget().spend(item.position() - def.class_data_off, "classes");
  return data;
}

/// Consumes an encoded_value and returns its bits as a primitive field of type `tag` holds them.
std::uint64_t read_value(ByteReader& values, char tag) {
  constexpr unsigned value_array = 0x1C;
  constexpr unsigned value_annotation = 0x1D;
  const std::uint8_t head = values.u8("value_type");
  const unsigned type = head & 0x1FU;
  const unsigned argument = head >> 5U;
  if (type == value_array || type == value_annotation) {
    throw InputError{values.here(), "a static field's value cannot be an array or an annotation"};
  }
  if (type > value_annotation) {
    return argument;  // Null or boolean.
  }
  // The bytes gather at the top. A float leaves out its low bytes, and an integer its high ones.
  std::uint64_t bits = 0;
  for (const char byte : values.take(argument + 1, "value")) {
    bits = (bits >> 8U) | (std::uint64_t{static_cast<unsigned char>(byte)} << 56U);
  }
  if (tag == 'F' || tag == 'D') {
    return tag == 'F' ? bits >> 32U : bits;
  }
  const unsigned spare = 8 * (7 - argument);
  return tag == 'C' ? bits >> spare
                    : static_cast<std::uint64_t>(static_cast<std::int64_t>(bits) >> spare);
}

/// `type` must have its fields and methods.
std::vector<ConstantField> read_constants(const ClassDeclaration& type, const ClassDef& def,
                                          std::uint64_t static_fields_size, const DexIds& ids) {
  // With an initialiser, a zero may only hold the place of a value that code computes.
  const bool has_initialiser = std::ranges::contains(type.methods, "<clinit>", &ClassMember::name);
  ByteReader values = ids.data_at(def.static_values_off, "static_values_off");
  const std::uint64_t count = def.static_values_off == 0 ? 0 : values.uleb128("encoded_array size");
  std::vector<ConstantField> constants;
  for (std::size_t position = 0; position < static_fields_size; ++position) {
    const ClassMember& field = type.fields[position];
    const char tag = field.descriptor.size() == 1 ? field.descriptor[0] : 'V';
    const std::uint64_t bits = position < count ? read_value(values, tag) : 0;
    if (is_primitive_constant(field) && (bits != 0 || !has_initialiser)) {
      constants.push_back({field.name, tag, bits});
    }
  }
  return constants;
}

bool has_critical_native(std::uint32_t annotation_set, const DexIds& ids) {
  constexpr std::uint8_t visibility_build = 0;
  ByteReader set = ids.data_at(annotation_set, "annotations_off");
  for (std::uint32_t left = set.u32("annotation_set_item size"); left > 0; --left) {
    ByteReader annotation = ids.data_at(set.u32("annotation_off"), "annotation_off");
    const std::uint8_t visibility = annotation.u8("visibility");
    if (ids.type(annotation.uleb128("type_idx")) == critical_native &&
        visibility == visibility_build) {
      return true;
    }
  }
  return false;
}

/// The indexes of the methods that are annotated with @CriticalNative.
std::set<std::uint64_t> critical_methods(const ClassDef& def, const DexIds& ids) {
  constexpr std::uint64_t row_size = 8;
  std::set<std::uint64_t> found;
  if (def.annotations_off == 0) {
    return found;
  }
  ByteReader directory = ids.data_at(def.annotations_off, "annotations_off");
  directory.u32("class_annotations_off");
  const std::uint32_t fields_size = directory.u32("fields_size");
  const std::uint32_t methods_size = directory.u32("annotated_methods_size");
  directory.u32("annotated_parameters_size");
  directory.take(row_size * fields_size, "field_annotations");
  ByteReader rows = directory.part(row_size * methods_size, "method_annotations");
  ids.budget().spend(rows.left(), "annotations");
  while (!rows.at_end()) {
    const std::uint32_t method = rows.u32("method_idx");
    if (has_critical_native(rows.u32("annotations_off"), ids)) {
      found.insert(method);
    }
  }
  return found;
}

/// `type` must have its methods, which are those of `data`.
std::vector<NativeCall> read_native_calls(const ClassDeclaration& type, const ClassData& data,
                                          const DexIds& ids) {
  std::map<std::uint64_t, const ClassMember*> natives;
  for (std::size_t at = 0; at < type.methods.size(); ++at) {
    if (is_native_that_takes_class(type.methods[at])) {
      natives.emplace(data.methods[at].index, &type.methods[at]);
    }
  }
  std::vector<std::uint64_t> code_offs;
  for (const EncodedMember& method : data.methods) {
    if (!natives.empty() && method.code_off != 0) {
      code_offs.push_back(method.code_off);
    }
  }
  return find_dex_native_calls(code_offs, natives, ids);
}

/// Looks for the two code units of a call without decoding the instructions around them.
Framework called_framework(std::uint64_t code_off, const DexIds& ids,
                           const std::map<std::uint64_t, Framework>& register_methods) {
  ByteReader code = ids.code_item(code_off).insns;
  for (unsigned opcode = 0; !code.at_end();) {
    const std::uint16_t unit = code.u16("insns");
    if ((opcode == invoke_static || opcode == invoke_static_range) &&
        register_methods.contains(unit)) {
      return register_methods.at(unit);
    }
    opcode = unit & 0xFFU;
  }
  return Framework::none;
}

bool implements_dotnet_peer(const ClassDef& def, const DexIds& ids) {
  for (ByteReader list = ids.type_list(def.interfaces_off); !list.at_end();) {
    if (is_dotnet_peer(ids.class_name(list.u16("type_idx")))) {
      return true;
    }
  }
  return false;
}

/// `register_methods` is what `ids` gives under that name.
JavaClass read_dex_natives(ByteReader class_def, const DexIds& ids,
                           const std::map<std::uint64_t, Framework>& register_methods) {
  const ClassDef def = read_class_def(class_def);
  JavaClass type{.name = decode_class_name(ids.class_name(def.class_idx), class_def, "class_idx"),
                 .is_from_dex = true};
  const bool may_register = !register_methods.empty() &&
                            framework_of_registrar(type.name.internal_form()) == Framework::none;
  std::set<std::uint64_t> critical;
  for (const EncodedMember& method : read_class_data(def, ids).methods) {
    if ((method.access_flags & acc_native) != 0) {
      if (type.natives.empty()) {
        critical = critical_methods(def, ids);
      }
      const DexIds::Member id = ids.method(method.index);
      type.natives.push_back(decode_native(ids.string(id.name), ids.descriptor(id.type),
                                           method.access_flags, class_def));
      type.natives.back().is_critical = critical.contains(method.index);
    } else if (may_register && method.code_off != 0 && type.framework == Framework::none) {
      type.framework = called_framework(method.code_off, ids, register_methods);
    }
  }
  refuse_repeated_natives(type, class_def);
  if (!type.natives.empty() && implements_dotnet_peer(def, ids)) {
    type.framework = Framework::dotnet;
  }
  return type;
}

ClassDeclaration read_dex_class(ByteReader class_def, const DexIds& ids) {
  const auto text = [&](std::string_view bytes) { return decode_name(bytes, class_def, "a name"); };
  const ClassDef def = read_class_def(class_def);
  ClassDeclaration type{decode_class_name(ids.class_name(def.class_idx), class_def, "class_idx"),
                        def.access_flags};
  if (def.superclass_idx != no_index) {
    type.superclass =
        decode_class_name(ids.class_name(def.superclass_idx), class_def, "superclass_idx")
            .internal_form();
  }
  if (def.source_file_idx != no_index) {
    type.source_file = text(ids.string(def.source_file_idx));
  }
  for (ByteReader list = ids.type_list(def.interfaces_off); !list.at_end();) {
    type.interfaces.push_back(text(ids.class_name(list.u16("type_idx"))));
  }
  const ClassData data = read_class_data(def, ids);
  for (const EncodedMember& field : data.fields) {
    const DexIds::Member id = ids.field(field.index);
    type.fields.push_back({text(ids.string(id.name)), text(ids.type(id.type)), field.access_flags});
  }
  for (const EncodedMember& method : data.methods) {
    const DexIds::Member id = ids.method(method.index);
    type.methods.push_back(
        {text(ids.string(id.name)), text(ids.descriptor(id.type)), method.access_flags});
  }
  type.constants = read_constants(type, def, data.static_fields_size, ids);
  type.native_calls = read_native_calls(type, data, ids);
  return type;
}

DexIds read_ids(const Bytes& file, std::uint64_t header_offset, WorkBudget& budget) {
  ByteReader tables =
      file.reader(std::endian::little).at(header_offset + string_ids_size_offset, "header");
  return {tables, budget};
}

}  // namespace

std::vector<DexClass> read_dex(const ByteSource& source) {
  const Bytes file = source.read_all();
  WorkBudget budget{source};
  std::vector<DexClass> classes;
  for (Extent extent{0, 1}; extent.next_header < extent.container_size;) {
    const std::uint64_t header_offset = extent.next_header;
    extent = check_header(file.reader(std::endian::little).at(header_offset, "header"));
    const DexIds ids = read_ids(file, header_offset, budget);
    budget.spend(source.size() / 16, "dex files");
    const auto register_methods = ids.register_methods();
    std::uint64_t position = header_offset << index_bits;
    for (ByteReader defs = ids.class_defs(); !defs.at_end(); ++position) {
      const ByteReader class_def = defs.part(class_def_size, "class_def_item");
      classes.push_back({read_dex_natives(class_def, ids, register_methods), position});
    }
  }
  return classes;
}

ClassDeclaration read_dex_declaration(const ByteSource& source, std::uint64_t position) {
  const Bytes file = source.read_all();
  WorkBudget budget{source};
  const DexIds ids = read_ids(file, position >> index_bits, budget);
  const std::uint64_t index = static_cast<std::uint32_t>(position);
  return read_dex_class(ids.class_defs().at(index * class_def_size, "class_defs"), ids);
}

}  // namespace jnisym
