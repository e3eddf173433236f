#pragma once

#include <string>
#include <string_view>

#include "jnisym/java/descriptor.hpp"

// Types and methods as HotSpot's messages print them, with binary names: java.util.Map$Entry.
// The results are names, not yet `printable`.

namespace jnisym {

void append_binary_name(std::string& out, std::string_view internal_name);
/// "java.lang.String[]"
void append_java_type(std::string& out, Type type);
/// "(int, java.lang.String[])"
void append_java_parameters(std::string& out, Parameters parameters);
/// "int com.ex.Lib.f(long)"
[[nodiscard]] std::string java_method(const ClassName& owner, const MethodName& name,
                                      const MethodDescriptor& descriptor);

}  // namespace jnisym
