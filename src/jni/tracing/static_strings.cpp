#include "jni/tracing/static_strings.hpp"

#include <algorithm>

#include "jni/model/name_shapes.hpp"

namespace jnisym::machine {
namespace {

/// The string that this run has constructed at `address`, or else the one in the file.
std::optional<StaticString> read_static_string(const Evaluator& evaluator, std::uint64_t address) {
  for (const StringLayout layout : {StringLayout::llvm, StringLayout::gnu, StringLayout::old_gnu}) {
    const StringObject object{evaluator, Value::in_library(address), layout};
    if (const auto text = object.read_text();
        text && evaluator.read_string(object.get_data()) == text) {
      return StaticString{address, layout, *text};
    }
  }
  const auto constant = find_constant_string(evaluator.get_program(), address);
  if (!constant || evaluator.get_state().memory.load(Value::in_library(address), 8)) {
    return std::nullopt;
  }
  return StaticString{address, constant->layout, std::string{constant->text}};
}

}  // namespace

void StaticString::initialize(const Evaluator& evaluator) const {
  get_object(evaluator).construct(text);
  if (guard) {
    evaluator.store(Value::in_library(*guard), 8, Value::number(1));
  }
}

bool StaticStringRecorder::on_call(const Call& call) {
  const std::uint64_t function = call.call_stack.back();
  if (call.import == "__cxa_guard_acquire" && call.get_argument(0).is_in_library()) {
    last_guards_[function] = call.get_argument(0).offset;
  }
  auto string = call.import == atexit_import && call.get_argument(1).is_in_library()
                    ? read_static_string(call.evaluator, call.get_argument(1).offset)
                    : std::nullopt;
  if (!string || string->text.empty() || !std::ranges::all_of(string->text, is_descriptor_char)) {
    return false;
  }
  string->initializer = function;
  if (const auto guard = last_guards_.find(function); guard != last_guards_.end()) {
    string->guard = guard->second;
  }
  std::optional<StaticString>& recorded =
      strings_.try_emplace(string->address, string).first->second;
  if (recorded && recorded->text != string->text) {
    recorded.reset();
  }
  return true;
}

}  // namespace jnisym::machine
