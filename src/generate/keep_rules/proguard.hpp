#pragma once

#include <string>
#include <string_view>

#include "generate/keep_rules/kept.hpp"

// Rules for ProGuard and R8. Their syntax has no escapes, so a character of a name that means
// something there is written as the wildcard '?'. The rule then keeps a little more.
//
// No rule is -keepclassmembers: R8's full mode ignores that for the instance members of a class
// that it does not see instantiated, and it does not see what native code does.

namespace jnisym {

/// A whole file of rules.
[[nodiscard]] std::string proguard_rules(const KeptClasses& classes);

/// Whether all of `text` has the form and the order that `proguard_rules` of any release writes.
[[nodiscard]] bool is_generated_proguard(std::string_view text);

/// One line, or "" if the name is not that of a class.
[[nodiscard]] std::string proguard_rule_for_class(std::string_view class_name);

/// One line, or "" if there is no name. Without a class it is for any class, and without a valid
/// descriptor for any method or field of that name.
[[nodiscard]] std::string proguard_rule_for_member(std::string_view class_name,
                                                   std::string_view name,
                                                   std::string_view descriptor);

}  // namespace jnisym
