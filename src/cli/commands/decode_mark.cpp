#include "cli/args/commands.hpp"
#include "cli/io/items.hpp"
#include "cli/io/json.hpp"
#include "codes/marks.hpp"
#include "codes/parsing/number.hpp"
#include "jnisym/support/text.hpp"
#include "support/printable.hpp"

namespace jnisym::cli::decode_mark_command {
namespace {

constexpr Option jdk_option{.name = "--jdk",
                            .help = "use the ids of this JDK",
                            .value = "N",
                            .completion = Completion::choices,
                            .choices = "11 17 21 25"};
constexpr Option at_option{
    .name = "--at", .help = "print the mark as JVMCI does at this code offset", .value = "OFFSET"};
constexpr Option list_option{.name = "--list", .help = "print each JDK's ids and names"};
constexpr std::array options{jdk_option, at_option, list_option, json_option};

std::optional<std::int64_t> number_of(const Arguments& arguments, const Option& option) {
  const auto text = arguments.value(option);
  const auto number = text ? value_or_throw(parse_number(trim(*text))) : std::nullopt;
  if (text && !number) {
    throw InputError{in_text(*text, 0), "{} needs a number", option.name};
  }
  return number;
}

/// What an item says, and what the table adds.
struct Mark {
  std::optional<std::int64_t> offset{};
  SiteId id{};
  std::optional<std::string_view> name{};
};

class MarkDecoder {
public:
  explicit MarkDecoder(const Arguments& arguments)
      : table_{number_of(arguments, jdk_option)},
        at_{number_of(arguments, at_option)},
        json_{arguments.has(json_option)} {}

  void list(std::string& out) const {
    for (const MarkId& row : table_.rows()) {
      if (json_) {
        Json json{out};
        json.object().number("jdk", row.jdk).number("value", row.id);
        json.array("names").text({}, row.name).end_array().end_object();
      } else {
        append_format(out, "{}\t{}\t{}", row.jdk, row.id, row.name);
      }
      out += '\n';
    }
  }

  Expected<Refusal> answer(Mark mark, std::string_view item, std::string& out) const {
    const auto* const number = std::get_if<std::int64_t>(&mark.id);
    const bool is_by_name = mark.name.has_value();
    if (is_by_name || (number != nullptr && !at_)) {
      auto row = is_by_name ? table_.find_name(item) : table_.find_id(*number);
      if (!row) {
        return take_error(row);
      }
      if (*row == nullptr) {
        return formatted("unknown mark '{}'; jnisym decode-mark --list shows them", item);
      }
      mark = {mark.offset, (*row)->id, (*row)->name};
    }
    if (json_) {
      append_json(out, mark);
    } else if (at_) {
      append_mark_site(out, {*at_, mark.id});
    } else if (is_by_name) {
      append_decimal(out, std::get<std::int64_t>(mark.id));
    } else {
      append_reading(out, mark);
    }
    return std::nullopt;
  }

  [[nodiscard]] Expected<Mark> parse(std::string_view item) const {
    if (item.empty()) {
      return make_error(in_text(item, 0), "expected a mark");
    }
    if (at_ && item == "null") {
      return {};
    }
    if (at_ && item.size() > 2 && item.starts_with('"') && item.ends_with('"')) {
      return Mark{.id = item.substr(1, item.size() - 2)};
    }
    if (item.contains('[')) {
      return parse_mark_site(item).transform(
          [](const MarkSite& site) { return Mark{site.offset, site.id}; });
    }
    return parse_number(item).and_then([&](std::optional<std::int64_t> number) -> Expected<Mark> {
      if (number && as_jint(*number) != static_cast<std::int32_t>(*number)) {
        return make_error(in_text(item, 0), "a mark's id must fit in 32 bits");
      }
      return number ? Mark{.id = as_jint(*number)} : Mark{.name = item};
    });
  }

private:
  static void append_reading(std::string& out, const Mark& mark) {
    if (mark.offset) {
      append_decimal(out, *mark.offset);
      out += '\t';
    }
    const auto* const text = std::get_if<std::string_view>(&mark.id);
    append_printable(out, mark.name.value_or(text != nullptr ? *text : "-"));
  }

  void append_json(std::string& out, const Mark& mark) const {
    const auto* const number = std::get_if<std::int64_t>(&mark.id);
    Json json{out};
    json.object()
        .text("group", "mark")
        .number("value", number != nullptr ? std::optional{*number} : std::nullopt)
        .array("names");
    (mark.name ? json.text({}, mark.name) : json).end_array();
    if (const auto* text = std::get_if<std::string_view>(&mark.id)) {
      json.name("id", *text);
    }
    if (const auto offset = at_ ? at_ : mark.offset) {
      std::string site;
      append_mark_site(site, {*offset, mark.id});
      json.number("offset", offset).text("site", site);
    }
    json.end_object();
  }

  MarkTable table_;
  std::optional<std::int64_t> at_;
  bool json_;
};

void run(const Arguments& arguments, Console& console) {
  const MarkDecoder decoder{arguments};
  if (arguments.has(list_option) != arguments.operands().empty()) {
    throw UsageError{"decode-mark needs either marks or --list"};
  }
  if (arguments.has(list_option)) {
    decoder.list(console.out());
  }
  answer_items(arguments.operands(), arguments, console, [&](std::string_view item) {
    return decoder.parse(item).and_then(
        [&](const Mark& mark) { return decoder.answer(mark, item, console.out()); });
  });
}

}  // namespace

constexpr Command definition{
    .name = "decode-mark",
    .summary = "read or write a JVMCI code-site mark",
    .usage = "[OPTION]... NUMBER|NAME|SITE...|-\n[--jdk N] --list",
    .description = R"(
Names the id of a mark, or gives the id of a name. In a site, as JVMCI prints
it, the id is hex. An id that differs between JDKs needs --jdk. With --at, null
is a mark without an id, and "TEXT" is an id that is not an integer.)",
    .options = options,
    .examples =
        "$ jnisym decode-mark --jdk 21 '12[<mark with id 10>]'\n"
        "12\tPOLL_RETURN_FAR\n"
        "$ jnisym decode-mark --at 12 OSR_ENTRY\n"
        "12[<mark with id 3>]",
    .run = run,
};

}  // namespace jnisym::cli::decode_mark_command
