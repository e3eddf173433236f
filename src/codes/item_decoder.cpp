#include "codes/item_decoder.hpp"

#include "codes/thread_state.hpp"
#include "jnisym/support/text.hpp"

namespace jnisym {
namespace {

/// Whether the item has the form of a number, a name or flags. A name may be typed with spaces.
bool is_bare(std::string_view item) {
  static constexpr CharSet is_foreign{
      [](char c) { return !is_alnum(c) && !std::string_view{"_-+| "}.contains(c); }};
  const auto is_number_and_more = [](std::string_view term) {
    return trim(term).contains(' ') && std::string_view{"+-0123456789"}.contains(trim(term)[0]);
  };
  return find_first(item, is_foreign) == item.size() &&
         (!item.contains(' ') || std::ranges::none_of(split(item, '|'), is_number_and_more));
}

/// Whether the item is worth searching as a line. Flags that are unknown are not.
bool may_be_line(std::string_view item) {
  return !is_bare(item) || (item.contains(' ') && !item.contains('|'));
}

/// Reads "AGENT_ERROR_TRANSPORT_INIT(197)", as the debug agent logs it, if the two parts agree.
CodeResult read_name_and_number(CodeReader& reader, std::string_view item) {
  const std::string_view name = take_until(item, '(');
  if (name.empty() || !item.ends_with(')') || is_digit(name[0]) || !is_bare(name)) {
    return std::nullopt;
  }
  auto code = CodeParser::parse(reader, name);
  return code && *code && item != formatted("{})", (*code)->value) ? std::nullopt : code;
}

/// Reads what thread-state prints: flags, and then their Thread.State or "-".
CodeResult read_flags_and_state(CodeReader& reader, std::string_view item) {
  const std::size_t space = item.find_last_of(" \t");
  const std::string_view flags = trim(item.substr(0, space));
  const bool is_printed = flags == "0" || flags.starts_with(reader.group().prefix) ||
                          (flags.starts_with("0x") && item.ends_with("\t-"));
  if (space == npos || !is_printed || !is_bare(flags) || flags.ends_with('|')) {
    return std::nullopt;
  }
  auto code = CodeParser::parse(reader, flags);
  if (!code || !*code) {
    return code;
  }
  (*code)->given_by_name = true;
  return item.substr(space + 1) == java_thread_state((*code)->value).value_or("-") ? code
                                                                                   : std::nullopt;
}

}  // namespace

ItemDecoder ItemDecoder::for_errors() {
  ItemDecoder decoder;
  for (const std::string_view name : split("error jni-result agent-error", ' ')) {
    decoder.readers_.emplace_back(*find_group(name));
  }
  decoder.rival_.emplace(*find_group("jdwp-error"));
  decoder.find_in_line_ = [](std::string_view line) {
    return find_errors(line, Certainty::holds_code);
  };
  return decoder;
}

ItemDecoder ItemDecoder::for_group(const Group& group) {
  ItemDecoder decoder;
  decoder.readers_.emplace_back(group);
  if (group.name == "error") {
    decoder.rival_.emplace(*find_group("jdwp-error"));
  } else if (group.name == "event") {
    decoder.rival_.emplace(*find_group("jdwp-event"));
    decoder.find_in_line_ = find_events;
  } else if (group.name == "thread-state") {
    decoder.rival_.emplace(*find_group("java-lang-thread-state"));
    decoder.find_in_line_ = find_thread_states;
  }
  return decoder;
}

CodeResult ItemDecoder::read(std::string_view item) {
  const bool takes_lines = find_in_line_ != nullptr;
  if (item.ends_with(')') || !takes_lines || is_bare(item)) {
    for (CodeReader& reader : readers_) {
      auto code = item.ends_with(')') ? read_name_and_number(reader, item)
                                      : CodeParser::parse(reader, item);
      if (!code) {
        return code;
      }
      if (*code) {
        return reject_shared_number(item, std::move(**code));
      }
    }
  }
  if (!takes_lines) {
    return std::nullopt;
  }
  CodeReader& first = readers_.front();
  auto code = first.group().encoding == Encoding::bit_set ? read_flags_and_state(first, item)
                                                          : std::nullopt;
  if (!code || *code) {
    return code;
  }
  auto adopted = adopt_from_rival(item);
  return adopted || !may_be_line(item) ? std::move(adopted) : read_in_line(item);
}

// The first reader has already rejected any bare item for which `read` would throw.
std::optional<Code> ItemDecoder::read_as_rival(std::string_view item) {
  return rival_ && is_bare(item) && !item.contains('|') ? rival_->read(item) : std::nullopt;
}

std::optional<Code> ItemDecoder::adopt_from_rival(std::string_view item) {
  const Group& group = readers_.front().group();
  auto code = read_as_rival(item);
  if (code && group.encoding == Encoding::bit_set) {
    // A Thread.State stands for its flags.
    code = code->constants.front()->is_alias ? std::nullopt : decode(group, code->value);
    return code ? std::optional{Code{&group, code->value, code->constants, 0, true}} : code;
  }
  // JDWP's events have small numbers, which could be anything.
  return code && (code->given_by_name || group.name != "event") ? code : std::nullopt;
}

CodeResult ItemDecoder::read_in_line(std::string_view line) const {
  std::vector<Code> codes = find_in_line_(line).codes;
  if (codes.empty()) {
    return std::nullopt;
  }
  if (codes.size() > 1) {
    std::vector<std::string> readings;
    for (const Code& code : codes) {
      append_value(readings.emplace_back(names_of(code) + " ("), *code.group, code.value);
      readings.back() += ')';
    }
    return make_error({}, "this line holds more than one code: {}; give one of them by itself",
                      joined(readings, " and "));
  }
  return line.contains(codes[0].group->prefix) ? std::move(codes[0])
                                               : reject_shared_number(line, std::move(codes[0]));
}

// Both kinds of error appear in the same logs.
CodeResult ItemDecoder::reject_shared_number(std::string_view item, Code&& code) const {
  const bool may_be_shared =
      readers_.size() > 1 && !code.given_by_name && code.group->name == "agent-error";
  if (const auto other =
          may_be_shared ? decode(*find_group("transport-error"), code.value) : std::nullopt) {
    return make_error(
        in_text(item, 0),
        "{0} is {1} or {2}; choose with 'decode agent-error {0}' or 'decode transport-error {0}'",
        code.value, names_of(code), names_of(*other));
  }
  return std::move(code);
}

std::optional<Code> ItemDecoder::other_reading(std::string_view item, const Code& code) {
  if (!rival_ || code.group == &rival_->group()) {
    return std::nullopt;
  }
  if (code.given_by_name) {
    const auto other = read_as_rival(item);
    return other && other->value != code.value ? other : std::nullopt;
  }
  const auto other = code.group->encoding == Encoding::bit_set
                         ? std::nullopt
                         : decode(rival_->group(), code.value);
  return other && other->constants.front()->stem != code.constants.front()->stem ? other
                                                                                 : std::nullopt;
}

std::string ItemDecoder::describe_unknown(std::string_view item) {
  const std::string_view kind = readers_.front().group().name;
  if (find_in_line_ != nullptr && !is_bare(item)) {
    const auto number = find_in_line_(item).unknown_number;
    return number ? formatted("unknown {} {} in this line", kind, *number)
                  : formatted("unknown {} '{}'; jnisym explain knows more messages", kind, item);
  }
  std::string message = concatenated({"unknown ", kind, " '", item, "'"});
  for (CodeReader& reader : readers_) {
    if (const auto meant = reader.suggest(item)) {
      return formatted("{}; did you mean {}?", message, *meant);
    }
  }
  if (const auto other = read_as_rival(item)) {
    append_format(message, "; in the group {} it is {}", other->group->name, names_of(*other));
  }
  return message;
}

std::vector<Code> ItemDecoder::table() const {
  std::vector<Code> codes;
  for (const CodeReader& reader : readers_) {
    for (const Constant& constant : reader.group().constants()) {
      codes.push_back({&reader.group(), constant.value, {&constant}});
    }
  }
  return codes;
}

}  // namespace jnisym
