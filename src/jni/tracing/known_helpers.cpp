#include <algorithm>
#include <array>

#include "jni/tracing/jni_model.hpp"

namespace jnisym::machine {
namespace {

enum class ClassSource : std::uint8_t {
  name,           ///< The helper calls FindClass.
  object,         ///< It calls GetObjectClass.
  returned_name,  ///< It calls FindClass and returns a C++ object whose only word is the class.
};

/// A function of another library that gets a class from the argument at `class_position`, and then
/// may pass the class and the following arguments to `function`.
struct KnownHelper {
  std::array<char, 48> symbol_prefix;  ///< A pointer would need a relocation at each start.
  unsigned class_position;
  std::optional<JniFunction> function{};
  ClassSource source = ClassSource::name;
};

constexpr auto known_helpers = std::to_array<KnownHelper>({
    // fbjni
    {{"_ZN8facebook3jni14findClassLocalEPKc"}, 0, {}, ClassSource::returned_name},
    {{"_ZN8facebook3jni15findClassStaticEPKc"}, 0, {}, ClassSource::returned_name},
    {{"_ZN8facebook3jni21throwNewJavaExceptionEPKcS2_"}, 0, JniFunction::throw_new},
    // Android's libnativehelper and libandroid_runtime
    {{"jniRegisterNativeMethods"}, 1, JniFunction::register_natives},
    {{"jniThrowException"}, 1, JniFunction::throw_new},
    {{"_ZN7android14AndroidRuntime21registerNativeMeth"}, 1, JniFunction::register_natives},
    // The JDK's libjava
    {{"JNU_ThrowByName"}, 1, JniFunction::throw_new},
    {{"JNU_NewObjectByName"}, 1},
    {{"JNU_IsInstanceOfByName"}, 2},
    {{"JNU_CallStaticMethodByName"}, 2, JniFunction::get_static_method_id},
    {{"JNU_GetStaticFieldByName"}, 2, JniFunction::get_static_field_id},
    {{"JNU_CallMethodByName"}, 2, JniFunction::get_method_id, ClassSource::object},
    {{"JNU_GetFieldByName"}, 2, JniFunction::get_field_id, ClassSource::object},
    {{"JNU_SetFieldByName"}, 2, JniFunction::get_field_id, ClassSource::object},
});

}  // namespace

std::optional<Value> JniModel::evaluate_known_helper(const Call& call) {
  const auto* const helper = std::ranges::find_if(known_helpers, [&](const KnownHelper& row) {
    return call.import.starts_with(row.symbol_prefix.data());
  });
  if (helper == known_helpers.end()) {
    return std::nullopt;
  }
  const auto [return_slot, first_position] = call.get_return_slot();
  const bool returns_class = helper->source == ClassSource::returned_name;
  const unsigned position = helper->class_position + (returns_class ? first_position : 0);
  const Value env = call.get_argument(0);
  const Value type =
      helper->source == ClassSource::object
          ? define_result(call, {JniFunction::get_object_class, {env, call.get_argument(position)}})
          : invoke(call, JniFunction::find_class, {env, call.get_argument(position)})
                .value_or(Value{});
  if (returns_class) {
    call.evaluator.store(return_slot, 8, type);
    if (return_slot.is_in_library()) {
      on_store(return_slot, type);
    }
    return return_slot;
  }
  if (!helper->function) {
    return std::nullopt;
  }
  std::vector arguments{env, type, call.get_argument(position + 1),
                        call.get_argument(position + 2)};
  arguments.resize(helper->function == JniFunction::throw_new ? 3 : 4);
  const auto result = invoke(call, *helper->function, std::move(arguments));
  return helper->function == JniFunction::register_natives ? result : std::nullopt;
}

}  // namespace jnisym::machine
