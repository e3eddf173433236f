#pragma once

#include <string_view>

#include "jnisym/java/class_text.hpp"
#include "support/expected.hpp"

namespace jnisym {

/// Reads words and punctuation of Java source, passing over spaces, comments and annotations.
/// The first error is recorded and moves it to the end of the text, so every loop over it ends.
class SourceLexer {
public:
  SourceLexer(std::string_view text, Author author) : text_{text}, author_{author} { skip_blank(); }

  [[nodiscard]] std::size_t position() const { return at_; }
  [[nodiscard]] bool at_end() const { return at_ >= text_.size(); }
  [[nodiscard]] char next() const { return at_end() ? '\0' : text_[at_]; }
  [[nodiscard]] bool follows_space() const { return at_ > 0 && is_space(text_[at_ - 1]); }
  [[nodiscard]] bool looking_at(std::string_view token) const {
    return text_.size() - at_ >= token.size() &&
           std::equal(token.begin(), token.end(), text_.data() + at_);
  }

  void seek(std::size_t position) {
    at_ = position;
    skip_blank();
  }

  bool accept(std::string_view token) {
    const bool found = looking_at(token);
    if (found) {
      seek(at_ + token.size());
    }
    return found;
  }

  bool accept(char token) {
    const bool found = next() == token;
    if (found) {
      seek(at_ + 1);
    }
    return found;
  }

  /// The identifier or keyword that comes next; empty if there is none.
  [[nodiscard]] std::string_view peek_word() const;
  /// Takes it, or fails saying that `what` was expected.
  std::string_view take_word(std::string_view what);
  bool accept_word(std::string_view word) {
    return looking_at(word) && peek_word() == word && accept(word);
  }
  void expect(char token) {
    if (!accept(token)) {
      fail_at(at_, "expected '{}'", token);
    }
  }

  /// Passes over an expression, up to a ';' or closing bracket that is not its own.
  void skip_expression() { skip_balanced(true); }

  /// Records an error at `position`, unless there is an earlier one.
  template <typename... Args>
  void fail_at(std::size_t position, fmt::format_string<const Args&...> format,
               const Args&... args) {
    if (status_) {
      status_ = make_error(in_text(text_, position), format, args...);
    }
    at_ = text_.size();
  }
  void fail(std::string_view message) { fail_at(at_, "{}", message); }
  [[nodiscard]] Expected<>& status() { return status_; }

private:
  void skip_blank() {
    if (next() > '@') {
      return;
    }
    while (next() == ' ') {
      ++at_;
    }
    if (next() == '@' || next() == '/' || is_space(next())) {
      skip_remarks();
    }
  }

  void skip_remarks();
  bool skip_comment();
  void skip_annotation();
  void skip_literal();
  void skip_balanced(bool stop_at_separator);

  std::string_view text_;
  Author author_;
  std::size_t at_ = 0;
  Expected<> status_;
};

}  // namespace jnisym
