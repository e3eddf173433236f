#pragma once

#include <optional>
#include <string_view>

#include "analysis/engine/call.hpp"

namespace jnisym::machine {

/// Models the members of std::string in libstdc++ and libc++.
[[nodiscard]] std::optional<Value> evaluate_string_call(const Call& call);

/// Whether `symbol`, without a platform's underscore, is that of a member of std::string.
[[nodiscard]] bool is_string_member(std::string_view symbol);

/// Models the C and C++ functions that allocate memory or build strings. Allocations never fail.
class RuntimeModel final : public CallModel {
public:
  /// Borrows `file_name`, which dladdr reports: netty derives its package from it.
  explicit RuntimeModel(std::string_view file_name = {}) : file_name_{file_name} {}

  [[nodiscard]] std::optional<Value> evaluate(const Call& call) const override;
  [[nodiscard]] Attribute get_attribute(std::string_view import) const override;

private:
  std::string_view file_name_;
};

}  // namespace jnisym::machine
