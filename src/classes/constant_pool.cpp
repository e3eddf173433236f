#include "classes/constant_pool.hpp"

#include "archive/constant_tags.hpp"
#include "classes/decoding.hpp"

namespace jnisym {

ConstantPool::ConstantPool(ByteReader& file)
    : file_{file.at(0, "class file")}, offsets_(file.u16("constant_pool_count")) {
  ByteReader pool = file;  // A local copy stays in registers.
  for (std::size_t index = 1; index < offsets_.size(); ++index) {
    offsets_[index] = static_cast<std::uint32_t>(pool.position());
    const std::uint8_t tag = pool.u8("constant pool tag");
    if (tag == utf8_tag) {
      pool.take(pool.u16("Utf8 length"), "Utf8 bytes");
      // Only the end is tested, so passing the file up to here saves a test of the length.
      names_jna_ |= is_jna_native({file_.rest().data(), pool.position()});
    } else if (constant_size(tag) != 0) {
      pool.take(constant_size(tag), "constant pool entry");
      index += takes_two_indexes(tag) ? 1U : 0U;
    } else {
      throw InputError{file.at(offsets_[index], "tag").here(),
                       "constant pool entry {} has the unknown tag {}", index, tag};
    }
  }
  file = pool;
}

std::optional<ByteReader> ConstantPool::find_entry(std::size_t index, std::uint8_t tag) const {
  const std::uint32_t offset = index < offsets_.size() ? offsets_[index] : 0;
  ByteReader found = file_.at(offset, "constant pool entry");
  return offset != 0 && found.u8("constant pool tag") == tag ? std::optional{found} : std::nullopt;
}

ByteReader ConstantPool::entry(ByteReader& from, std::uint8_t tag, std::string_view field) const {
  const ByteReader place = from;
  const std::uint16_t index = from.u16(field);
  const auto found = find_entry(index, tag);
  if (!found) {
    throw InputError{place.here(), "{} is {}, which is not a constant pool entry with tag {}",
                     field, index, tag};
  }
  return *found;
}

std::string_view ConstantPool::utf8(ByteReader& from, std::string_view field) const {
  ByteReader text = entry(from, utf8_tag, field);
  return text.take(text.u16(field), field);
}

std::string_view ConstantPool::class_name(ByteReader& from, std::string_view field) const {
  ByteReader info = entry(from, class_tag, field);
  return utf8(info, "a class's name_index");
}

std::uint64_t ConstantPool::number(ByteReader& from, char tag) const {
  constexpr std::string_view field = "constantvalue_index";
  if (tag == 'J' || tag == 'D') {
    return entry(from, tag == 'J' ? long_tag : double_tag, field).u64(field);
  }
  const std::uint32_t bits = entry(from, tag == 'F' ? float_tag : integer_tag, field).u32(field);
  return tag == 'F' ? bits : static_cast<std::uint64_t>(sign_extend(bits, 32));
}

std::string_view ConstantPool::class_if_any(std::size_t index) const {
  auto info = find_entry(index, class_tag);
  return info ? utf8(*info, "a class's name_index") : "";
}

std::optional<MemberReference> ConstantPool::method_if_any(std::size_t index) const {
  auto method = find_entry(index, methodref_tag);
  if (!method) {
    return std::nullopt;
  }
  const std::string_view owner = class_name(*method, "class_index");
  ByteReader name_and_type = entry(*method, name_and_type_tag, "name_and_type_index");
  return MemberReference{owner, utf8(name_and_type, "name_index"),
                         utf8(name_and_type, "descriptor_index")};
}

Framework ConstantPool::called_framework() const {
  for (std::size_t index = 1; index < offsets_.size(); ++index) {
    const auto method = method_if_any(index);
    if (method && is_register_method(method->name) &&
        framework_of_registrar(method->owner) != Framework::none) {
      return framework_of_registrar(method->owner);
    }
  }
  return Framework::none;
}

}  // namespace jnisym
