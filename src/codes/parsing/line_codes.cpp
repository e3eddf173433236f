#include "codes/parsing/line_codes.hpp"

#include <bit>
#include <ranges>

#include "codes/parsing/error_keywords.hpp"
#include "codes/parsing/line_words.hpp"
#include "codes/parsing/number.hpp"
#include "jnisym/support/text.hpp"
#include "support/text/word_lists.hpp"

// The surest evidence in a line is used, and the rest is passed over:
//
//   1. names, and numbers after a label     "JVMTI_ERROR_WRONG_PHASE", "TRANSPORT_INIT(510)",
//                                           "error: 99", "rc=-2", "$1 = 112"
//   2. any other name or number of a code   "GetThreadState -> 15"
//
// So "12:00:01 [pool-3] thread 20 failed, error: 99" holds 99 alone.
//
// What a line is about decides among the groups that share a number: 112 is JVMTI's WRONG_PHASE,
// but in "JDWP Error: 112" it is JDWP's VM_DEAD.

namespace jnisym {
namespace {

using Words = std::span<const LineWord>;
using Groups = std::vector<const Group*>;

/// One kind of code, and how lines mark it.
struct CodeSearch {
  Groups named;             ///< Their names are recognised.
  Groups numbered;          ///< The first of these that has a number gives its meaning.
  std::string_view labels;  ///< The words that introduce such a number, with spaces between.
};

/// Null if the group has no constant with exactly this stem.
const Constant* find_stem(const Group& group, std::string_view stem) {
  const auto constants = group.constants();
  const auto found = std::ranges::find(constants, stem, &Constant::stem);
  return found == constants.end() ? nullptr : &*found;
}

/// The last word of "jvmtiError" or "error_code".
std::string_view last_part(std::string_view word) {
  std::size_t start = word.size();
  while (start > 0 && word[start - 1] != '_') {
    --start;
    if (start > 0 && is_upper(word[start]) && is_lower(word[start - 1])) {
      break;
    }
  }
  return word.substr(start);
}

/// Whether the number `words[index]` is introduced as a code.
bool is_labelled(Words words, std::size_t index, std::string_view labels) {
  constexpr std::size_t longest_gap = 6;
  const std::string_view gap = words[index].gap;
  if (index == 0 || gap.size() > longest_gap || gap.find_first_not_of(" \t:=(-#>'\"") != npos) {
    return false;
  }
  const LineWord& label = words[index - 1];
  if (label.gap.ends_with('$')) {
    return true;  // A debugger's "$1 = ".
  }
  const std::string_view before = index > 1 ? words[index - 2].text : "";
  const bool is_status_of_other = is_one_of_ignoring_case(before, "exit http") ||
                                  (index > 2 && words[index - 3].text == "exited");
  return label.text == "with"
             ? is_one_of_ignoring_case(before, "failed fails")
             : !is_status_of_other && is_one_of_ignoring_case(last_part(label.text), labels);
}

/// The code that `words[index]` is the name of: in full, or short but with its number after it.
std::optional<Code> read_name(Words words, std::size_t index, const Groups& groups) {
  const LineWord& word = words[index];
  const bool has_number = index + 1 < words.size() && trim(words[index + 1].gap) == "(";
  for (const Group* group : groups) {
    std::string_view stem = word.text;
    const bool is_full = consume(stem, group->prefix);
    const Constant* const constant = is_full || has_number ? find_stem(*group, stem) : nullptr;
    if (constant != nullptr && (is_full || words[index + 1].number == constant->value)) {
      return decode(*group, constant->value);
    }
  }
  return std::nullopt;
}

/// Whether the name is not a result, as in "error == JVMTI_ERROR_NONE" or a line of source code.
bool is_mere_mention(Words words, std::size_t index) {
  return words[index].gap.contains("==") || words[index].gap.contains("!=") ||
         (index > 0 &&
          is_one_of_ignoring_case(words[index - 1].text, "expected return case define"));
}

void add_code(LineCodes& found, const Code& code) {
  constexpr std::size_t most_codes = 8;
  const bool is_new = std::ranges::none_of(found.codes, [&](const Code& other) {
    return other.value == code.value && other.group == code.group;
  });
  if (is_new && found.codes.size() < most_codes) {
    found.codes.push_back(code);
  }
}

void add_number(LineCodes& found, std::int64_t number, const Groups& groups) {
  if (std::ranges::contains(found.codes, as_jint(number), &Code::value)) {
    return;
  }
  for (const Group* group : groups) {
    if (const auto code = decode(*group, number)) {
      add_code(found, *code);
      return;
    }
  }
  found.unknown_number = number;
}

LineCodes find_unmarked_codes(Words words, const CodeSearch& search) {
  LineCodes found;
  for (std::size_t index = 0; index < words.size(); ++index) {
    const LineWord& word = words[index];
    const bool counts_something =
        index > 0 &&
        is_one_of_ignoring_case(words[index - 1].text, "line pid tid thread port errno jdk java");
    if (word.number && !counts_something && !word.gap.ends_with('[')) {
      add_number(found, *word.number, search.numbered);
    }
    // A word such as INTERNAL or EXCEPTION could be anything; one with a '_' is a name.
    for (const Group* group : word.text.contains('_') ? search.numbered : Groups{}) {
      if (const Constant* constant = find_stem(*group, word.text)) {
        add_number(found, constant->value, {group});
        break;
      }
    }
  }
  return found;
}

/// The codes that are named in full, or whose numbers follow a label.
LineCodes find_marked_codes(Words words, const CodeSearch& search, Certainty certainty) {
  LineCodes found;
  std::vector<std::int64_t> numbers;
  bool follows_code = false;
  for (std::size_t index = 0; index < words.size(); ++index) {
    const LineWord& word = words[index];
    const auto code = word.number ? std::nullopt : read_name(words, index, search.named);
    const bool is_wanted = code && code->value != 0 && certainty == Certainty::holds_code;
    if (is_wanted || (code && !is_mere_mention(words, index))) {
      add_code(found, *code);
    }
    // "error 112 or 99" and "JVMTI_ERROR_INTERNAL(112)" each hold two.
    const bool continues = follows_code && word.gap.size() <= 2;
    const bool is_marked = word.number && (continues || is_labelled(words, index, search.labels));
    if (is_marked) {
      numbers.push_back(*word.number);
    }
    const bool opens = code && word.rest.starts_with('(');
    follows_code =
        is_marked || opens || (continues && is_one_of_ignoring_case(word.text, "and or then"));
  }
  for (const std::int64_t number : numbers) {
    add_number(found, number, search.numbered);
  }
  return found;
}

/// The same, or else any short name or number of a code, for a line that is known to hold one.
LineCodes find_any_codes(Words words, const CodeSearch& search) {
  const LineCodes marked = find_marked_codes(words, search, Certainty::holds_code);
  return !marked.codes.empty() || marked.unknown_number ? marked
                                                        : find_unmarked_codes(words, search);
}

Groups groups_named(std::string_view names) {
  return std::ranges::to<std::vector>(std::views::transform(
      split(names, ' '),
      [](std::string_view name) { return &*std::ranges::find(all_groups(), name, &Group::name); }));
}

/// Functions of JVMTI whose names many other interfaces use.
constexpr std::string_view common_names =
    "Allocate Deallocate GetTime GetTag SetTag GetPhase SuspendThread ResumeThread StopThread "
    "GetCurrentThread GetCapabilities GetVersionNumber GetErrorName GetSystemProperty "
    "SetSystemProperty IsInterface GetObjectSize GetFieldName GetFrameCount";

const Constant* find_jvmti_function(Words words, bool is_about_jvmti) {
  const Group& functions = *find_group("jvmti-function");
  for (const LineWord& word : words) {
    const Constant* function = is_upper(word.text[0]) ? find_stem(functions, word.text) : nullptr;
    if (function != nullptr &&
        (is_about_jvmti || !is_one_of_ignoring_case(word.text, common_names))) {
      return function;
    }
  }
  return nullptr;
}

bool mentions_jvmti(std::string_view lower_line) {
  return lower_line.contains("jvmti") || lower_line.contains("jvm ti");
}

/// The groups that a number in this line could be of, the likeliest first.
std::string_view numbered_errors(std::string_view lower_line, Words words, Certainty certainty) {
  // The option that starts the debug agent says nothing of the numbers in its line.
  const bool is_command_line = lower_line.contains("-agentlib:") || lower_line.contains("-xrun");
  if (lower_line.contains("transport error ")) {
    return "transport-error";
  }
  if (mentions_jvmti(lower_line)) {
    return "error jni-result agent-error";
  }
  if (lower_line.contains("jdwp") && !is_command_line) {
    return "jdwp-error agent-error jni-result";
  }
  if (certainty == Certainty::holds_code) {
    return "error jni-result agent-error jdwp-error";
  }
  if (find_jvmti_function(words, false) != nullptr) {
    return "error";
  }
  const bool is_about_jni = std::ranges::any_of(words, [](const LineWord& word) {
    return is_one_of_ignoring_case(word.text, "jni") || word.text.starts_with("JNI_") ||
           (is_upper(word.text[0]) &&
            is_one_of_ignoring_case(word.text, jni_functions_with_results));
  });
  return is_about_jni ? "jni-result" : "";
}

/// The flags that the line names, unless it has only a word that is also a Thread.State.
std::optional<Code> read_named_flags(Words words, const Group& flags) {
  std::int64_t bits = 0;
  bool may_be_thread_state = false;
  for (const LineWord& word : words) {
    std::string_view stem = word.text;
    consume(stem, flags.prefix);
    if (const Constant* flag = find_stem(flags, stem)) {
      bits |= flag->value;
      may_be_thread_state = is_one_of_ignoring_case(word.text, "RUNNABLE WAITING TERMINATED");
    }
  }
  const bool is_alone = std::has_single_bit(static_cast<std::uint64_t>(bits));
  return bits == 0 || (is_alone && may_be_thread_state) ? std::nullopt : decode(flags, bits);
}

/// A thread dump's "java.lang.Thread.State: WAITING (parking)".
std::optional<Code> read_thread_dump_state(Words words, const Group& flags) {
  const Group& states = *find_group("java-lang-thread-state");
  const auto flag = [&](std::string_view stem) { return find_stem(flags, stem)->value; };
  for (const LineWord& word : words) {
    std::string_view stem = word.text;
    consume(stem, states.prefix);
    const Constant* const state = find_stem(states, stem);
    if (state != nullptr && !state->is_alias) {
      const bool is_waiting = (state->value & flag("WAITING")) != 0;
      const auto reason = [&](std::string_view remark, std::string_view name) {
        return is_waiting && word.rest.starts_with(remark) ? flag(name) : 0;
      };
      return decode(flags, state->value | reason(" (parking)", "PARKED") |
                               reason(" (sleeping)", "SLEEPING") |
                               reason(" (on object monitor)", "IN_OBJECT_WAIT"));
    }
  }
  return std::nullopt;
}

}  // namespace

LineCodes find_errors(std::string_view line, Certainty certainty) {
  const std::vector<LineWord> words = words_of_line(line);
  const CodeSearch search{
      groups_named("error jni-result agent-error jdwp-error transport-error"),
      groups_named(numbered_errors(lower_case(line), words, certainty)),
      "error err errnum errcode errorcode jvmtierror code rc ret res retval result status value "
      "reply returned returns failed failure"};
  return certainty == Certainty::holds_code ? find_any_codes(words, search)
                                            : find_marked_codes(words, search, certainty);
}

LineCodes find_events(std::string_view line) {
  const std::string lower_line = lower_case(line);
  const bool is_jdwp = lower_line.contains("jdwp") && !mentions_jvmti(lower_line);
  return find_any_codes(words_of_line(line),
                        {groups_named("event jdwp-event"),
                         groups_named(is_jdwp ? "jdwp-event" : "event"), "event events type kind"});
}

LineCodes find_thread_states(std::string_view line) {
  const Group& flags = *find_group("thread-state");
  const std::vector<LineWord> words = words_of_line(line);
  const CodeSearch search{{}, {&flags}, "state status flags"};
  LineCodes found = find_marked_codes(words, search, Certainty::holds_code);
  if (!found.codes.empty()) {
    return found;
  }
  auto named = read_named_flags(words, flags);
  named = named ? named : read_thread_dump_state(words, flags);
  return named ? LineCodes{{*named}, {}} : find_any_codes(words, search);
}

const Constant* find_jvmti_function(std::string_view line) {
  return find_jvmti_function(words_of_line(line), true);
}

}  // namespace jnisym
