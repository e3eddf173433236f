#include "java/source/source_lexer.hpp"

namespace jnisym {
namespace {

constexpr CharSet is_token_char{[](char c) { return !is_ascii(c) || is_identifier_char(c); }};

// javap shows the hyphens of Kotlin's method names, and a JVM prints whatever the class file held.
constexpr CharSet continues_word{[](char c) { return is_token_char(c) || c == '-'; }};
constexpr CharSet continues_jvm_word{
    [](char c) { return !std::string_view{" .,/;[]()"}.contains(c); }};

}  // namespace

std::string_view SourceLexer::peek_word() const {
  const std::string_view rest = text_.substr(at_);
  const CharSet& continues = author_ == Author::jvm ? continues_jvm_word : continues_word;
  std::size_t length = 0;
  while (length < rest.size() && continues(rest[length])) {
    ++length;
  }
  return rest.substr(0, author_ == Author::person && rest.starts_with('-') ? 0 : length);
}

std::string_view SourceLexer::take_word(std::string_view what) {
  const std::string_view word = peek_word();
  if (word.empty()) {
    fail_at(at_, "expected {}", what);
  }
  seek(at_ + word.size());
  return word;
}

void SourceLexer::skip_remarks() {
  while (true) {
    if (is_space(next())) {
      ++at_;
    } else if (next() == '@' && author_ == Author::person) {
      skip_annotation();
    } else if (!skip_comment()) {
      return;
    }
  }
}

bool SourceLexer::skip_comment() {
  if (looking_at("//")) {
    at_ = std::min(text_.find('\n', at_), text_.size());
    return true;
  }
  if (!looking_at("/*")) {
    return false;
  }
  const std::size_t end = text_.find("*/", at_ + 2);
  if (end == npos) {
    fail("this comment is not closed");
  } else {
    at_ = end + 2;
  }
  return true;
}

void SourceLexer::skip_annotation() {
  ++at_;
  if (!is_token_char(next())) {
    fail("expected the name of an annotation");
  }
  while (is_token_char(next()) || (next() == '.' && !looking_at("..."))) {
    ++at_;
  }
  while (is_space(next())) {
    ++at_;
  }
  if (next() == '(') {
    ++at_;
    skip_balanced(false);
    if (next() != ')') {
      fail("expected ')'");
    } else {
      ++at_;
    }
  }
}

void SourceLexer::skip_literal() {
  const char quote = text_[at_++];
  while (!at_end() && next() != quote) {
    at_ += next() == '\\' ? 2U : 1U;
  }
  at_ = std::min(at_ + 1, text_.size());
}

void SourceLexer::skip_balanced(bool stop_at_separator) {
  for (std::size_t depth = 0; !at_end();) {
    const char c = next();
    const bool closes = c == ')' || c == ']' || c == '}';
    if (depth == 0 && (closes || (stop_at_separator && c == ';'))) {
      return;
    }
    if (c == '"' || c == '\'') {
      skip_literal();
    } else if (!skip_comment()) {
      depth += c == '(' || c == '[' || c == '{' ? 1U : 0U;
      depth -= closes ? 1U : 0U;
      ++at_;
    }
  }
}

}  // namespace jnisym
