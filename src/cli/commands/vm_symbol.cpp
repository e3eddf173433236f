
#include "cli/args/commands.hpp"
#include "cli/io/items.hpp"
#include "cli/io/json.hpp"
#include "java/parser.hpp"
#include "jnisym/support/text.hpp"
#include "support/printable.hpp"

namespace jnisym::cli::vm_symbol_command {
namespace {

/// The identifier for `name`, in which '/' and '$' stand for '_' if `flatten` is set.
Expected<std::string> make_identifier(std::string_view name, bool flatten) {
  static constexpr CharSet is_invalid{[](char c) { return !is_alnum(c) && c != '_'; }};
  std::string identifier{name};
  std::size_t offset = find_first(name, is_invalid);
  for (; flatten && offset < name.size() && (name[offset] == '/' || name[offset] == '$');
       offset = find_first(name, is_invalid, offset + 1)) {
    identifier[offset] = '_';
  }
  if (name.empty() || offset < name.size() || is_digit(name[0])) {
    return make_error(in_text(name, offset < name.size() ? offset : 0),
                      "this cannot be a C identifier, which has ASCII letters, digits and '_', and "
                      "no digit first");
  }
  return identifier;
}

constexpr Option template_option{.name = "--template", .help = "print the row for vmSymbols.hpp"};
constexpr Option do_klass_option{.name = "--do-klass",
                                 .help = "print the row for the list of VM classes"};
constexpr Option load_option{.name = "--load",
                             .help = "add the third argument that older HotSpots take",
                             .value = "OPTION",
                             .completion = Completion::choices,
                             .choices = "Pre Opt"};
constexpr Option klass_name_option{
    .name = "--klass-name", .help = "choose the name that _klass follows", .value = "NAME"};
constexpr std::array options{template_option, do_klass_option, load_option, klass_name_option,
                             json_option};

class RowWriter {
public:
  explicit RowWriter(const Arguments& arguments)
      : wants_template_{arguments.has(template_option)},
        wants_do_klass_{arguments.has(do_klass_option)},
        json_{arguments.has(json_option)},
        load_{identifier(arguments, load_option)},
        klass_name_{identifier(arguments, klass_name_option)} {}

  Expected<Refusal> answer(const ClassName& name, std::string& out) const {
    auto id = make_identifier(name.internal_form(), true);
    if (!id) {
      return take_error(id);
    }
    std::string json_row;
    std::string& row = json_ ? json_row : out;
    if (wants_template_) {
      row.append("template(").append(*id).append(", \"").append(name.internal_form()).append("\")");
    } else if (wants_do_klass_) {
      auto stem = klass_name_ ? *klass_name_ : make_identifier(name.without_package(), true);
      if (!stem) {
        return take_error(stem);
      }
      row.append("do_klass(").append(*stem).append("_klass, ").append(*id);
      row.append(load_ ? ", " : "").append(load_.value_or("")).append(")");
    } else if (!json_) {
      out += *id;
    }
    if (json_) {
      Json json{out};
      json.object().name("class", name.internal_form()).name("symbol", *id);
      (row.empty() ? json : json.text("row", row)).end_object();
    }
    return std::nullopt;
  }

private:
  static std::optional<std::string> identifier(const Arguments& arguments, const Option& option) {
    arguments.require_with(option, do_klass_option);
    auto text = arguments.value(option);
    if (text) {
      value_or_throw(make_identifier(*text, false));
    }
    return text;
  }

  bool wants_template_;
  bool wants_do_klass_;
  bool json_;
  std::optional<std::string> load_;
  std::optional<std::string> klass_name_;
};

void run(const Arguments& arguments, Console& console) {
  arguments.allow_one_of({template_option, do_klass_option});
  const RowWriter writer{arguments};
  answer_items(arguments.required_operands("a class"), arguments, console,
               [&](std::string_view item) {
                 std::string storage;
                 auto name = try_from_printable(item, storage).and_then([](std::string_view text) {
                   return try_parse_class(text);
                 });
                 return name ? writer.answer(*name, console.out()) : take_error(name);
               });
}

}  // namespace

constexpr Command definition{
    .name = "vm-symbol",
    .summary = "print HotSpot's identifier or table row for a class",
    .usage = "[OPTION]... CLASS...|-",
    .description = R"(
Prints the identifier by which HotSpot's source would refer to a class. Its
authors choose these by hand, so this is the usual choice and not a lookup.)",
    .options = options,
    .examples = R"x(
$ jnisym vm-symbol --template 'a.b.Outer$In'
template(a_b_Outer_In, "a/b/Outer$In")
$ jnisym vm-symbol --do-klass --load Opt 'a.b.Outer$In'
do_klass(Outer_In_klass, a_b_Outer_In, Opt))x",
    .run = run,
};

}  // namespace jnisym::cli::vm_symbol_command
