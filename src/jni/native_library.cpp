#include "jni/native_library.hpp"

#include <algorithm>
#include <ranges>

#include "symbol/decoration.hpp"
#include "symbol/hooks.hpp"

namespace jnisym {

Forwarder parse_forwarder(const Symbol& symbol) {
  const std::string_view forward = symbol.forwarded_to;
  const std::string_view dll = forward.substr(0, forward.rfind('.'));
  return {symbol.name, formatted("{}{}", dll, lower_case(dll).ends_with(".dll") ? "" : ".dll"),
          std::string{after_last(forward, '.')}};
}

Target NativeLibrary::get_packaged_target() const {
  const bool is_android = binary.target.os == Os::linux_ && !file->android_abi.empty();
  return is_android ? Target{Os::android, binary.target.cpu} : binary.target;
}

bool NativeLibrary::is_packaged_for(const Target& requested) const {
  return get_packaged_target() == requested ||
         (file->android_abi == "armeabi" && Target::find("armeabi") == requested);
}

ObjectFile NativeLibrary::open() const {
  const std::vector<ObjectFile> slices = read_objects(file->open());
  const auto slice = std::ranges::find(slices, slice_offset, &ObjectFile::slice_offset);
  if (slice == slices.end()) {
    throw SystemError{in_file(file->path), "the file changed while it was read"};
  }
  return *slice;
}

std::vector<NamedExport> NativeLibrary::get_named_exports() const {
  std::vector<NamedExport> named_exports;
  named_exports.reserve(exports.size());
  for (const auto& [symbol, natives] : std::views::zip(exports, natives_by_export)) {
    named_exports.push_back({symbol, natives});
  }
  return named_exports;
}

bool NativeLibrary::has_export(std::string_view symbol) const {
  return std::ranges::binary_search(exports, symbol);
}

bool NativeLibrary::exports_methods() const {
  return std::ranges::any_of(exports, is_method_symbol);
}

bool NativeLibrary::has_load_hook() const {
  return std::ranges::any_of(hooks, [&](const Hook& hook) {
    const std::string_view stack_bytes = hook.name.starts_with("JNI") ? "8" : "12";
    return hook.runs_at_load &&
           (has_export(concatenated({binary.target.is_apple() ? "_" : "", hook.name})) ||
            (binary.target.uses_stdcall() &&
             has_export(concatenated({"_", hook.name, "@", stack_bytes}))));
  });
}

// "egister" matches both registerNatives and nativeRegister.
bool NativeLibrary::could_register() const {
  return has_load_hook() || std::ranges::any_of(exports, [](const std::string& symbol) {
           return symbol.contains("egister") && is_method_symbol(symbol);
         });
}

bool NativeLibrary::may_have_tables() const {
  return !tables.empty() || framework.registers_without_load_hook || could_register();
}

bool NativeLibrary::has_only_broken_hook() const {
  const auto is_hook = [](const std::string& symbol) { return symbol.contains("JNI_OnLoad"); };
  return !could_register() &&
         (std::ranges::any_of(exports, is_hook) || std::ranges::any_of(hidden_symbols, is_hook));
}

}  // namespace jnisym
