#include "cli/render/code_printer.hpp"

#include "codes/parsing/number.hpp"
#include "codes/thread_state.hpp"
#include "jnisym/support/text.hpp"

namespace jnisym::cli {
namespace {

std::string first_jdk(const Constant& constant) {
  if (constant.since == 0) {
    return "JDK 8 or earlier";
  }
  for (const unsigned lts : {11U, 17U, 21U, 25U}) {
    if (constant.since < lts) {
      return formatted("JDK {} (first long-term release: {})", constant.since, lts);
    }
    if (constant.since == lts) {
      break;
    }
  }
  return formatted("JDK {}", constant.since);
}

void append_requirements(std::string& out, const Requirements& requirements) {
  if (requirements.phases != 0) {
    const std::string capabilities = joined(capability_names(requirements), ", ");
    append_format(out, "\n    Capabilities: {}\n    Phases: {}",
                  capabilities.empty() ? "none" : capabilities,
                  joined(phase_names(requirements), ", "));
  }
}

std::string describe_other_reading(const Code& other) {
  const bool is_jdwp = other.group->name.starts_with("jdwp");
  std::string value;
  append_value(value, *other.group, other.value);
  return formatted("{} reads it otherwise: {} is {}.", is_jdwp ? "JDWP" : "Thread.State",
                   names_of(other), value);
}

template <typename Texts>
void write_array(Json& json, std::string_view key, const Texts& texts) {
  json.array(key);
  for (const std::string_view text : texts) {
    json.text({}, text);
  }
  json.end_array();
}

void write_explanation(Json& json, const Group& group, const Constant& constant) {
  json.object().text("name", full_name(group, constant)).text("meaning", constant.meaning);
  json.text("cause", unless_empty(constant.cause));
  if (group.encoding == Encoding::function_table) {
    json.text("prototype", constant.meaning);
  }
  if (constant.requirements.phases != 0) {
    write_array(json, "capabilities", capability_names(constant.requirements));
    write_array(json, "phases", phase_names(constant.requirements));
  }
  json.text("since", first_jdk(constant)).end_object();
}

void append_explanation(std::string& out, const Code& code) {
  for (const Constant* constant : code.constants) {
    out += "\n  ";
    if (code.group->encoding != Encoding::function_table) {
      append_name(out, *code.group, *constant);
      out += ": ";
    }
    out += constant->meaning;
    append_requirements(out, constant->requirements);
    if (!constant->cause.empty()) {
      append_format(out, "\n    Usual cause: {}", constant->cause);
    }
    append_format(out, "\n    Since: {}", first_jdk(*constant));
  }
  if (code.unnamed_bits != 0) {
    append_format(out, "\n  {:#x}: These bits have no name in JDK 25.",
                  static_cast<std::uint64_t>(code.unnamed_bits));
  } else if (code.constants.empty()) {
    out += code.group->encoding == Encoding::bit_set
               ? "\n  No flag is set."
               : "\n  A version that has no constant of its own.";
  }
}

}  // namespace

void CodePrinter::append_answer(std::string& out, const Code& code,
                                const std::optional<Code>& other) const {
  if (json_) {
    append_json(out, code, other);
    return;
  }
  if (code.given_by_name) {
    append_number(out, code);
  } else {
    append_names(out, code);
    if (is_thread_state(*code.group)) {
      out += '\t';
      out += java_thread_state(code.value).value_or("-");
    }
  }
  if (explains_) {
    append_explanation(out, code);
    out += other ? "\n  " + describe_other_reading(*other) : "";
  }
}

void CodePrinter::append_row(std::string& out, const Group& group, const Constant& constant) const {
  const Code code{&group, constant.value, {&constant}};
  if (json_) {
    append_json(out, code, {});
    return;
  }
  append_number(out, code);
  append_name(out += '\t', group, constant);
  if (explains_) {
    append_explanation(out, code);
  }
}

void CodePrinter::append_number(std::string& out, const Code& code) const {
  if (offsets_) {
    append_hex(out, offsets_->offset_of(code.value));
  } else {
    append_value(out, *code.group, code.value);
  }
}

void CodePrinter::append_json(std::string& out, const Code& code,
                              const std::optional<Code>& other) const {
  const Group& group = *code.group;
  Json json{out};
  json.object().text("group", group.name).number("value", code.value).array("names");
  for (const Constant* constant : code.constants) {
    json.text({}, full_name(group, *constant));
  }
  json.end_array();
  if (code.unnamed_bits != 0) {
    json.number("unnamed_bits", code.unnamed_bits);
  }
  if (offsets_) {
    json.number("offset", offsets_->offset_of(code.value));
  }
  if (const auto version = version_of(code)) {
    json.text("version", version);
  }
  if (is_thread_state(group)) {
    json.text("state", java_thread_state(code.value));
  }
  if (explains_) {
    json.array("explanations");
    for (const Constant* constant : code.constants) {
      write_explanation(json, group, *constant);
    }
    json.end_array();
    if (other) {
      json.text("note", describe_other_reading(*other));
    }
  }
  json.end_object();
}

}  // namespace jnisym::cli
