#pragma once

#include "check/builders/native_diagnostics.hpp"

namespace jnisym {

/// The fix for `result.cause`. The status of `result` must be `missing`.
[[nodiscard]] Advice get_missing_advice(const Project& project, const NativeResult& result,
                                        const Target& target);

[[nodiscard]] Advice get_other_os_advice(std::string_view class_name);

}  // namespace jnisym
