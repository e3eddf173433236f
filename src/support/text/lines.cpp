#include "support/text/lines.hpp"

#include <utility>

#include "jnisym/support/error.hpp"
#include "jnisym/support/text.hpp"
#include "support/text/unicode.hpp"

namespace jnisym {

void LineSplitter::feed(std::string_view piece) {
  if (encoding_ == Encoding::utf8) {
    split_lines(piece);
    return;
  }
  undecoded_ += piece;
  if (encoding_ == Encoding::unknown) {
    if (undecoded_.empty() || undecoded_ == "\xFF" || undecoded_ == "\xFE") {
      return;
    }
    encoding_ = undecoded_.starts_with("\xFF\xFE") ? Encoding::utf16_little_endian : Encoding::utf8;
    encoding_ = undecoded_.starts_with("\xFE\xFF") ? Encoding::utf16_big_endian : encoding_;
  }
  split_lines(encoding_ == Encoding::utf8 ? std::exchange(undecoded_, {}) : decode_utf16());
}

void LineSplitter::finish() {
  if (!undecoded_.empty()) {
    // A truncated character becomes invalid UTF-8, so that its line is not taken for a shorter one.
    hold(encoding_ == Encoding::unknown ? undecoded_ : "\xFF");
  }
  release_held();
  undecoded_.clear();
  encoding_ = Encoding::unknown;
}

std::string LineSplitter::decode_utf16() {
  const std::size_t high_byte = encoding_ == Encoding::utf16_big_endian ? 0 : 1;
  std::string text;
  std::string_view bytes = undecoded_;
  for (; bytes.size() >= 2; bytes.remove_prefix(2)) {
    const auto unit = static_cast<char16_t>(static_cast<std::uint8_t>(bytes[high_byte]) << 8U |
                                            static_cast<std::uint8_t>(bytes[1 - high_byte]));
    if (unit >= 0xD800 && unit < 0xDC00 && bytes.size() < 4) {
      break;  // The low surrogate is in the next piece.
    }
    append_unit(text, unit);
  }
  undecoded_.erase(0, undecoded_.size() - bytes.size());
  return text;
}

void LineSplitter::split_lines(std::string_view piece) {
  std::size_t next_return = piece.find('\r');
  std::size_t next_feed = piece.find('\n');
  std::size_t start = 0;
  for (std::size_t end = std::min(next_return, next_feed); end != npos;
       end = std::min(next_return, next_feed)) {
    const bool is_return = end == next_return;
    const std::string_view text = piece.substr(start, end - start);
    if (!held_.empty()) {
      hold(text);
      release_held();
    } else if (is_return || !follows_return_ || !text.empty()) {
      release(text);
    }
    follows_return_ = is_return;
    start = end + 1;
    (is_return ? next_return : next_feed) = piece.find(piece[end], start);
  }
  hold(piece.substr(start));
}

void LineSplitter::release_held() {
  release(held_);
  held_.clear();
  length_ = 0;
}

void LineSplitter::hold(std::string_view text) {
  held_ += text.substr(0, longest_line - held_.size());
  length_ += text.size();
  if (length_ > give_up_after_) {
    throw InputError{in_file(source_),
                     "line {} is over the limit of 2 MiB for a line, and has no end in sight",
                     number_ + 1};
  }
}

void LineSplitter::release(std::string_view text) {
  ++number_;
  consume(text, byte_order_mark);
  const bool is_cut = std::max(length_, text.size()) > longest_line;
  if (!is_cut) {
    text = trim(text);
  }
  if (!text.empty()) {
    receive_({text, number_, is_cut});
  }
}

}  // namespace jnisym
