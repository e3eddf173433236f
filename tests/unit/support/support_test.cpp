#include <atomic>

#include "support/bytes/byte_reader.hpp"
#include "support/printable.hpp"
#include "support/system/task_pool.hpp"
#include "support/text/lines.hpp"
#include "support/text/similarity.hpp"
#include "support/text/unicode.hpp"
#include "testing.hpp"

namespace jnisym::testing {
namespace {

using namespace std::string_literals;

TEST_CASE("lines are the same however the stream is cut") {
  const std::string_view text = "\xEF\xBB\xBF a \r\n\r\nb\rc\n\n\td";
  for (std::size_t size = 1; size <= text.size(); ++size) {
    std::string seen;
    LineSplitter lines{
        "text", [&](const Line& line) { append_format(seen, "{}{} ", line.text, line.number); }};
    for (std::size_t at = 0; at < text.size(); at += size) {
      lines.feed(text.substr(at, size));
    }
    lines.finish();
    CHECK(seen == "a1 b3 c4 d6 ");
  }
}

TEST_CASE("UTF-16 with a byte-order mark is decoded for every piece size") {
  const auto [bytes, expected] = GENERATE(table<std::string, std::string>({
      {"\xFF\xFEx\0\x35\xD8\xB3\xDC\r\0\n\0y\0"s, "x\U0001D4B3:1 y:2 "},
      {"\xFE\xFF\0x\xD8\x35\xDC\xB3\0\r\0\n\0y"s, "x\U0001D4B3:1 y:2 "},
      {"\xFF\xFE\x35\xD8x\0"s, "\xED\xA0\xB5x:1 "},  // An unpaired surrogate.
      {"\xFF\xFEx\0y"s, "x\xFF:1 "},                 // A truncated unit.
      {"\xFF\xFEx\0\x35\xD8"s, "x\xFF:1 "},          // A truncated surrogate pair.
      {"\xFF", "\xFF:1 "},
      {"\xFEx", "\xFEx:1 "},
  }));
  for (std::size_t size = 1; size <= bytes.size(); ++size) {
    std::string actual;
    LineSplitter lines{
        "text", [&](const Line& line) { append_format(actual, "{}:{} ", line.text, line.number); }};
    for (std::size_t offset = 0; offset < bytes.size(); offset += size) {
      lines.feed(bytes.substr(offset, size));
    }
    lines.finish();
    CHECK(actual == expected);
  }
}

TEST_CASE("byte scans classify every byte value at every offset") {
  CHECK((is_plain({}) && is_ascii_without_nul({})));
  std::size_t mismatch_count = 0;
  for (const std::size_t size : {1UZ, 7UZ, 8UZ, 9UZ, 16UZ, 21UZ}) {
    for (std::size_t offset = 0; offset < size; ++offset) {
      for (int byte = 0; byte < 256; ++byte) {
        std::string text(size, byte % 2 == 0 ? ' ' : '~');
        text[offset] = static_cast<char>(byte);
        mismatch_count += is_plain(text) != (byte >= ' ' && byte <= '~' && byte != '\\') ? 1U : 0U;
        mismatch_count += is_ascii_without_nul(text) != (byte > 0 && byte < 0x80) ? 1U : 0U;
      }
    }
  }
  CHECK(mismatch_count == 0);
}

TEST_CASE("modified UTF-8 has two bytes for NUL and six for a supplementary character") {
  const std::string name = "a\0\U0001D4B3"s;
  CHECK(to_modified_utf8(name) == "a\xC0\x80\xED\xA0\xB5\xED\xB2\xB3");
  CHECK(from_modified_utf8(to_modified_utf8(name)) == name);
  CHECK_FALSE(from_modified_utf8("\U0001D4B3").has_value());
}

TEST_CASE("the printable spelling is read back") {
  const std::string name = "\x1B\\\xED\xA0\x80\u00e9\xC2\x9B";
  std::string storage;
  CHECK(printable(name) == "\\u001b\\u005c\\ud800\u00e9\\u009b");
  CHECK(from_printable(printable(name), storage) == name);
}

TEST_CASE("invisible characters are spelled out") {
  std::string name;
  std::string spelled;
  for (const char16_t unit : std::u16string_view{
           u"\u202e\u202c\u2066\u2069\u200b\u200f\u061c\u00ad\u2028\ufeff\u3164\U000e0041"}) {
    append_unit(name, unit);
    append_format(spelled, "\\u{:04x}", static_cast<unsigned>(unit));
  }
  std::string storage;
  CHECK(printable(name) == spelled);
  CHECK(terminal_safe(name) == spelled);
  CHECK(from_printable(spelled, storage) == name);
  CHECK(printable("\u05d0\u4e2d\U0001D4B3") == "\u05d0\u4e2d\U0001D4B3");
}

TEST_CASE("a line that is too long is skipped, and one that never ends is refused") {
  std::string seen;
  LineSplitter lines{"text", [&](const Line& line) { seen += line.is_cut ? "cut " : line.text; }};
  const std::string piece(longest_line, 'a');
  lines.feed(piece);
  lines.feed("a\nb\n");
  CHECK(seen == "cut b");
  CHECK(contains(fault_of([&] {
                   for (int count = 0; count < 40; ++count) {
                     lines.feed(piece);
                   }
                 }),
                 "line 3 is over the limit"));
}

TEST_CASE("a short read names its field and offset") {
  ByteReader reader{"abc", std::endian::big, "file", 100};
  CHECK(reader.u16("first") == 0x6162);
  CHECK(fault_of([&] { return reader.u32("second"); }) == "102: second needs 4 bytes, found 1");
}

TEST_CASE("edit distance counts a swap once and ignores case") {
  CHECK(edit_distance("mangle", "MANGEL", 2) == 1);
  CHECK(edit_distance("mangle", "angles", 2) == 2);
  CHECK(edit_distance("mangle", "header", 2) == 3);
}

TEST_CASE("a task pool runs the tasks that tasks add and passes on a failure") {
  TaskPool pool;
  std::atomic<int> count = 0;
  const TaskPool::Task parent = [&] {
    pool.add(std::vector<TaskPool::Task>(10, [&] { ++count; }));
  };
  pool.add(std::vector<TaskPool::Task>(10, parent));
  pool.add({[] { throw std::range_error{"failed"}; }});
  CHECK_THROWS_AS(pool.run(), std::range_error);
  CHECK(count == 100);
}

}  // namespace
}  // namespace jnisym::testing
