#include "explain/method_in_message.hpp"

namespace jnisym {
namespace {

Expected<> reject_link_error(std::string_view line) {
  constexpr std::string_view exception_name = "UnsatisfiedLinkError";
  const std::size_t offset = line.contains(exception_name) ? line.rfind(exception_name) : npos;
  std::string_view message = offset == npos ? "" : line.substr(offset + exception_name.size());
  if (offset == npos || !(message.empty() || consume(message, ": "))) {
    return {};
  }
  const bool is_about_library = message.contains(' ')
                                    ? !message.contains("(tried ") && !message.starts_with('\'')
                                    : message.contains('/') && !message.contains('(');
  return make_error(in_text(line, line.size() - message.size()), "{}",
                    is_about_library ? "this link error is about loading a library, not about a "
                                       "method; jnisym explain gives its cause"
                                     : "expected a method and its parameters in this link error");
}

}  // namespace

Expected<std::optional<MethodRef>> MethodFinder::find(std::string_view line) {
  if (!line.contains(' ')) {
    return std::nullopt;
  }
  auto match = recognizer_.scan(line) ? recognizer_.match(line) : std::nullopt;
  if (match && match->facts.method) {
    return std::move(match->facts.method);
  }
  if (auto checked = reject_link_error(line); !checked) {
    return take_error(checked);
  }
  if (match) {
    return make_error(
        in_text(line, 0),
        "this message names no method that could be native; jnisym explain gives its cause");
  }
  return std::nullopt;
}

}  // namespace jnisym
