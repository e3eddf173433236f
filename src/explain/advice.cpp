#include "explain/advice.hpp"

#include "check/fixes/fixes.hpp"
#include "classes/prototype.hpp"
#include "java/platform.hpp"
#include "jnisym/java/java_spelling.hpp"
#include "jnisym/support/error.hpp"

namespace jnisym {
namespace {

/// "int a.B.f(long)" for a method whose types are known, and otherwise as much as is known.
std::string describe_member(const Facts& facts) {
  if (facts.method && facts.method->descriptor) {
    return java_method(facts.method->owner, facts.method->name, *facts.method->descriptor);
  }
  const bool is_field = !facts.descriptor.empty() && !facts.descriptor.starts_with('(');
  return concatenated({replaced(facts.class_name, '/', '.'), facts.class_name.empty() ? "" : ".",
                       facts.name, is_field ? ":" : "", facts.descriptor});
}

/// Addresses and counts differ from one time to the next, and would make one problem many.
std::string without_addresses(std::string_view detail) {
  constexpr std::size_t longest_detail = 200;
  detail = detail.substr(0, longest_detail);
  std::string out;
  for (std::size_t at = detail.find("0x"); at != npos; at = detail.find("0x")) {
    out.append(detail.substr(0, at)).append("ADDRESS");
    detail.remove_prefix(
        std::min(detail.find_first_not_of("0123456789abcdefABCDEF", at + 2), detail.size()));
  }
  return out.append(detail);
}

/// "0x10008 (JNI_VERSION_1_8)"
std::string describe_jni_version(std::string_view number) {
  const bool is_hex = consume(number, "0x") || consume(number, "0X");
  const auto value = parse_digits(number, is_hex ? 16 : 10);
  if (!value) {
    return std::string{number};
  }
  const auto code = decode(*find_group("jni-version"), static_cast<std::int64_t>(*value));
  return formatted("{:#x} ({})", *value, code ? names_of(*code) : "no JNI version");
}

std::string value_of(std::string_view field, const Facts& facts) {
  if (field == "library" || field == "needed") {
    return field == "library" ? std::string{or_else(facts.library, "the library")} : facts.needed;
  }
  if (field == "member" || field == "class") {
    return field == "member" ? describe_member(facts) : replaced(facts.class_name, '/', '.');
  }
  if (field == "number" || field == "jni_version") {
    return field == "number" ? facts.number : describe_jni_version(facts.number);
  }
  if (field == "symbol" || field == "version") {
    return field == "symbol" ? facts.symbol : facts.version;
  }
  assert_that(field == "detail", "a field in a topic's text is known");
  return without_addresses(facts.detail);
}

std::string filled_in(std::string_view text, const Facts& facts) {
  std::string out;
  while (text.contains('{')) {
    out += take_until(text, '{');
    out += value_of(take_until(text, '}'), facts);
  }
  return out.append(text);
}

std::string fix_for_missing_function(const Facts& facts) {
  if (!facts.method || !facts.method->descriptor) {
    return "load the library with System.loadLibrary before the call; jnisym check names the "
           "function that it lacks";
  }
  const MethodRef& method = *facts.method;
  const JavaClass owner{method.owner, {{method.name, *method.descriptor, Receiver::instance}}};
  const Native native = natives_of(owner).front();
  if (!native.symbol()) {
    return explain_no_symbol(native);
  }
  return formatted(
      "call System.loadLibrary first, and have the library export this function (extern \"C\" in "
      "C++; jclass for jobject if the method is static):\n{};\nif the method is overloaded, name "
      "it {}",
      c_prototype(native, is_platform_throwable), native.names.text(NameForm::long_name));
}

/// A loader says the same whether the library is absent or out of its reach.
std::string fix_for_needed_library(std::string_view needed) {
  const std::string if_absent = suggest_absent_library_fix(needed);
  const std::string if_present = suggest_unreachable_library_fix(needed);
  return if_absent == if_present
             ? if_absent
             : formatted("{}\nif it is there already, {}", if_absent, if_present);
}

/// Empty unless loadLibrary was given a prefix or an extension, which it adds itself.
std::string fix_for_library_name(std::string_view given) {
  std::string_view name = given.substr(0, given.find(".so."));
  std::string_view extension = ".so";
  for (const std::string_view known : {".so", ".dll", ".dylib", ".jnilib"}) {
    if (lower_case(name).ends_with(known)) {
      name.remove_suffix(known.size());
      extension = known;
      break;
    }
  }
  const std::string_view prefix = extension == ".dll" ? "" : "lib";
  consume(name, prefix);
  return name == given || name.empty()
             ? ""
             : formatted("call System.loadLibrary(\"{1}\") to load {0}{1}{2}; if that fails too,",
                         prefix, name, extension);
}

std::string fix_for_jdk_lookup(const Facts& facts) {
  if (facts.name.empty()) {
    return "correct the name, with $ before a nested class; or run on a Java that has the class";
  }
  return formatted(
      "look it up as javap -p -s '{}' shows it, static or not; or run on a Java that has it",
      replaced(facts.class_name, '/', '.'));
}

std::string cause_of_jdk_lookup(const Facts& facts) {
  return facts.name.empty()
             ? "the name is in a package of the JDK, so it is misspelled or has dots for slashes, "
               "or this version of Java or Android lacks the class"
             : "the class is the JDK's, so the member's name, descriptor or staticness is wrong, "
               "or this version of Java or Android lacks it";
}

bool has_fix(const Topic& topic, SharedFix fix) {
  return topic.shared_fix == std::variant<SharedFix, LoadError>{fix};
}

/// Whether the topic's usual advice is about shrinkers, and the class is out of their reach.
bool is_jdk_lookup(const Topic& topic, const Facts& facts) {
  return (topic.blames_shrinker || has_fix(topic, SharedFix::absent_or_dotted_class)) &&
         is_jdk_class(facts.class_name);
}

std::string fix_for_version(std::string_view version) {
  if (version.starts_with("GLIBC_")) {
    return suggest_too_new_fix("glibc", "");
  }
  if (version.starts_with("GLIBCXX_") || version.starts_with("CXXABI_") ||
      version.starts_with("GCC_")) {
    return suggest_too_new_fix("glibcxx", "");
  }
  return version.empty() || is_digit(version[0]) ? suggest_too_new_fix("macos", "")
                                                 : suggest_outdated_library_fix("");
}

/// Empty if the descriptor is sound, or is not known.
std::string fix_for_faulty_descriptor(std::string_view descriptor) {
  try {
    if (descriptor.starts_with('(')) {
      const bool is_whole = MethodDescriptor::parse(std::string{descriptor}).result().has_value();
      return is_whole
                 ? ""
                 : formatted("correct the descriptor {}, which lacks its return type", descriptor);
    }
    raise(descriptor.empty() ? std::nullopt : Type::find_fault(descriptor), descriptor);
    return "";
  } catch (const InputError& error) {
    return formatted(
        "correct the descriptor {}, which is malformed ({}); jnisym members prints the right one",
        descriptor, error.what());
  }
}

std::string shared_fix(SharedFix fix, const Facts& facts) {
  const std::string class_name = replaced(facts.class_name, '.', '/');
  switch (fix) {
    case SharedFix::none:
      break;
    case SharedFix::native_function:
      return fix_for_missing_function(facts);
    case SharedFix::bare_library_name:
      return fix_for_library_name(facts.library);
    case SharedFix::absent_library:
      return suggest_absent_library_fix(facts.needed);
    case SharedFix::absent_or_unreachable_library:
      return fix_for_needed_library(facts.needed);
    case SharedFix::undefined_symbol:
      return suggest_undefined_symbol_fix(guess_provider(facts.symbol));
    case SharedFix::outdated_library:
      return suggest_outdated_library_fix(facts.needed);
    case SharedFix::wrong_c_library:
      return std::string{wrong_c_library_fix};
    case SharedFix::too_new:
      return fix_for_version(facts.version);
    case SharedFix::absent_class:
      return suggest_absent_class_fix(class_name);
    case SharedFix::absent_or_dotted_class:
      // HotSpot repeats the name as FindClass was given it.
      return facts.class_name.contains('.') ? suggest_dotted_class_fix(facts.class_name)
                                            : suggest_absent_class_fix(class_name);
    case SharedFix::absent_member:
      return suggest_absent_member_fix(class_name, facts.name, facts.descriptor);
  }
  return "";
}

std::string fix_for(const Topic& topic, const Facts& facts) {
  if (std::string fix = fix_for_faulty_descriptor(facts.descriptor); !fix.empty()) {
    return fix;
  }
  const bool has_dotted_name =
      has_fix(topic, SharedFix::absent_or_dotted_class) && facts.class_name.contains('.');
  if (is_jdk_lookup(topic, facts) && !has_dotted_name) {
    return fix_for_jdk_lookup(facts);
  }
  const auto* const load_error = std::get_if<LoadError>(&topic.shared_fix);
  const std::string shared = load_error != nullptr
                                 ? suggest_load_error_fix(*load_error)
                                 : shared_fix(std::get<SharedFix>(topic.shared_fix), facts);
  const std::string own = filled_in(topic.fix, facts);
  return concatenated({shared, shared.empty() || own.empty() ? "" : "\n", own});
}

}  // namespace

bool is_jdk_class(std::string_view name) {
  return is_platform_class(replaced(name, '.', '/'));
}

std::string message_for(const Match& match) {
  return filled_in(match.topic->message, match.facts);
}

Problem problem_for(const Match& match) {
  const Topic& topic = *match.topic;
  Problem problem{topic.kind, match.facts};
  problem.message = message_for(match);
  problem.cause = is_jdk_lookup(topic, match.facts) ? cause_of_jdk_lookup(match.facts)
                                                    : filled_in(topic.cause, match.facts);
  problem.fix = fix_for(topic, match.facts);
  problem.facts.class_name = replaced(match.facts.class_name, '.', '/');
  if (topic.kind == ProblemKind{RuleId::missing} && match.facts.method) {
    problem.facts.symbol = JniNames{*match.facts.method}.text(NameForm::short_name);
  }
  if (const Group* group = topic.code[0] == '\0' ? nullptr : find_group_of(topic.code)) {
    problem.code = CodeReader{*group}.read(topic.code);
  }
  return problem;
}

void note_top_frame(Problem& problem, std::string_view frame) {
  const bool is_native = lower_case(frame).contains("(native method");
  if (frame.contains("com.oracle.svm.")) {
    problem.cause =
        "native code looked it up, and it is not registered for JNI in this native image";
    problem.fix =
        "build the image with the metadata that jnisym keep-rules --format graalvm writes";
  } else if (is_jdk_class(problem.facts.class_name)) {
    if (!is_native) {
      problem.cause =
          "the stack trace starts in Java code, so this probably does not come from native code; "
          "the caller was compiled for another version of Java or Android";
      problem.fix = "run it on that version, or compile it with --release set to the one that runs";
    }
  } else if (is_native) {
    problem.cause =
        "the stack trace shows that native code looked it up; a shrinker removed or renamed it, "
        "the classes and the library are of different versions, or the code asks for it wrongly";
  } else {
    problem.cause =
        "the stack trace starts in Java code, so this probably does not come from native code; the "
        "class path has another version of a jar than the caller was compiled with, or lacks one";
    problem.fix =
        "run with the jars that the caller was compiled with; -verbose:class shows where "
        "each class comes from";
  }
}

}  // namespace jnisym
