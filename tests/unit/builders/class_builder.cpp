#include <map>

#include "archive/constant_tags.hpp"
#include "byte_writer.hpp"
#include "classes/class_file.hpp"
#include "java_files.hpp"

namespace jnisym::testing {
namespace {

ByteWriter writer() {
  return ByteWriter{std::endian::big};
}

class PoolBuilder {
public:
  unsigned add(const ByteWriter& entry) {
    const auto [place, is_new] = indexes_.emplace(entry.bytes(), count_);
    if (is_new) {
      bytes_ += entry.bytes();
      count_ += takes_two_indexes(static_cast<std::uint8_t>(entry.bytes()[0])) ? 2U : 1U;
    }
    return place->second;
  }

  /// An empty text is the index 0.
  unsigned utf8(const std::string& text) {
    return text.empty() ? 0 : add(writer().u8(utf8_tag).u16(text.size()).text(text));
  }
  unsigned type(const std::string& name) {
    return name.empty() ? 0 : add(writer().u8(class_tag).u16(utf8(name)));
  }
  unsigned constant(char tag, std::uint64_t bits) {
    if (tag == 'J' || tag == 'D') {
      return add(writer().u8(tag == 'J' ? long_tag : double_tag).u64(bits));
    }
    return add(writer().u8(tag == 'F' ? float_tag : integer_tag).u32(bits));
  }

  [[nodiscard]] std::string bytes() const { return writer().u16(count_).text(bytes_).bytes(); }

private:
  std::map<std::string, unsigned> indexes_;
  std::string bytes_;
  unsigned count_ = 1;
};

void write_attributes(ByteWriter& out, PoolBuilder& pool,
                      const std::vector<NamedFile>& attributes) {
  out.u16(attributes.size());
  for (const auto& [name, content] : attributes) {
    out.u16(pool.utf8(name)).u32(content.size()).text(content);
  }
}

/// Each has one element, an array with an enum constant and a string in it.
std::string annotations_of(const MemberSpec& member, PoolBuilder& pool) {
  ByteWriter out = writer().u16(member.annotations.size());
  const unsigned any_text = pool.utf8("value");
  for (const std::string& type : member.annotations) {
    out.u16(pool.utf8(type)).u16(1).u16(any_text).u8('[').u16(2);
    out.u8('e').u16(any_text).u16(any_text).u8('s').u16(any_text);
  }
  return out.bytes();
}

void write_members(ByteWriter& out, PoolBuilder& pool, const std::vector<MemberSpec>& members) {
  out.u16(members.size());
  for (const MemberSpec& member : members) {
    out.u16(member.access_flags).u16(pool.utf8(member.name)).u16(pool.utf8(member.descriptor));
    std::vector<NamedFile> attributes;
    if (member.constant) {
      const unsigned value = pool.constant(member.descriptor[0], *member.constant);
      attributes.push_back({"ConstantValue", writer().u16(value).bytes()});
    }
    if (!member.annotations.empty()) {
      attributes.push_back({"RuntimeInvisibleAnnotations", annotations_of(member, pool)});
    }
    write_attributes(out, pool, attributes);
  }
}

}  // namespace

MemberSpec method(const std::string& text, std::uint32_t access_flags) {
  const std::size_t open = text.find('(');
  return {text.substr(0, open), text.substr(open), access_flags | acc_public};
}

MemberSpec native_method(const std::string& text, std::uint32_t access_flags) {
  return method(text, access_flags | acc_native);
}

ClassSpec with_natives(std::string name, const std::vector<std::string>& natives) {
  ClassSpec type{std::move(name)};
  for (const std::string& native : natives) {
    type.methods.push_back(native_method(native));
  }
  return type;
}

std::string class_bytes(const ClassSpec& type) {
  constexpr unsigned java_8 = 52;
  PoolBuilder pool;
  ByteWriter body = writer().u16(type.access_flags).u16(pool.type(type.name));
  body.u16(pool.type(type.superclass)).u16(type.interfaces.size());
  for (const std::string& interface : type.interfaces) {
    body.u16(pool.type(interface));
  }
  write_members(body, pool, type.fields);
  write_members(body, pool, type.methods);
  for (const auto& [owner, name] : type.calls) {
    const unsigned name_and_type =
        pool.add(writer().u8(name_and_type_tag).u16(pool.utf8(name)).u16(pool.utf8("()V")));
    pool.add(writer().u8(methodref_tag).u16(pool.type(owner)).u16(name_and_type));
  }
  ByteWriter rows = writer().u16(type.inner_classes.size());
  for (const InnerClass& row : type.inner_classes) {
    rows.u16(pool.type(row.name)).u16(pool.type(row.outer)).u16(pool.utf8(row.simple_name)).u16(0);
  }
  std::vector<NamedFile> attributes{{"InnerClasses", rows.bytes()}};
  if (!type.source_file.empty()) {
    attributes.push_back({"SourceFile", writer().u16(pool.utf8(type.source_file)).bytes()});
  }
  write_attributes(body, pool, attributes);
  return writer().text(class_magic).u32(java_8).text(pool.bytes()).text(body.bytes()).bytes();
}

NamedFile class_entry(const ClassSpec& type, const std::string& prefix) {
  return {prefix + type.name + ".class", class_bytes(type)};
}

}  // namespace jnisym::testing
