#include "jnisym/symbol/mangle.hpp"

#include "cli/args/commands.hpp"
#include "cli/io/items.hpp"
#include "cli/io/json.hpp"
#include "explain/method_in_message.hpp"
#include "java/method_line.hpp"
#include "java/parser.hpp"
#include "support/printable.hpp"
#include "support/text/unicode.hpp"
#include "symbol/decoration.hpp"

namespace jnisym::cli::mangle_command {
namespace {

constexpr Option short_option{.name = "--short",
                              .help = "print the short name, even with a descriptor"};
constexpr Option both_option{.name = "--both",
                             .help = "print the short name, a tab and the long name"};
constexpr Option split_option{.name = "--split",
                              .help = "print the short name, a space and the long name's suffix"};
constexpr Option target_option =
    target_option_for("decorate the symbol as a compiler for OS-CPU does");
constexpr std::array options{short_option, both_option, split_option, target_option, json_option};

class Mangler {
public:
  explicit Mangler(const Arguments& arguments)
      : wants_short_{arguments.has(short_option)},
        wants_both_{arguments.has(both_option)},
        wants_split_{arguments.has(split_option)},
        json_{arguments.has(json_option)},
        target_{chosen_target(arguments)} {
    arguments.allow_one_of({short_option, both_option, split_option});
  }

  Expected<Refusal> answer(const MethodRef& method, std::string_view raw_item, std::string& out) {
    // Inside a name, a Unicode space of `raw_item` could stand for itself or for U+0020.
    if (has_unicode_space(raw_item) &&
        (method.owner.internal_form().contains(' ') || method.name.text().contains(' '))) {
      return make_error({},
                        "ambiguous: a name has a space, and '{}' has one that is not ASCII. Type a "
                        "plain space, or the \\uXXXX escape if the name has that character",
                        printable(raw_item));
    }
    if (!method.descriptor && (wants_both_ || wants_split_)) {
      return make_error({}, "{} needs a descriptor, since a long name holds the parameter types",
                        (wants_both_ ? both_option : split_option).name);
    }
    if (!method.descriptor && target_ && target_->uses_stdcall()) {
      return make_error(
          {}, "windows-x86 needs a descriptor, since its symbols end in the size of the arguments");
    }
    const JniNames names{method};
    const NameForm form =
        method.descriptor && !wants_short_ ? NameForm::long_name : NameForm::short_name;
    if (!names.is_looked_up(form)) {
      return refusal(names, form);
    }
    if (json_) {
      append_json(out, method, names, form);
    } else if (wants_split_) {
      const std::size_t start = out.size();
      append_symbol(out, method, names.text(form));
      out.insert(out.find(jni_prefix, start) + names.text(NameForm::short_name).size(), " ");
    } else {
      if (wants_both_) {
        append_symbol(out, method, names.text(NameForm::short_name));
        out += '\t';
      }
      append_symbol(out, method, names.text(form));
    }
    return std::nullopt;
  }

private:
  static std::string refusal(const JniNames& names, NameForm form) {
    const bool short_links = names.is_looked_up(NameForm::short_name);
    return formatted(
        "HotSpot never looks up {}, because a digit 0 to 3 at the start of a name reads as an "
        "escape; {}",
        names.text(form),
        short_links ? formatted("use the short name {}, or RegisterNatives",
                                names.text(NameForm::short_name))
                    : "rename it, or use RegisterNatives");
  }

  void append_symbol(std::string& out, const MethodRef& method, std::string_view name) const {
    if (target_) {
      append_decorated(
          out, name, *target_,
          method.descriptor ? std::optional{method.descriptor->parameters()} : std::nullopt);
    } else {
      out += name;
    }
  }

  void append_json(std::string& out, const MethodRef& method, const JniNames& names,
                   NameForm form) {
    const auto symbol = [&](NameForm which) -> std::optional<std::string_view> {
      if (!names.is_looked_up(which) || (which == NameForm::long_name && !method.descriptor)) {
        return std::nullopt;
      }
      symbol_.clear();
      append_symbol(symbol_, method, names.text(which));
      return symbol_;
    };
    Json json{out};
    json.object().name("class", method.owner.internal_form()).name("name", method.name.text());
    json.name("descriptor", method.descriptor
                                ? std::optional<std::string_view>{method.descriptor->text()}
                                : std::nullopt);
    json.name("symbol", symbol(form));
    json.name("short", symbol(NameForm::short_name));
    json.name("long", symbol(NameForm::long_name)).end_object();
  }

  bool wants_short_;
  bool wants_both_;
  bool wants_split_;
  bool json_;
  std::optional<Target> target_;
  std::string symbol_;
};

void run(const Arguments& arguments, Console& console) {
  const auto words = arguments.required_operands("a class and a method");
  if (words.size() > 3) {
    throw UsageError{"mangle takes at most three arguments; quote parameters that contain spaces"};
  }
  Mangler mangler{arguments};
  if (words.size() == 1) {
    const auto parse = words[0] == "-" ? parse_method_line : parse_lone_method;
    MethodFinder finder;
    std::string normalized;
    const auto answer = [&](std::string_view raw_item) -> Expected<Refusal> {
      const std::string_view item =
          is_ascii_without_nul(raw_item) ? raw_item : trim(normalized = normalize_spaces(raw_item));
      auto in_message = finder.find(item);
      if (!in_message) {
        return take_error(in_message);
      }
      if (*in_message) {
        return mangler.answer(**in_message, raw_item, console.out());
      }
      auto method = parse(item);
      return method ? mangler.answer(*method, raw_item, console.out()) : take_error(method);
    };
    answer_raw_items(words, arguments, console, answer, [&](std::string_view line) {
      return finder.find(line).value_or(std::nullopt).has_value();
    });
    return;
  }
  const std::array item{joined(words, " ")};
  answer_raw_items(item, arguments, console, [&](std::string_view /*item*/) {
    std::vector<std::string> fields;
    for (const std::string& word : words) {
      fields.emplace_back(trim(normalize_spaces(word)));
    }
    const auto signature =
        fields.size() == 3 ? std::optional<std::string_view>{fields[2]} : std::nullopt;
    auto method = try_parse_method(fields[0], fields[1], signature);
    return method ? mangler.answer(*method, item.front(), console.out()) : take_error(method);
  });
}

}  // namespace

constexpr Command definition{
    .name = "mangle",
    .summary = "print the JNI symbol of a method",
    .usage = "[OPTION]... CLASS METHOD [DESCRIPTOR]\n[OPTION]... REFERENCE|LINK-ERROR|FRAME|-",
    .description = R"(
Prints the name of the C function that a JVM looks for: the long name if the
parameters are given, and otherwise the short one. Parameters may be a
descriptor or Java types. With -, each line of standard input is a method.)",
    .options = options,
    .examples = R"(
$ jnisym mangle com.Foo bar
Java_com_Foo_bar
$ jnisym mangle 'void com.Foo.bar(int, String[])'
Java_com_Foo_bar__I_3Ljava_lang_String_2
$ jnisym mangle --target windows-x86 --short a.B f '(J)I'
_Java_a_B_f@16
$ echo "java.lang.UnsatisfiedLinkError: 'int a.B.get_x(long)'" | jnisym mangle --short -
Java_a_B_get_1x)",
    .run = run,
};

}  // namespace jnisym::cli::mangle_command
