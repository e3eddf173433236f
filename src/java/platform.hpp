#pragma once

#include <string>
#include <string_view>
#include <vector>

// What jnisym knows of JDK 25's class library, so that it needs no JDK.

namespace jnisym {

/// Whether java.lang has a public top-level class of this simple name.
[[nodiscard]] bool is_java_lang_class(std::string_view simple_name);

/// "java.awt.List" and "java.util.List" for "List". The classes of java.lang are left out.
[[nodiscard]] std::vector<std::string> platform_classes_named(std::string_view simple_name);

/// Whether this internal name is Throwable or one of the platform's public subclasses of it.
[[nodiscard]] bool is_platform_throwable(std::string_view internal_name);

/// For a name in java.* that is one of its Throwables in the wrong package or with one slip, as
/// "java/lang/IOException" is, the right name. Otherwise "".
[[nodiscard]] std::string_view platform_throwable_meant_by(std::string_view internal_name);

/// Whether this internal name is in a package whose Throwables are all known.
[[nodiscard]] bool is_platform_class(std::string_view internal_name);

}  // namespace jnisym
