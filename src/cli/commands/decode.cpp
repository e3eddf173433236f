#include <map>
#include <ranges>

#include "cli/args/commands.hpp"
#include "cli/io/items.hpp"
#include "cli/render/code_printer.hpp"
#include "codes/item_decoder.hpp"
#include "codes/parsing/number.hpp"
#include "codes/thread_state.hpp"
#include "jnisym/support/text.hpp"

// decode, and the three commands that are decode with the groups chosen.

namespace jnisym::cli::decode_command {
namespace {

constexpr Option list_option{.name = "--list", .help = "print the whole table"};
constexpr Option offset_option{.name = "--offset",
                               .help = "know a function by its offset in bytes, not its number"};
constexpr Option target_option =
    target_option_for("give offsets for the pointers of OS-CPU, not for 64 bits");
constexpr std::array decode_options{list_option, explain_option, offset_option, target_option,
                                    json_option};
constexpr std::array shortcut_options{list_option, explain_option, json_option};

const Group& group_named(std::string_view name) {
  if (const Group* group = find_group(trim(name))) {
    return *group;
  }
  const std::string hint = suggestion(
      name, std::ranges::to<std::vector>(std::views::transform(all_groups(), &Group::name)));
  throw InputError{in_text(name, 0), "there is no group '{}'{}", name,
                   hint.empty() ? "; jnisym decode --list shows them" : hint};
}

FunctionOffsets offsets_in(const Group& group, const Arguments& arguments) {
  const auto target = chosen_target(arguments);
  return {group, target ? target->cpu.pointer_size() : 8};
}

constexpr std::string_view offset_usage =
    "--offset and --target are for jni-function, jvmti-function and vm-function";

bool accepts_offset_options(const Group& group, const Arguments& arguments) {
  return group.encoding == Encoding::function_table ||
         (!arguments.has(offset_option) && !arguments.has(target_option));
}

/// The offsets to print in place of numbers, if --offset asks for them.
std::optional<FunctionOffsets> chosen_offsets(const Group& group, const Arguments& arguments) {
  if (!accepts_offset_options(group, arguments)) {
    throw UsageError{"{}", offset_usage};
  }
  return arguments.has(offset_option) ? std::optional{offsets_in(group, arguments)} : std::nullopt;
}

void warn_of_broken_rule(std::string_view item, std::int64_t state, Console& console) {
  if (const auto rule = broken_thread_state_rule(state)) {
    const auto as_hex = parse_digits(item, 16);
    const bool hex_is_valid =
        as_hex && !broken_thread_state_rule(static_cast<std::int64_t>(*as_hex));
    console.tell(MessageLevel::warning,
                 formatted("{} is not a valid thread state: {}{}", item, *rule,
                           hex_is_valid ? formatted("; read as hex, 0x{} is valid", item) : ""));
  }
}

Expected<Refusal> answer_code(std::string_view item, ItemDecoder& decoder,
                              const CodePrinter& printer, Console& console) {
  auto result = decoder.read(item);
  if (!result) {
    return take_error(result);
  }
  const std::optional<Code>& code = *result;
  if (!code) {
    return decoder.describe_unknown(item);
  }
  if (is_thread_state(*code->group) && !code->given_by_name) {
    warn_of_broken_rule(item, code->value, console);
  }
  printer.append_answer(console.out(), *code,
                        printer.explains() ? decoder.other_reading(item, *code) : std::nullopt);
  return std::nullopt;
}

/// Answers the items, or lists the table if --list is given in their place.
void answer_or_list(std::span<const std::string> items, const ItemDecoder& decoder,
                    const CodePrinter& printer, const Arguments& arguments, Console& console,
                    const Answer& answer) {
  if (arguments.has(list_option) != items.empty()) {
    throw UsageError{"{} needs either codes or --list", arguments.command().name};
  }
  if (items.empty()) {
    for (const Code& code : decoder.table()) {
      printer.append_row(console.out(), *code.group, *code.constants.front());
      console.out() += '\n';
    }
  }
  answer_items(items, arguments, console, answer);
}

void decode_in_group(const Group& group, std::span<const std::string> items,
                     const Arguments& arguments, Console& console) {
  ItemDecoder decoder = ItemDecoder::for_group(group);
  const CodePrinter printer{arguments, chosen_offsets(group, arguments)};
  const FunctionOffsets offsets = offsets_in(group, arguments);
  const bool takes_offsets = arguments.has(offset_option);
  answer_or_list(
      items, decoder, printer, arguments, console, [&](std::string_view item) -> Expected<Refusal> {
        // An instruction holds an offset, with or without the option.
        auto offset =
            group.encoding == Encoding::function_table ? find_displacement(item) : std::nullopt;
        if (!offset && takes_offsets) {
          auto number = parse_number(item);
          if (!number) {
            return take_error(number);
          }
          offset = *number;
        }
        if (!offset) {
          return answer_code(item, decoder, printer, console);
        }
        const auto function = offsets.function_at(*offset);
        if (!function) {
          return formatted("no {} is at the offset {:#x}{}", group.name, *offset,
                           arguments.has(target_option) ? "" : "; for 32-bit code give --target");
        }
        printer.append_answer(console.out(), *function);
        return std::nullopt;
      });
}

/// The group of a full name, or of the first of several flags.
const Group* group_of_item(std::string_view item) {
  return find_group_of(trim(item.substr(0, item.find_first_of("|("))));
}

void decode_full_names(const Arguments& arguments, Console& console) {
  std::map<const Group*, ItemDecoder> decoders;
  answer_items(
      arguments.operands(), arguments, console, [&](std::string_view item) -> Expected<Refusal> {
        const Group* const group = group_of_item(item);
        if (group == nullptr) {
          return formatted("no group has the full name '{}'", item);
        }
        if (!accepts_offset_options(*group, arguments)) {
          return make_error({}, "{}", offset_usage);
        }
        auto& decoder = decoders.try_emplace(group, ItemDecoder::for_group(*group)).first->second;
        return answer_code(item, decoder, {arguments, chosen_offsets(*group, arguments)}, console);
      });
}

void list_groups(const Arguments& arguments, std::string& out) {
  for (const Group& group : all_groups()) {
    if (arguments.has(json_option)) {
      Json{out}.object().text("group", group.name).text("summary", group.summary).end_object();
    } else {
      append_format(out, "{}\t{}", group.name, group.summary);
    }
    out += '\n';
  }
}

void run_decode(const Arguments& arguments, Console& console) {
  if (arguments.operands().empty() && arguments.has(list_option)) {
    list_groups(arguments, console.out());
    return;
  }
  const auto words = arguments.required_operands("a group and a code");
  const bool lacks_group = find_group(trim(words[0])) == nullptr && !arguments.has(list_option);
  if (lacks_group && (words[0] == "-" || group_of_item(words[0]) != nullptr)) {
    decode_full_names(arguments, console);
  } else {
    decode_in_group(group_named(words[0]), words.subspan(1), arguments, console);
  }
}

void run_shortcut(const Arguments& arguments, Console& console) {
  decode_in_group(group_named(arguments.command().choices), arguments.operands(), arguments,
                  console);
}

void run_decode_error(const Arguments& arguments, Console& console) {
  ItemDecoder decoder = ItemDecoder::for_errors();
  const CodePrinter printer{arguments, std::nullopt};
  answer_or_list(
      arguments.operands(), decoder, printer, arguments, console,
      [&](std::string_view item) { return answer_code(item, decoder, printer, console); });
}

constexpr Command shortcut(Command command) {
  command.usage = "[OPTION]... NUMBER|NAME|LINE...|-\n--list";
  command.options = shortcut_options;
  command.completion = Completion::codes;
  return command;
}

}  // namespace

constexpr Command definition{
    .name = "decode",
    .summary = "name any JVMTI, JNI or JDWP constant or function, or give its number",
    .usage = "[OPTION]... GROUP NUMBER|NAME...|-\n[OPTION]... FULL-NAME...|-\n[GROUP] --list",
    .description = R"(
A number, in decimal or 0x hex, gives its name. A name, in any letter case and
with or without its prefix, gives its number. Flags are joined by |.
A full name needs no group. --list alone shows the groups.)",
    .options = decode_options,
    .examples = R"x(
$ jnisym decode phase 6
JVMTI_PHASE_START
$ jnisym decode class-status 3
JVMTI_CLASS_STATUS_VERIFIED|JVMTI_CLASS_STATUS_PREPARED
$ jnisym decode jni-version 1.8
0x10008
$ jnisym decode JVMTI_EVENT_BREAKPOINT
62
$ jnisym decode jni-function 'call *0x548(%rax)'
GetStringUTFChars)x",
    .run = run_decode,
    .completion = Completion::codes,
};

constexpr Command decode_error_definition = shortcut({
    .name = "decode-error",
    .summary = "name a JVMTI or JDWP error, or a JNI result",
    .description = R"(
Decodes the groups error, jni-result, agent-error and jdwp-error, alone or in a
line of a log. What several have means JVMTI's, unless the line is about JDWP.
201 to 204 are also transport errors, so by themselves they need 'decode'.)",
    .examples = R"(
$ jnisym decode-error 112 -2
JVMTI_ERROR_WRONG_PHASE
JNI_EDETACHED
$ jnisym decode-error wrong_phase
112
$ jnisym decode-error 'GetLineNumberTable failed, error: 99'
JVMTI_ERROR_MUST_POSSESS_CAPABILITY)",
    .run = run_decode_error,
    .choices = "error jni-result agent-error",
});

constexpr Command decode_event_definition = shortcut({
    .name = "decode-event",
    .summary = "name a JVMTI event",
    .description =
        "Gives the name of an event number, alone or in a line, or the number of a name.",
    .examples = R"(
$ jnisym decode-event 54
JVMTI_EVENT_CLASS_FILE_LOAD_HOOK
$ jnisym decode-event VMInit
50)",
    .run = run_shortcut,
    .choices = "event",
});

constexpr Command thread_state_definition = shortcut({
    .name = "thread-state",
    .summary = "name the flags of a JVMTI thread state",
    .description = R"(
Prints the flags, a tab, and the java.lang.Thread.State, or - where there is
none. A state that breaks the specification's rules draws a warning. It
reads its own output, the names of Thread.State, and whole lines.)",
    .examples = "$ jnisym thread-state 0x401\n"
                "JVMTI_THREAD_STATE_ALIVE|JVMTI_THREAD_STATE_BLOCKED_ON_MONITOR_ENTER\tBLOCKED\n"
                "$ jnisym thread-state 'alive|runnable'\n"
                "0x5",
    .run = run_shortcut,
    .choices = "thread-state",
});

}  // namespace jnisym::cli::decode_command
