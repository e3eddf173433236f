#pragma once

#include <functional>

#include "check/context.hpp"

// What the rules about natives share.

namespace jnisym {

/// A rule's explanation of one native. The texts are `printable`.
struct Advice {
  GroupKey key{};  ///< The values from which `fix` is derived.
  std::string fix{};
  std::string reason{};  ///< Empty if the rule and the cause suffice.

  /// A fix that ends in a colon introduces the function's prototype.
  [[nodiscard]] bool introduces_prototype() const { return fix.ends_with(':'); }
};

using AdviceFunction = std::function<Advice(const NativeResult&, const Target&)>;

/// Reports each native with `status` on each target, except the obfuscated ones and those whose
/// library is unusable.
void report_natives(const CheckContext& context, BindingStatus status,
                    const AdviceFunction& get_advice, DiagnosticSink& sink);

/// The part of a diagnostic that depends only on the class, the cause and the advice.
[[nodiscard]] Diagnostic describe_class(const NativeClass& type, std::optional<Cause> cause,
                                        const Advice& advice);

/// Reports `diagnostic` with `native` as its subject, and with the severity of its cause.
void report_native(const Native& native, Diagnostic diagnostic, DiagnosticSink& sink);

/// Reports `diagnostic` for each native of `type`, a class for which no target has a library.
void report_class_without_library(const NativeClass& type, Diagnostic diagnostic,
                                  DiagnosticSink& sink);

/// "com.ex" for "com/ex/".
[[nodiscard]] std::string format_package(std::string_view package);

}  // namespace jnisym
