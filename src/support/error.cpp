#include "jnisym/support/error.hpp"

#include "support/printable.hpp"

namespace jnisym {

Location in_text(std::string_view text, std::size_t offset) {
  return {Location::Kind::text, std::string{text}, offset};
}

Location in_file(std::string_view name, std::optional<std::uint64_t> offset) {
  return {Location::Kind::file, std::string{name}, offset};
}

// what() ends at a NUL, and names may hold one.
Error::Error(Location where, const std::string& message)
    : std::runtime_error{terminal_safe(message)}, where_{std::move(where)} {}

std::string Error::describe() const {
  if (where_.kind != Location::Kind::file) {
    return what();
  }
  const std::string name = terminal_safe(where_.source);
  return where_.offset ? formatted("{}: offset {}: {}", name, *where_.offset, what())
                       : formatted("{}: {}", name, what());
}

void assert_that(bool condition, std::string_view what) {
  if (!condition) {
    throw std::logic_error{formatted("expected that {}", what)};
  }
}

}  // namespace jnisym
