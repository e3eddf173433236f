#include "classes/natives.hpp"

#include <ranges>
#include <tuple>

#include "jnisym/java/java_spelling.hpp"
#include "jnisym/support/format.hpp"
#include "support/printable.hpp"

namespace jnisym {
namespace {

void append_sorted_natives(std::vector<Native>& out, const JavaClass& type) {
  auto methods = std::ranges::to<std::vector>(
      std::views::transform(type.natives, [](const NativeMethod& method) { return &method; }));
  std::ranges::sort(methods, {}, [](const NativeMethod* method) {
    return std::tie(method->name, method->descriptor);
  });
  for (std::size_t index = 0; index < methods.size(); ++index) {
    const NativeMethod& method = *methods[index];
    const bool is_overloaded =
        (index > 0 && methods[index - 1]->name == method.name) ||
        (index + 1 < methods.size() && methods[index + 1]->name == method.name);
    out.push_back({&type, &method, JniNames{type.name, method.name, method.descriptor.parameters()},
                   is_overloaded ? NameForm::long_name : NameForm::short_name});
  }
}

}  // namespace

std::string Native::in_java() const {
  return printable(java_method(owner->name, method->name, method->descriptor));
}

std::vector<Native> natives_of(const JavaClass& type) {
  std::vector<Native> natives = sorted_natives({&type});
  std::ranges::sort(natives, {}, &Native::method);
  return natives;
}

std::vector<Native> sorted_natives(std::vector<const JavaClass*> classes) {
  std::erase_if(classes, [](const JavaClass* type) { return type->natives.empty(); });
  std::ranges::sort(classes, {}, &JavaClass::name);
  std::size_t count = 0;
  for (const JavaClass* type : classes) {
    count += type->natives.size();
  }
  std::vector<Native> natives;
  natives.reserve(count);
  for (const JavaClass* type : classes) {
    append_sorted_natives(natives, *type);
  }
  return natives;
}

std::string explain_no_symbol(const Native& native) {
  return formatted(
      "{} has no symbol of its own, because HotSpot looks up no name with a part that starts with "
      "0 to 3; "
      "rename it, or use RegisterNatives",
      native.in_java());
}

}  // namespace jnisym
