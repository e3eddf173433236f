#include "jni/known_frameworks.hpp"

#include <algorithm>
#include <array>

#include "support/text/word_lists.hpp"

namespace jnisym {
namespace {

constexpr auto known_frameworks = std::to_array<KnownFramework>({
    // The JVM itself.
    {.marker_export = "JNI_CreateJavaVM",
     .registers_without_load_hook = true,
     .has_alternative_tables = true,
     .has_symbol_list = true},
    // netty: shading relocates its classes and renames its library to match.
    {.relocatable_package = "io/netty/", .file_name_marker = "netty_"},
    // fbjni: "Lcom/ex/Lib;".
    {.class_name_prefix = "L", .class_name_suffix = ";"},
    // JNA: Native.register may be called for a nested class.
    {.nested_class_binder = Framework::jna},
});

/// Natives that a JVM implements without any library. An empty criterion matches every method.
struct BuiltInNatives {
  std::string_view class_name;
  std::string_view method_names{};  ///< Space-separated.
  std::string_view parameters{};
};

constexpr auto built_in_natives = std::to_array<BuiltInNatives>({
    {"jdk/internal/vm/Continuation", "doYield enterSpecial"},
    {"java/lang/Object", "hashCode clone notify notifyAll wait wait0"},
    {"java/lang/invoke/MethodHandle", "", "[Ljava/lang/Object;"},
    {"java/lang/invoke/VarHandle", "", "[Ljava/lang/Object;"},
});

/// Converts "io_grpc_a_1b_" to "io/grpc/a_b/".
std::string unescape_package(std::string_view escaped) {
  std::string package;
  while (!escaped.empty()) {
    if (consume(escaped, "_1")) {
      package += '_';
    } else {
      package += escaped.front() == '_' ? '/' : escaped.front();
      escaped.remove_prefix(1);
    }
  }
  return package;
}

}  // namespace

std::span<const KnownFramework> get_known_frameworks() {
  return known_frameworks;
}

const KnownFramework& identify_framework(std::span<const std::string> exports) {
  static constexpr KnownFramework plain_jni;
  const auto* const match = std::ranges::find_if(known_frameworks, [&](const KnownFramework& row) {
    return !row.marker_export.empty() &&
           (std::ranges::binary_search(exports, row.marker_export) ||
            std::ranges::binary_search(exports, concatenated({"_", row.marker_export})));
  });
  return match == known_frameworks.end() ? plain_jni : *match;
}

std::string relocate_class_name(std::string_view class_name, std::string_view file_name) {
  consume(file_name, "lib");
  for (const KnownFramework& row : known_frameworks) {
    if (!row.relocatable_package.empty() && class_name.starts_with(row.relocatable_package) &&
        file_name.contains(row.file_name_marker)) {
      return unescape_package(file_name.substr(0, file_name.rfind(row.file_name_marker)))
          .append(class_name);
    }
  }
  return "";
}

bool is_built_into_vm(const Native& native) {
  return std::ranges::any_of(built_in_natives, [&](const BuiltInNatives& row) {
    return row.class_name == native.owner->name.internal_form() &&
           (row.method_names.empty() || is_one_of(native.method->name.text(), row.method_names)) &&
           (row.parameters.empty() ||
            row.parameters == native.method->descriptor.parameters().text());
  });
}

}  // namespace jnisym
