#include <libdeflate.h>

#include "byte_writer.hpp"
#include "java_files.hpp"

// Every use of a name gets a new item, so the tables are not sorted as ART requires.

namespace jnisym::testing {
namespace {

constexpr std::uint32_t header_size = 0x70;
constexpr std::uint32_t no_index = 0xFFFFFFFF;

struct Table {
  ByteWriter items{std::endian::little};
  std::uint32_t count = 0;
};

/// The data comes straight after the header, so an offset is known as soon as it is written.
class DexBuilder {
public:
  void add_class(const ClassSpec& type) {
    const std::uint32_t owner = class_type(type.name);
    std::vector<std::uint32_t> interfaces;
    interfaces.reserve(type.interfaces.size());
    for (const std::string& name : type.interfaces) {
      interfaces.push_back(class_type(name));
    }
    ByteWriter values{std::endian::little};
    ByteWriter annotations{std::endian::little};
    const std::string class_data = members(type, owner, values, annotations);
    ByteWriter directory{std::endian::little};
    directory.u64(0).u32(annotations.size() / 8).u32(0).text(annotations.bytes());
    classes_.items.u32(owner).u32(type.access_flags);
    classes_.items.u32(type.superclass.empty() ? no_index : class_type(type.superclass));
    classes_.items.u32(type_list(interfaces));
    classes_.items.u32(type.source_file.empty() ? no_index : string(type.source_file));
    classes_.items.u32(data(directory.bytes())).u32(data(class_data)).u32(data(values.bytes()));
    ++classes_.count;
  }

  std::string finish() {
    ByteWriter places{std::endian::little};
    for (const Table* table : {&strings_, &types_, &protos_, &fields_, &methods_, &classes_}) {
      places.u32(table->count).u32(data(table->items.bytes()));
    }
    ByteWriter summed{std::endian::little};
    summed.text(std::string(20, '\0')).u32(header_size + data_.size()).u32(header_size);
    summed.u32(0x12345678).u64(0).u32(0).text(places.bytes()).u64(0).text(data_);
    ByteWriter file{std::endian::little};
    file.text("dex\n035").u8(0).u32(libdeflate_adler32(1, summed.bytes().data(), summed.size()));
    return file.text(summed.bytes()).bytes();
  }

private:
  std::size_t data(std::string_view bytes) {
    data_ += bytes;
    return header_size + data_.size() - bytes.size();
  }

  std::uint32_t string(std::string_view text) {
    strings_.items.u32(
        data(ByteWriter{std::endian::little}.uleb128(text.size()).text(text).u8(0).bytes()));
    return strings_.count++;
  }

  std::uint32_t type(std::string_view descriptor) {
    types_.items.u32(string(descriptor));
    return types_.count++;
  }

  std::uint32_t class_type(const std::string& name) { return type("L" + name + ";"); }

  std::size_t type_list(const std::vector<std::uint32_t>& types) {
    ByteWriter list{std::endian::little};
    list.u32(types.size());
    for (const std::uint32_t index : types) {
      list.u16(index);
    }
    return types.empty() ? 0 : data(list.bytes());
  }

  std::uint32_t method_id(std::uint32_t owner, const std::string& name, const std::string& text) {
    const auto descriptor = MethodDescriptor::parse(text);
    std::vector<std::uint32_t> parameters;
    for (const Type parameter : descriptor.parameters()) {
      parameters.push_back(type(parameter.text()));
    }
    protos_.items.u32(0).u32(type(after_last(text, ')'))).u32(type_list(parameters));
    methods_.items.u16(owner).u16(protos_.count++).u32(string(name));
    return methods_.count++;
  }

  std::size_t annotation_set(const std::vector<std::string>& types) {
    ByteWriter set{std::endian::little};
    set.u32(types.size());
    for (const std::string& descriptor : types) {
      set.u32(data(ByteWriter{std::endian::little}.u8(0).uleb128(type(descriptor)).u8(0).bytes()));
    }
    return data(set.bytes());
  }

  std::size_t code_of_calls(const ClassSpec& type) {
    constexpr unsigned invoke_static = 0x71;
    ByteWriter code{std::endian::little};
    code.u64(0).u32(0).u32(3 * type.calls.size());
    for (const auto& [owner, name] : type.calls) {
      code.u16(invoke_static).u16(method_id(class_type(owner), name, "()V")).u16(0);
    }
    return data(code.bytes());
  }

  /// The class_data_item. Static fields come first, and the calls are in a method "calls()V".
  std::string members(ClassSpec spec, std::uint32_t owner, ByteWriter& values,
                      ByteWriter& annotations) {
    constexpr unsigned value_long_of_8_bytes = 0xE6;
    const auto is_static = [](const MemberSpec& field) {
      return (field.access_flags & acc_static) != 0;
    };
    const auto statics = static_cast<std::size_t>(
        std::stable_partition(spec.fields.begin(), spec.fields.end(), is_static) -
        spec.fields.begin());
    const std::size_t code = code_of_calls(spec);
    if (!spec.calls.empty()) {
      spec.methods.push_back(method("calls()V", acc_static));
    }
    ByteWriter item{std::endian::little};
    item.uleb128(statics).uleb128(spec.fields.size() - statics).uleb128(spec.methods.size()).u8(0);
    values.uleb128(statics);
    for (std::size_t at = 0; const MemberSpec& field : spec.fields) {
      fields_.items.u16(owner).u16(type(field.descriptor)).u32(string(field.name));
      item.uleb128(at == 0 || at == statics ? fields_.count : 1).uleb128(field.access_flags);
      values.u8(value_long_of_8_bytes).u64(field.constant.value_or(0));
      ++fields_.count;
      ++at;
    }
    for (std::uint32_t last = 0; const MemberSpec& member : spec.methods) {
      const std::uint32_t index = method_id(owner, member.name, member.descriptor);
      item.uleb128(index - std::exchange(last, index)).uleb128(member.access_flags);
      item.uleb128(member.name == "calls" ? code : 0);
      annotations.u32(index).u32(annotation_set(member.annotations));
    }
    return item.bytes();
  }

  std::string data_;
  Table strings_;
  Table types_;
  Table protos_;
  Table fields_;
  Table methods_;
  Table classes_;
};

}  // namespace

std::string dex_bytes(const std::vector<ClassSpec>& classes) {
  DexBuilder builder;
  for (const ClassSpec& type : classes) {
    builder.add_class(type);
  }
  return builder.finish();
}

}  // namespace jnisym::testing
