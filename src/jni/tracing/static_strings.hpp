#pragma once

#include <map>
#include <optional>
#include <string>

#include "analysis/engine/call.hpp"
#include "analysis/models/string_object.hpp"

namespace jnisym::machine {

/// A std::string with static storage duration. The file seldom contains its value, since
///
///   static const std::string name = "a/B";
///
/// compiles to a constructor call and then __cxa_atexit(destructor, &name). Its value is its
/// content at that second call. Inside a function, both calls are behind a guard variable.
struct StaticString {
  std::uint64_t address = 0;
  StringLayout layout{};
  std::string text{};
  std::uint64_t initializer = 0;  ///< The function that constructs it.
  std::optional<std::uint64_t> guard{};

  [[nodiscard]] AddressRange get_range() const { return {address, get_object_size(layout)}; }
  [[nodiscard]] StringObject get_object(const Evaluator& evaluator) const {
    return {evaluator, Value::in_library(address), layout};
  }
  /// Puts it into the evaluator's state, as after its initializer.
  void initialize(const Evaluator& evaluator) const;
};

/// Records the initialization of static strings that could be names.
class StaticStringRecorder {
public:
  static constexpr std::string_view atexit_import = "__cxa_atexit";

  /// For each call of an import. Returns whether it registers the destructor of such a string.
  bool on_call(const Call& call);
  /// By address. Empty for one that has different values on different paths.
  [[nodiscard]] const auto& get_strings() const { return strings_; }

private:
  std::map<std::uint64_t, std::optional<StaticString>> strings_;
  std::map<std::uint64_t, std::uint64_t> last_guards_;  ///< By function.
};

}  // namespace jnisym::machine
