#include "cli/render/method_json.hpp"

namespace jnisym::cli {

Json& write_demangled(Json& json, const std::optional<Demangled>& method) {
  if (!method) {
    return json.name("class", {}).name("name", {}).name("descriptor", {});
  }
  json.name("class", method->owner).name("name", method->name);
  if (!method->parameters) {
    return json.name("descriptor", {});
  }
  return json.name("descriptor", std::string{"("}.append(method->parameters->text()).append(")"));
}

Json& write_native(Json& json, const ClassName& owner, const NativeMethod& method) {
  json.name("class", owner.internal_form()).name("name", method.name.text());
  return json.name("descriptor", method.descriptor.text())
      .boolean("static", method.receiver == Receiver::type);
}

}  // namespace jnisym::cli
