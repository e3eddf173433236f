#include "classes/class_file.hpp"

#include "classes/constant_pool.hpp"
#include "classes/decoding.hpp"
#include "classes/native_calls.hpp"
#include "support/bytes/limits.hpp"
#include "support/bytes/work_budget.hpp"
#include "support/text/unicode.hpp"

// Field names are those of JVMS 4.

namespace jnisym {
namespace {

/// Consumes an index of 0, which stands for nothing.
bool skip_absent(ByteReader& from) {
  const bool absent = from.rest().starts_with(std::string_view{"\0\0", 2});
  from.take(absent ? 2 : 0, "index");
  return absent;
}

void skip_element_value(ByteReader& from, unsigned depth);

void skip_element_value_pairs(ByteReader& from, unsigned depth) {
  for (unsigned left = from.u16("num_element_value_pairs"); left > 0; --left) {
    from.u16("element_name_index");
    skip_element_value(from, depth);
  }
}

void skip_element_value(ByteReader& from, unsigned depth) {
  constexpr unsigned deepest = 256;
  if (depth > deepest) {
    throw InputError{from.here(), "annotations are nested more than {} deep", deepest};
  }
  const std::uint8_t tag = from.u8("element_value tag");
  if (tag == '@') {
    from.u16("type_index");
    skip_element_value_pairs(from, depth + 1);
  } else if (tag == '[') {
    for (unsigned left = from.u16("num_values"); left > 0; --left) {
      skip_element_value(from, depth + 1);
    }
  } else {
    from.take(tag == 'e' ? 4 : 2, "element_value");
  }
}

Bytes read_whole(const ByteSource& source) {
  limits::class_file.enforce(source.size(), source.name());
  return source.read_all();
}

ByteReader after_version(const Bytes& bytes) {
  ByteReader file = bytes.reader(std::endian::big);
  if (file.take(4, "magic") != class_magic) {
    throw InputError{file.at(0, "magic").here(),
                     "magic is not 0xCAFEBABE, so this is not a class file"};
  }
  file.take(4, "version");
  return file;
}

class ClassReader {
public:
  explicit ClassReader(const ByteSource& source)
      : bytes_{read_whole(source)}, file_{after_version(bytes_)}, pool_{file_}, budget_{source} {}

  JavaClass read_natives() {
    file_.u16("access_flags");
    JavaClass type{read_class_name("this_class")};
    file_.u16("super_class");
    const ByteReader interfaces = read_interfaces();
    for (unsigned left = file_.u16("fields_count"); left > 0; --left) {
      file_.take(6, "field_info");
      skip_attributes();
    }
    for (unsigned left = file_.u16("methods_count"); left > 0; --left) {
      read_method_if_native(type);
    }
    skip_attributes();
    refuse_repeated_natives(type, file_);
    type.framework = find_framework(type, interfaces);
    return type;
  }

  MemberList read_member_list() {
    file_.u16("access_flags");
    MemberList list{read_class_name("this_class")};
    file_.u16("super_class");
    read_interfaces();
    const auto read_text = [&](std::string_view field) -> std::string_view {
      const std::string_view bytes = charged(pool_.utf8(file_, field));
      if (is_ascii_without_nul(bytes)) {
        return bytes;
      }
      return *list.decoded_texts.emplace_back(
          std::make_unique<const std::string>(decode_name(bytes, file_, field)));
    };
    for (const auto kind : {ListedMember::Kind::field, ListedMember::Kind::method}) {
      unsigned left =
          file_.u16(kind == ListedMember::Kind::field ? "fields_count" : "methods_count");
      for (list.members.reserve(list.members.size() + left); left > 0; --left) {
        const bool is_static = (file_.u16("access_flags") & acc_static) != 0;
        list.members.push_back(
            {read_text("name_index"), read_text("descriptor_index"), kind, is_static});
        skip_attributes();
      }
    }
    skip_attributes();
    list.file = bytes_;
    return list;
  }

  ClassDeclaration read_declaration() {
    const std::uint16_t access_flags = file_.u16("access_flags");
    ClassDeclaration type{read_class_name("this_class"), access_flags};
    if (!skip_absent(file_)) {
      type.superclass = read_class_name("super_class").internal_form();
    }
    for (ByteReader interfaces = read_interfaces(); !interfaces.at_end();) {
      type.interfaces.push_back(text(pool_.class_name(interfaces, "interfaces"), "an interface"));
    }
    type.fields.reserve(ByteReader{file_}.u16("fields_count"));
    for (unsigned left = file_.u16("fields_count"); left > 0; --left) {
      const ClassMember& field = type.fields.emplace_back(read_member());
      if (auto value = find_attribute("ConstantValue"); value && is_primitive_constant(field)) {
        const char tag = field.descriptor[0];
        type.constants.push_back({field.name, tag, pool_.number(*value, tag)});
      }
    }
    const ByteReader methods = file_;
    type.methods.reserve(ByteReader{file_}.u16("methods_count"));
    for (unsigned left = file_.u16("methods_count"); left > 0; --left) {
      type.methods.push_back(read_member());
      skip_attributes();
    }
    if (std::ranges::any_of(type.methods, is_native_that_takes_class)) {
      file_ = methods;
      type.native_calls = find_native_calls(read_code_attributes(), pool_, type);
    }
    read_attributes([&](ByteReader name_index, ByteReader content) {
      const std::string_view name = pool_.utf8(name_index, "attribute_name_index");
      if (name == "InnerClasses") {
        type.inner_classes = read_inner_classes(content);
      } else if (name == "SourceFile") {
        type.source_file = text(pool_.utf8(content, "sourcefile_index"), "the source file's name");
      }
    });
    return type;
  }

private:
  ClassName read_class_name(std::string_view field) {
    const ByteReader place = file_;
    return decode_class_name(pool_.class_name(file_, field), place, field);
  }

  ByteReader read_interfaces() {
    return file_.part(2 * std::uint64_t{file_.u16("interfaces_count")}, "interfaces");
  }

  /// Many members may share one long name, so each use of it is charged to the budget.
  std::string_view charged(std::string_view name) {
    budget_.spend(name.size(), "names");
    return name;
  }

  std::string text(std::string_view modified_utf8, std::string_view field) {
    return decode_name(charged(modified_utf8), file_, field);
  }

  /// Consumes a list of attributes, and gives `receive` the name index and content of each.
  template <typename Receive>
  void read_attributes(const Receive& receive) {
    for (unsigned left = file_.u16("attributes_count"); left > 0; --left) {
      const ByteReader name_index = file_.part(2, "attribute_name_index");
      receive(name_index, file_.part(file_.u32("attribute_length"), "attribute"));
    }
  }

  void skip_attributes() {
    read_attributes([](const ByteReader& /*name_index*/, const ByteReader& /*content*/) {});
  }

  /// Consumes a list of attributes, and returns the content of the one called `wanted`.
  std::optional<ByteReader> find_attribute(std::string_view wanted) {
    std::optional<ByteReader> found;
    read_attributes([&](ByteReader name_index, const ByteReader& content) {
      if (pool_.utf8(name_index, "attribute_name_index") == wanted) {
        found = content;
      }
    });
    return found;
  }

  /// Consumes a field_info or method_info up to its attributes.
  ClassMember read_member() {
    const std::uint16_t access_flags = file_.u16("access_flags");
    return {text(pool_.utf8(file_, "name_index"), "a member's name"),
            text(pool_.utf8(file_, "descriptor_index"), "a member's descriptor"), access_flags};
  }

  std::vector<ByteReader> read_code_attributes() {
    std::vector<ByteReader> attributes;
    for (unsigned left = file_.u16("methods_count"); left > 0; --left) {
      file_.take(6, "method_info");
      if (const auto code = find_attribute("Code")) {
        attributes.push_back(*code);
      }
    }
    return attributes;
  }

  void read_method_if_native(JavaClass& type) {
    const std::uint16_t access_flags = file_.u16("access_flags");
    ByteReader method = file_.part(4, "method_info");
    if ((access_flags & acc_native) == 0) {
      skip_attributes();
      return;
    }
    const auto annotations = find_attribute("RuntimeInvisibleAnnotations");
    const ByteReader place = method;
    const std::string_view name = charged(pool_.utf8(method, "name_index"));
    if (name != "<clinit>") {  // Its flags are ignored (JVMS 4.6).
      type.natives.push_back(decode_native(name, charged(pool_.utf8(method, "descriptor_index")),
                                           access_flags, place));
      type.natives.back().is_critical = annotations && has_critical_native(*annotations);
    }
  }

  [[nodiscard]] bool has_critical_native(ByteReader annotations) const {
    for (unsigned left = annotations.u16("num_annotations"); left > 0; --left) {
      if (pool_.utf8(annotations, "type_index") == critical_native) {
        return true;
      }
      skip_element_value_pairs(annotations, 0);
    }
    return false;
  }

  /// A class without natives can count only with JNA, where it may register another class.
  [[nodiscard]] Framework find_framework(const JavaClass& type, ByteReader interfaces) const {
    if ((type.natives.empty() && !pool_.names_jna()) ||
        framework_of_registrar(type.name.internal_form()) != Framework::none) {
      return Framework::none;
    }
    while (!interfaces.at_end()) {
      if (is_dotnet_peer(pool_.class_name(interfaces, "interfaces"))) {
        return Framework::dotnet;
      }
    }
    return pool_.called_framework();
  }

  std::vector<InnerClass> read_inner_classes(ByteReader table) {
    const auto name = [&](std::string_view bytes) { return text(bytes, "an inner class's name"); };
    std::vector<InnerClass> rows;
    for (unsigned left = table.u16("number_of_classes"); left > 0; --left) {
      InnerClass& row = rows.emplace_back();
      row.name = name(pool_.class_name(table, "inner_class_info_index"));
      row.outer = skip_absent(table) ? "" : name(pool_.class_name(table, "outer_class_info_index"));
      row.simple_name = skip_absent(table) ? "" : name(pool_.utf8(table, "inner_name_index"));
      table.u16("inner_class_access_flags");
    }
    return rows;
  }

  Bytes bytes_;
  ByteReader file_;
  ConstantPool pool_;
  WorkBudget budget_;
};

}  // namespace

JavaClass read_class_file(const ByteSource& source) {
  return ClassReader{source}.read_natives();
}

MemberList read_class_members(const ByteSource& source) {
  return ClassReader{source}.read_member_list();
}

ClassDeclaration read_class_declaration(const ByteSource& source) {
  return ClassReader{source}.read_declaration();
}

}  // namespace jnisym
