#include "check/declarations/java_file_index.hpp"

#include <algorithm>
#include <span>

#include "jnisym/java/descriptor.hpp"
#include "jnisym/support/text.hpp"

namespace jnisym {
namespace {

std::string_view get_innermost_class_name(std::string_view class_name) {
  return after_last(after_last(class_name, '/'), '$');
}

/// The parameters between the parentheses that `code` starts with.
std::vector<std::string_view> split_parameters(std::string_view code) {
  std::vector<std::string_view> parameters;
  int depth = 0;
  for (std::size_t start = 1, index = 0; index < code.size() && (index == 0 || depth != 0);
       ++index) {
    const char c = code[index];
    depth += static_cast<int>(c == '(' || c == '<') - static_cast<int>(c == ')' || c == '>');
    if (depth == 0 || (depth == 1 && c == ',')) {
      if (const std::string_view text = trim(code.substr(start, index - start)); !text.empty()) {
        parameters.push_back(text);
      }
      start = index + 1;
    }
  }
  return parameters;
}

/// 0 if the parameter counts differ, and otherwise 1 plus the number of matching types.
std::size_t score_parameters(std::span<const std::string_view> parameters,
                             const MethodDescriptor& descriptor) {
  std::size_t count = 0;
  std::size_t match_count = 0;
  for (const Type type : descriptor.parameters()) {
    const Primitive* const primitive = type.primitive();
    const std::string name = lower_case(
        primitive != nullptr ? primitive->java_name : get_innermost_class_name(type.class_name()));
    if (count < parameters.size()) {
      const std::string text = lower_case(parameters[count]);
      const bool is_array = text.contains('[') || text.contains("...") || text.contains("array");
      match_count += text.contains(name) && is_array == (type.dimensions() > 0) ? 1U : 0U;
    }
    ++count;
  }
  return count == parameters.size() ? 1 + match_count : 0;
}

/// The size of the literal that `code` starts with. An unterminated one ends with its line.
std::size_t measure_literal(std::string_view code) {
  std::size_t index = 1;
  while (index < code.size() && code[index] != code[0] && code[index] != '\n') {
    index += code[index] == '\\' ? 2U : 1U;
  }
  return index + 1;
}

std::string blank_comments_and_literals(std::string_view code) {
  std::string out{code};
  for (std::size_t offset = 0; offset < code.size();) {
    const std::string_view rest = code.substr(offset);
    std::size_t size = 0;
    if (rest.starts_with("//")) {
      size = rest.find('\n');
    } else if (rest.starts_with("/*")) {
      size = std::min(rest.find("*/", 2), rest.size()) + 2;
    } else if (rest.starts_with('"') || rest.starts_with('\'')) {
      size = measure_literal(rest);
    }
    size = std::min(size, rest.size());
    std::ranges::replace_if(
        std::span{out}.subspan(offset, size), [](char c) { return c != '\n'; }, ' ');
    offset += std::max(size, 1UZ);
  }
  return out;
}

}  // namespace

JavaFileIndex::JavaFileIndex(std::string_view text) {
  static constexpr CharSet delimiters{[](char c) { return is_ascii(c) && !is_identifier_char(c); }};
  consume(text, byte_order_mark);
  code_ = blank_comments_and_literals(text);
  const std::string_view code = code_;
  std::string_view previous;
  bool is_in_native = false;
  for (std::size_t offset = 0, line = 1; offset < code.size();) {
    const std::string_view token =
        code.substr(offset, find_first(code, delimiters, offset) - offset);
    if (token.empty()) {
      line += code[offset] == '\n' ? 1U : 0U;
      is_in_native &= !std::string_view{";{}"}.contains(code[offset]);
      ++offset;
      continue;
    }
    if (previous == "class" || previous == "object") {
      class_offsets_.emplace(token, offset);
    } else if (token == "package" && package_.empty()) {
      const std::string_view rest = trim(code.substr(offset + token.size()));
      package_ = replaced(trim(rest.substr(0, rest.find_first_of(";\r\n"))), '.', '/') + "/";
    } else if (is_in_native) {
      native_tokens_[std::string{token}].push_back({offset, line});
    }
    is_in_native |= token == "native" || token == "external";
    previous = token;
    offset += token.size();
  }
}

std::optional<std::size_t> JavaFileIndex::find_native_line(const MemberSubject& method) const {
  // Kotlin's name suffixes are not in the source.
  const auto positions =
      native_tokens_.find(method.name.substr(0, method.name.find_first_of("-$", 1)));
  if (positions == native_tokens_.end()) {
    return std::nullopt;
  }
  const auto type = class_offsets_.find(get_innermost_class_name(method.class_name));
  const auto descriptor = MethodDescriptor::try_parse(method.descriptor);
  const auto score_position = [&](const TokenPosition& position) {
    const std::string_view rest =
        std::string_view{code_}.substr(std::min(code_.find('(', position.offset), code_.size()));
    return std::pair{type == class_offsets_.end() || position.offset > type->second,
                     descriptor ? score_parameters(split_parameters(rest), *descriptor) : 0};
  };
  return std::ranges::max_element(positions->second, {}, score_position)->line;
}

}  // namespace jnisym
