#pragma once

#include <set>
#include <variant>

#include "ir/operation.hpp"
#include "jni/model/jni_function.hpp"
#include "jni/model/lookup.hpp"

namespace jnisym {

/// An index into `JniAnalysis::values`.
enum class JniValueId : std::uint32_t { unknown };

namespace jni_value {

struct Integer {
  std::uint64_t value;
};

struct String {
  std::string text;
  bool is_computed = false;  ///< It is built at run time.
};

/// The table and the count that are passed to RegisterNatives.
struct NativeMethodArray {
  RegisterNativesCall registration;  ///< Without its class and function.
  std::vector<std::string> computed_strings{};
};

/// An integer or pointer argument of a root.
struct Parameter {
  std::uint64_t function;
  unsigned position;
  bool is_on_stack = false;
};

struct CallResult {
  JniFunction function;
  std::vector<JniValueId> arguments;
};

/// The content of a global or heap location, which is one of the values that are stored there.
struct Load {
  std::vector<JniValueId> stored_values;
};

}  // namespace jni_value

/// An abstract argument. The first alternative is the unknown value.
using JniValue = std::variant<std::monostate, jni_value::Integer, jni_value::String,
                              jni_value::NativeMethodArray, jni_value::Parameter,
                              jni_value::CallResult, jni_value::Load>;

/// A comparison of a parameter of the root with a constant, which is true on the path to a call.
struct ParameterConstraint {
  JniValueId parameter;
  machine::Condition condition;
  std::uint64_t constant;

  friend bool operator==(const ParameterConstraint&, const ParameterConstraint&) = default;
};

/// A C++ virtual call has the same machine code as a JNI call. A call is proven to be one of JNI
/// by its strings, or by a JNIEnv or class that another proven call uses.
enum class Confidence : bool { unproven, proven };

/// One call in one calling context. A call of a known helper in another library, such as
/// jniThrowException, appears as the JNI calls that the helper makes.
struct JniCallSite {
  JniFunction function;
  std::vector<JniValueId> arguments;  ///< The JNIEnv is first. Variadic arguments are omitted.
  std::uint64_t address = 0;
  std::vector<std::uint64_t> call_stack{};  ///< The start of each function, the root first.
  JniValueId result{};
  Confidence confidence = Confidence::proven;

  // The path to a lookup.
  JniValueId failed_result{};  ///< The result of an earlier call, if it is known to be null.
  bool is_optional = false;    ///< If it fails, the code clears the exception and continues.
  bool is_overload = false;    ///< The path has looked up this name in this class before.
  std::vector<ParameterConstraint> constraints{};

  [[nodiscard]] std::uint64_t get_root() const { return call_stack.front(); }
};

/// An exported native or hook.
struct EntryPoint {
  std::uint64_t address;
  std::string name;  ///< Without a platform's underscore.

  [[nodiscard]] bool is_native() const { return name.starts_with("Java_"); }
};

/// The JNI calls of one library. It refers to no machine code, so queries need none.
struct JniAnalysis {
  std::vector<JniCallSite> calls{};
  std::vector<JniValue> values = std::vector<JniValue>(1);
  std::vector<EntryPoint> entry_points{};
  std::vector<CallingFunction> roots{};  ///< Those of `calls`, sorted by address.
  /// The functions that were also analysed in the context of a caller.
  std::set<std::uint64_t> inlined_functions{};
  std::vector<IncompleteFunction> incomplete{};

  /// Null if the value has another type.
  template <typename Type>
  [[nodiscard]] const Type* find_value(JniValueId id) const {
    return std::get_if<Type>(&values.at(std::to_underlying(id)));
  }
  [[nodiscard]] const jni_value::String* find_string(JniValueId id) const {
    return find_value<jni_value::String>(id);
  }
  /// Whether the call was also seen from a caller of its root, with more context.
  [[nodiscard]] bool lacks_context(const JniCallSite& call) const {
    return inlined_functions.contains(call.get_root());
  }
};

}  // namespace jnisym
