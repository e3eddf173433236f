#include "classes/decoding.hpp"

#include "java/parser.hpp"
#include "support/text/unicode.hpp"

namespace jnisym {
namespace {

template <typename Parse>
auto parse_field(std::string_view bytes, const ByteReader& place, std::string_view field,
                 const Parse& parse) {
  auto result = parse(decode_name(bytes, place, field));
  if (!result) {
    throw InputError{place.here(), "{} is '{}': {}", field, bytes.substr(0, 200),
                     result.error().message};
  }
  return std::move(*result);
}

}  // namespace

std::string decode_name(std::string_view modified_utf8, const ByteReader& place,
                        std::string_view field) {
  if (is_ascii_without_nul(modified_utf8)) {
    return std::string{modified_utf8};
  }
  auto name = from_modified_utf8(modified_utf8);
  if (!name) {
    throw InputError{place.here(), "{} is not modified UTF-8", field};
  }
  return std::move(*name);
}

ClassName decode_class_name(std::string_view modified_utf8, const ByteReader& place,
                            std::string_view field) {
  return parse_field(modified_utf8, place, field, JavaParser::parse_class_name);
}

NativeMethod decode_native(std::string_view name, std::string_view descriptor,
                           std::uint64_t access_flags, const ByteReader& place) {
  NativeMethod method{
      parse_field(name, place, "a native method's name", JavaParser::parse_method_name),
      parse_field(descriptor, place, "a native method's descriptor",
                  JavaParser::parse_method_descriptor),
      (access_flags & acc_static) != 0 ? Receiver::type : Receiver::instance};
  if (!method.descriptor.result()) {
    throw InputError{place.here(), "the descriptor of {} has no return type", method.name.text()};
  }
  return method;
}

void refuse_repeated_natives(const JavaClass& type, const ByteReader& place) {
  std::vector<std::pair<std::string_view, std::string_view>> keys;
  keys.reserve(type.natives.size());
  for (const NativeMethod& method : type.natives) {
    keys.emplace_back(method.name.text(), method.descriptor.text());
  }
  std::ranges::sort(keys);
  if (const auto twice = std::ranges::adjacent_find(keys); twice != keys.end()) {
    throw InputError{place.here(), "the method {}{} is declared twice", twice->first,
                     twice->second};
  }
}

bool is_primitive_constant(const ClassMember& field) {
  return field.is_static() && (field.access_flags & acc_final) != 0 &&
         field.descriptor.size() == 1 && field.descriptor != "V" &&
         find_primitive(field.descriptor[0]) != nullptr;
}

Framework framework_of_registrar(std::string_view class_name) {
  if (is_jna_native(class_name)) {
    return Framework::jna;
  }
  const bool is_dotnet = class_name == "mono/android/Runtime" ||
                         class_name == "net/dot/jni/ManagedPeer" ||
                         class_name == "com/xamarin/java_interop/ManagedPeer";
  return is_dotnet ? Framework::dotnet : Framework::none;
}

}  // namespace jnisym
