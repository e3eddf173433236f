#include "explain.hpp"

#include "codes/function_offset.hpp"
#include "codes/item_decoder.hpp"
#include "explain/log_reader.hpp"
#include "explain/method_in_message.hpp"
#include "jnisym/support/error.hpp"
#include "jnisym/symbol/mangle.hpp"
#include "support/printable.hpp"
#include "support/text/lines.hpp"

namespace jnisym::fuzz {
namespace {

void read_as_item(std::string_view line) {
  static MethodFinder finder;
  static std::array decoders{ItemDecoder::for_errors(),
                             ItemDecoder::for_group(*find_group("event")),
                             ItemDecoder::for_group(*find_group("thread-state"))};
  if (const auto method = finder.find(line).value_or(std::nullopt)) {
    static_cast<void>(JniNames{*method});
  }
  for (ItemDecoder& decoder : decoders) {
    if (const CodeResult code = decoder.read(line); !code) {
      assert_that(!code.error().message.empty(), "an error has a message");
    } else if (*code) {
      static_cast<void>(decoder.other_reading(line, **code));
    } else {
      assert_that(!decoder.describe_unknown(line).empty(), "an unknown code has a message");
    }
  }
  static_cast<void>(find_displacement(line));
}

}  // namespace

void explain(std::string_view input) {
  LogReader reader;
  LineSplitter lines{"input", [&](const Line& line) {
                       reader.read(line.text, line.number);
                       read_as_item(line.text);
                     }};
  try {
    lines.feed(input);
    lines.finish();
  } catch (const InputError&) {
    assert_that(false, "any bytes are a log");
  }
  for (const Problem& problem : reader.problems()) {
    assert_that(!terminal_safe(problem.message).empty() && !terminal_safe(problem.fix).empty() &&
                    !problem.cause.empty(),
                "a problem has a message, a cause and a fix");
  }
}

}  // namespace jnisym::fuzz
