#include "cli/io/console.hpp"

#include <array>
#include <utility>

#include "codes/parsing/number.hpp"
#include "jnisym/support/text.hpp"
#include "support/printable.hpp"
#include "support/text/unicode.hpp"

namespace jnisym::cli {
namespace {

struct Style {
  std::string_view label;
  int colour;
};

constexpr Style style_of(MessageLevel severity) {
  constexpr auto styles = std::to_array<Style>({{"error:", 31}, {"warning:", 33}, {"note:", 36}});
  return styles.at(static_cast<std::size_t>(severity));
}

bool streams_are_one_file() {
  try {
    return os::File::standard_output().status().id == os::File::standard_error().status().id;
  } catch (const Error&) {
    return false;  // One of them is closed.
  }
}

/// What is known of standard error. A run without messages never asks.
struct MessageStream {
  std::array<std::string, 3> prefixes;  ///< By MessageLevel: "jnisym: error:", perhaps in colour.
  bool is_standard_output;
};

const MessageStream& message_stream() {
  const auto make_prefix = [](MessageLevel level) {
    return "jnisym: " + Palette{os::File::standard_error()}.paint(level, style_of(level).label);
  };
  using enum MessageLevel;
  static const MessageStream stream{{make_prefix(error), make_prefix(warning), make_prefix(note)},
                                    streams_are_one_file()};
  return stream;
}

/// Appends `text` with spaces for tabs, and escapes for what a terminal would not show.
void append_echo(std::string& out, std::string_view text) {
  append_terminal_safe(out, text.contains('\t') ? replaced(text, '\t', ' ') : text);
}

/// fmt pads by terminal columns, in which East Asian characters count twice.
std::size_t count_columns(std::string_view text) {
  return is_ascii_without_nul(text)
             ? text.size()
             : 2 * text.size() - formatted("{:{}}", text, text.size()).size();
}

/// Appends two indented lines: `text`, shortened if it is long, and a caret under `offset`.
void append_echo_with_caret(std::string& out, std::string_view text, std::size_t offset) {
  constexpr std::size_t context_length = 100;
  const std::size_t caret = start_of_character(text, offset);
  const std::size_t start = start_of_character(text, caret - std::min(caret, context_length));
  const std::size_t end = start_of_character(text, caret + context_length);
  const std::size_t line_start = out.size();
  append_echo(out += start > 0 ? "  ..." : "  ", text.substr(start, caret - start));
  const std::size_t column = count_columns(std::string_view{out}.substr(line_start));
  append_echo(out, text.substr(caret, end - caret));
  out.append(end < text.size() ? "...\n" : "\n").append(column, ' ').append("^\n");
}

}  // namespace

Palette::Palette(const os::File& stream)
    : enabled_{stream.is_terminal() && os::environment("NO_COLOR").empty() &&
               os::environment("TERM") != "dumb"} {}

std::string Palette::paint(MessageLevel severity, std::string_view text) const {
  return enabled_ ? formatted("\x1b[1;{}m{}\x1b[0m", style_of(severity).colour, text)
                  : std::string{text};
}

void Console::merge_messages() {
  if (!messages_.empty() && message_stream().is_standard_output) {
    answers_ += messages_;
    messages_.clear();
  }
}

void Console::flush_if_full() {
  // Half of what a pipe holds, so that a write seldom has to wait for the reader.
  constexpr std::size_t buffer_size = std::size_t{1} << 15U;
  merge_messages();
  if (answers_.size() + messages_.size() >= buffer_size) {
    flush();
  }
}

void Console::flush() {
  merge_messages();
  try {
    os::File::standard_error().write(messages_);
  } catch (const std::exception&) {
    raise_status(Status::failed);  // There is nowhere to say so.
  }
  messages_.clear();
  try {
    os::File::standard_output().write(answers_);
  } catch (const std::exception&) {
    answers_.clear();
    throw;
  }
  answers_.clear();
}

void Console::fail(std::string_view message, const Location& location) {
  tell(MessageLevel::error, message);
  if (location.kind == Location::Kind::text) {
    append_echo_with_caret(messages_, location.source,
                           static_cast<std::size_t>(location.offset.value_or(0)));
  }
  raise_status(Status::failed);
}

void Console::refuse(std::string_view message) {
  tell(MessageLevel::error, message);
  raise_status(Status::no);
}

void Console::tell(MessageLevel severity, std::string_view message) {
  messages_ += message_stream().prefixes.at(std::to_underlying(severity));
  if (line_ != 0) {
    append_decimal(messages_ += " line ", static_cast<std::int64_t>(line_));
    messages_ += ':';
  }
  append_terminal_safe(messages_ += ' ', message);
  messages_ += '\n';
}

}  // namespace jnisym::cli
