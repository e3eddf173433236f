#include "explain/log_reader.hpp"

#include <utility>

#include "codes/parsing/line_codes.hpp"
#include "explain/advice.hpp"
#include "explain/matching/plain_line.hpp"
#include "support/text/unicode.hpp"

// Most problems are one line, but the lines after it can say where it happened:
//
//   java.lang.NoSuchFieldError: width           a new problem
//     at com.ex.Lib.fill(Native Method)         so native code caused it, in com.ex.Lib.fill
//
// A crash report has many JNI frames, of which only the first was running:
//
//   # C  [libc.so.6+0x1234]  strlen+0x19        a new problem
//   C  [libex.so+0x1162]  Java_a_B_f+0x17       it is in a.B.f
//   C  [libex.so+0x1200]  Java_a_B_outer+0x20   passed over

namespace jnisym {
namespace {

/// ART puts two lines between an error and the native method that made it.
constexpr std::uint64_t farthest_frame = 3;
constexpr std::size_t most_natives = 3;
/// The index of a problem that a later line showed to be a false alarm.
constexpr std::size_t withdrawn = npos;

/// Keeps both ends of a long line, since the news is at one or the other.
std::string shortened(std::string_view line) {
  constexpr std::size_t kept_at_each_end = 150;
  if (line.size() <= 2 * kept_at_each_end + 20) {
    return std::string{line};
  }
  return concatenated({line.substr(0, start_of_character(line, kept_at_each_end)), " ... ",
                       line.substr(start_of_character(line, line.size() - kept_at_each_end))});
}

bool is_stack_frame(std::string_view line) {
  const std::size_t at = line.rfind("at ", line.rfind('('));
  return at != npos && (at == 0 || is_space(line[at - 1])) && line.substr(at).contains('(') &&
         !line.substr(at + 3, line.rfind('(') - at - 3).contains(' ');
}

}  // namespace

void LogReader::read(std::string_view line, std::uint64_t number) {
  line_number_ = number;
  // A colour code can stand in the middle of a keyword.
  if (!recognizer_.scan(line) && !awaits_top_frame_ && !line.contains('\x1b')) {
    return;
  }
  const std::string plain = plain_line(line);
  if (plain == line) {
    read_plain(line);
    return;
  }
  for (std::string_view rest = plain; !rest.empty();) {
    const std::string_view part = trim(take_until(rest, '\n'));
    if (recognizer_.scan(part) || (awaits_top_frame_ && !part.empty())) {
      read_plain(part);
    }
  }
}

void LogReader::read_plain(std::string_view line) {
  if (std::exchange(awaits_top_frame_, false) && latest_ && is_stack_frame(line)) {
    note_top_frame(problems_[*latest_], line);
  }
  auto match = recognizer_.match(line);
  if (match) {
    match->facts.fill_from_method();
  }
  if (match && match->topic->role != LineRole::last_resort) {
    read_match(*match, line);
  } else if (!read_codes(line) && match) {
    add(*match, line);
  }
  // ART goes on to print the stack of every thread.
  if (match && line.contains("JNI DETECTED ERROR")) {
    crash_ = Crash::awaits_jni_frame;
  }
}

void LogReader::read_match(const Match& match, std::string_view line) {
  switch (match.topic->role) {
    case LineRole::problem:
    case LineRole::last_resort:
      add(match, line);
      break;
    case LineRole::java_or_native:
      add(match, line);
      awaits_top_frame_ = latest_ && problems_[*latest_].count == 1;
      break;
    case LineRole::provisional:
      if (match.topic->message[0] != '\0') {
        add(match, line);
      }
      last_is_provisional_ = latest_ && *latest_ + 1 == problems_.size();
      break;
    case LineRole::app_frame:
      if (crash_ == Crash::awaits_jni_frame && !latest_ && match.facts.library.ends_with(".so")) {
        add(match, line);
      }
      break;
    case LineRole::harmless:
      break;
    case LineRole::native_frame:
      if (line_number_ - latest_line_ <= farthest_frame) {
        add_native_to_latest(match.facts);
      }
      break;
    case LineRole::crash_start:
      crash_ = Crash::awaits_jni_frame;
      latest_.reset();
      break;
    case LineRole::crash_site:
      add(match, line);
      crash_ = match.facts.method ? Crash::explained : Crash::awaits_jni_frame;
      break;
    case LineRole::jni_frame:
      read_jni_frame(match, line);
      break;
  }
}

void LogReader::read_jni_frame(const Match& match, std::string_view line) {
  if (crash_ == Crash::explained) {
    return;
  }
  if (crash_ == Crash::awaits_jni_frame && latest_) {
    add_native_to_latest(match.facts);
  } else if (crash_ == Crash::none || !match.facts.symbol.empty()) {
    // In a report with no native code at the top, a Java frame is nobody's fault.
    add(match, line);
    latest_.reset();  // The frames below it are its callers.
  }
  crash_ = crash_ == Crash::none ? Crash::none : Crash::explained;
}

bool LogReader::read_codes(std::string_view line) {
  const std::string_view text = recognizer_.text_for_codes(line);
  if (text.empty()) {
    return false;
  }
  bool has_error = false;
  for (const Code& code : find_errors(text, Certainty::any_line).codes) {
    if (code.value != 0) {
      has_error = true;
      if (Problem problem = problem_for(code, text); !count_again(problem.message)) {
        add_new(std::move(problem), line);
      }
    }
  }
  return has_error;
}

void LogReader::add(const Match& match, std::string_view line) {
  if (!count_again(message_for(match))) {
    add_new(problem_for(match), line);
  }
}

bool LogReader::count_again(const std::string& message) {
  const auto found = indexes_by_message_.find(message);
  if (found == indexes_by_message_.end()) {
    return false;
  }
  if (found->second == withdrawn) {
    latest_.reset();
    return true;
  }
  latest_ = found->second;
  latest_line_ = line_number_;
  ++problems_[found->second].count;
  return true;
}

void LogReader::add_new(Problem problem, std::string_view line) {
  if (problems_.size() == most_problems) {
    ++lines_left_out_;
    latest_.reset();
    return;
  }
  withdraw_provisional_for(problem);
  problem.line = line_number_;
  problem.text = shortened(line);
  latest_ = problems_.size();
  latest_line_ = line_number_;
  indexes_by_message_.emplace(problem.message, problems_.size());
  problems_.push_back(std::move(problem));
}

void LogReader::withdraw_provisional_for(const Problem& next) {
  const bool gives_reason = next.kind == ProblemKind{RuleId::not_a_library} ||
                            next.kind == ProblemKind{RuleId::wrong_machine} ||
                            next.kind == ProblemKind{RuleId::loader_refuses};
  if (std::exchange(last_is_provisional_, false) && gives_reason &&
      problems_.back().facts.library == next.facts.library) {
    indexes_by_message_[problems_.back().message] = withdrawn;
    problems_.pop_back();
  }
}

void LogReader::add_native_to_latest(const Facts& frame) {
  if (!latest_) {
    return;
  }
  Problem& problem = problems_[*latest_];
  latest_.reset();
  crash_ = crash_ == Crash::none ? Crash::none : Crash::explained;
  const bool is_crash = problem.kind == ProblemKind{RunTimeKind::crash};
  const bool is_in_native_code = is_crash || problem.kind == ProblemKind{RuleId::class_not_found} ||
                                 problem.kind == ProblemKind{RuleId::member_not_found};
  const std::string native = replaced(frame.class_name, '/', '.') + '.' + frame.name;
  if (is_in_native_code && problem.natives.size() < most_natives &&
      !std::ranges::contains(problem.natives, native)) {
    problem.natives.push_back(native);
  }
  if (is_crash && problem.facts.class_name.empty() && problem.facts.name.empty()) {
    problem.facts.class_name = frame.class_name;
    problem.facts.name = frame.name;
  }
}

}  // namespace jnisym
