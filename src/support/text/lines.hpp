#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace jnisym {

/// A line without its ending, a byte-order mark or the spaces around it. Never empty.
struct Line {
  std::string_view text;
  std::uint64_t number;
  bool is_cut;  ///< It was longer than `longest_line`, and `text` is only its start.
};

inline constexpr std::size_t longest_line = std::size_t{2} << 20U;
/// After a line that is too long, reading goes on only if it ends within this many bytes.
inline constexpr std::size_t longest_skipped_line = std::size_t{64} << 20U;

/// Cuts a stream into lines, which may end in LF, CRLF or CR, and drops the blank ones.
/// The stream is UTF-8, or UTF-16 with a byte-order mark, as PowerShell redirects it. Lines are
/// UTF-8.
class LineSplitter {
public:
  using Receive = std::function<void(const Line&)>;

  /// `source` names the stream in errors. A line that is longer than `give_up_after` is one.
  LineSplitter(std::string source, Receive receive,
               std::size_t give_up_after = longest_skipped_line)
      : source_{std::move(source)}, receive_{std::move(receive)}, give_up_after_{give_up_after} {}

  /// Throws InputError for a line without end.
  void feed(std::string_view piece);
  /// Ends the stream. Another may follow, in any encoding; its line numbers continue.
  void finish();

private:
  enum class Encoding : std::uint8_t { unknown, utf8, utf16_little_endian, utf16_big_endian };

  /// Removes and converts the complete characters of `undecoded_`.
  [[nodiscard]] std::string decode_utf16();
  void split_lines(std::string_view piece);
  void release_held();
  void hold(std::string_view text);
  void release(std::string_view text);

  std::string source_;
  Receive receive_;
  std::size_t give_up_after_;
  Encoding encoding_ = Encoding::unknown;
  std::string undecoded_;  ///< The start of a byte-order mark or of a UTF-16 character.
  std::string held_;
  std::uint64_t number_ = 0;
  std::size_t length_ = 0;  ///< Of the line that `held_` starts.
  bool follows_return_ = false;
};

}  // namespace jnisym
