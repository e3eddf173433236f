#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "jnisym/support/error.hpp"
#include "support/system/os.hpp"

namespace jnisym::cli {

/// The exit status. A run ends with the highest that it met.
enum class Status : std::uint8_t { done, no, failed };

enum class MessageLevel : std::uint8_t { error, warning, note };

/// Colours text if it is going to a terminal and NO_COLOR is not set.
class Palette {
public:
  explicit Palette(const os::File& stream);
  [[nodiscard]] std::string paint(MessageLevel severity, std::string_view text) const;

private:
  bool enabled_;
};

/// Standard output for answers and standard error for messages, both buffered, and the exit status.
class Console {
public:
  /// Add whole lines to this.
  [[nodiscard]] std::string& out() { return answers_; }
  /// Add to this what is to go to standard error as it is.
  [[nodiscard]] std::string& messages() { return messages_; }

  /// Shows the error, with a caret if it has a text, and makes the run a failure.
  void fail(const Error& error) { fail(error.describe(), error.where()); }
  void fail(std::string_view message, const Location& location);
  /// Shows why the answer is no.
  void refuse(std::string_view message);
  void tell(MessageLevel severity, std::string_view message);

  /// Call between lines. It writes the buffers once they are full.
  void flush_if_full();
  void flush();

  /// Makes messages name a line of standard input; 0 for none.
  void set_line(std::uint64_t line) { line_ = line; }
  void raise_status(Status status) { status_ = std::max(status_, status); }
  [[nodiscard]] Status status() const { return status_; }

private:
  /// Where both streams are one file or terminal, this keeps answers and messages in order.
  void merge_messages();

  std::string answers_;
  std::string messages_;
  std::uint64_t line_ = 0;
  Status status_ = Status::done;
};

}  // namespace jnisym::cli
