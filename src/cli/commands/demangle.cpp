#include "cli/args/commands.hpp"
#include "cli/io/items.hpp"
#include "cli/io/standard_input.hpp"
#include "cli/render/method_json.hpp"
#include "symbol/filter.hpp"

namespace jnisym::cli::demangle_command {
namespace {

constexpr std::array options{json_option};

void filter_standard_input(Console& console) {
  SymbolFilter filter;
  read_standard_input(
      [&](std::string_view piece) {
        filter.feed(piece, console.out());
        console.flush_if_full();
      },
      &console);
  filter.finish(console.out());
}

/// The "+0x15" or "@plt" that a debugger or a crash report puts after a symbol; empty if none.
std::string_view place_after(std::string_view item) {
  if (item.ends_with("@plt")) {
    return "@plt";
  }
  const std::string_view place = item.substr(std::min(item.rfind('+'), item.size()));
  std::string_view digits = place;
  const bool is_hex = consume(digits, "+0x");
  return (is_hex || consume(digits, "+")) && parse_digits(digits, is_hex ? 16 : 10) ? place : "";
}

void run(const Arguments& arguments, Console& console) {
  const bool json = arguments.has(json_option);
  if (arguments.operands().empty() && !json) {
    filter_standard_input(console);
    return;
  }
  const std::array<std::string, 1> standard_input{"-"};
  Demangler demangler;
  answer_items(arguments.operands().empty() ? standard_input : arguments.operands(), arguments,
               console, [&](std::string_view item) -> Expected<Refusal> {
                 const std::string_view place = place_after(item);
                 const std::string_view symbol = item.substr(0, item.size() - place.size());
                 const auto method = demangler.demangle(symbol);
                 if (!method) {
                   return formatted("'{}' is not a JNI symbol", item);
                 }
                 if (json) {
                   Json writer{console.out()};
                   write_demangled(writer.object().name("symbol", symbol), method).end_object();
                 } else {
                   append_demangled(console.out(), *method);
                   console.out() += place;
                 }
                 return std::nullopt;
               });
}

}  // namespace

constexpr Command definition{
    .name = "demangle",
    .summary = "turn JNI symbols back into methods, alone or in any text",
    .usage = "[OPTION]... SYMBOL...|-\n< TEXT",
    .description = R"(
Prints the method that each symbol stands for. With no argument it is a filter,
like c++filt: it copies standard input and replaces the JNI symbols in it.)",
    .options = options,
    .examples = R"(
$ jnisym demangle Java_com_Foo_bar__I_3Ljava_lang_String_2
com.Foo.bar(int, java.lang.String[])
$ echo 'C  [libx.so+0x1162]  Java_com_ex_Lib_crash_1me+0x17' | jnisym demangle
C  [libx.so+0x1162]  com.ex.Lib.crash_me+0x17)",
    .run = run,
};

}  // namespace jnisym::cli::demangle_command
