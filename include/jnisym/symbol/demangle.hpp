#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "jnisym/java/descriptor.hpp"

namespace jnisym {

/// What a symbol says of its method: not the return type, nor whether it is static.
struct Demangled {
  std::string_view owner;  ///< In internal form.
  std::string_view name;
  std::optional<Parameters> parameters;  ///< Absent for a short name.
  bool is_plain;                         ///< Nothing in it needs escaping when printed.
};

/// Reads JNI symbols. It keeps its buffer between calls, so a stream costs no allocations.
class Demangler {
public:
  /// Empty unless mangling some method gives `symbol`, decorations apart.
  /// The result is valid until the next call.
  [[nodiscard]] std::optional<Demangled> demangle(std::string_view symbol);

private:
  std::string buffer_;
};

/// Adds "com.Foo.bar" or "com.Foo.bar(int, java.lang.String[])", in the `printable` spelling.
void append_demangled(std::string& out, const Demangled& method);

}  // namespace jnisym
