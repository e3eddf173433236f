#include "explain/matching/fields.hpp"

#include "java/parser.hpp"
#include "jnisym/symbol/demangle.hpp"
#include "jnisym/symbol/mangle.hpp"
#include "support/text/unicode.hpp"
#include "support/text/word_lists.hpp"

namespace jnisym {
namespace {

/// The word of `text` that is next to the pattern's literal, without the punctuation around it.
std::string_view nearest_word(std::string_view text, OpenEnd open_end) {
  if (open_end == OpenEnd::left) {
    return text.substr(text.find_last_of(" \t\"'`([<=") + 1);
  }
  if (open_end == OpenEnd::right) {
    text = text.substr(std::min(text.find_first_not_of(" \"'"), text.size()));
    text = text.substr(0, text.find_first_of(" \t\"'"));
    return text.substr(0, text.find_last_not_of(".,:)]>") + 1);
  }
  return trim(text);
}

bool looks_like_library(std::string_view path) {
  const std::string lower = lower_case(path);
  return any_word("/ \\ .so .dll .dylib .jnilib",
                  [&](std::string_view part) { return lower.contains(part); });
}

/// The path that `text` starts with. It may hold spaces if it is absolute and has an extension.
std::string_view leading_path(std::string_view text) {
  const std::string_view word = nearest_word(text, OpenEnd::right);
  const std::string_view rest = text.substr(text.find(word));
  const std::string lower = lower_case(rest.substr(0, rest.find_first_of(",:\"'", 2)));
  std::size_t extension = npos;
  for (const std::string_view one : split(".so .dylib .jnilib .dll .jar", ' ')) {
    extension = std::min(extension, lower.rfind(one));
  }
  const bool is_absolute = word.starts_with('/') || word.contains(":\\");
  const bool goes_on = is_absolute && extension != npos && extension > word.size() &&
                       !after_last(word, '/').contains('.');
  return goes_on ? rest.substr(0, std::min(lower.find(' ', extension), lower.size())) : word;
}

std::string_view file_name_of(std::string_view path) {
  return path.substr(path.find_last_of("/\\!") + 1);
}

/// Reads a method with no descriptor from its class, with dots or slashes, and its name.
bool read_names(std::string_view owner, std::string_view name, Facts& facts) {
  if (well_formed_length(owner) < owner.size() || well_formed_length(name) < name.size()) {
    return false;
  }
  auto class_name = JavaParser::parse_class_name(replaced(owner, '.', '/'));
  auto method_name = JavaParser::parse_method_name(name);
  if (class_name && method_name) {
    facts.method = {std::move(*class_name), std::move(*method_name), std::nullopt};
  }
  return class_name && method_name;
}

bool read_frame(std::string_view frame, Facts& facts) {
  frame = after_last(frame, '/');  // A class loader and a module may come first.
  const std::size_t dot = frame.rfind('.');
  return dot != npos && read_names(frame.substr(0, dot), frame.substr(dot + 1), facts);
}

bool read_function(std::string_view after_prefix, Facts& facts) {
  facts.symbol = concatenated({jni_prefix, after_prefix});
  Demangler demangler;
  const auto method = demangler.demangle(facts.symbol);
  return method && read_names(method->owner, method->name, facts);
}

/// Reads the method that `text` starts with, and passes over quotes and any remarks after it.
bool read_method(std::string_view text, Facts& facts) {
  consume(text, "native ");
  const bool is_quoted = consume(text, "'") || consume(text, "\"");
  const std::size_t open = text.find('(');
  if (open == npos || open == 0 || text[open - 1] == ' ' || text.substr(0, open).contains(": ")) {
    return false;
  }
  std::size_t length = MethodDescriptor::complete_length(text.substr(open));
  if (length == 0) {
    // Java's spelling, which starts with the return type.
    const std::size_t close = is_quoted ? text.find(")'") : text.find(')', open);
    if (close == npos || close < open || !text.substr(0, open).contains(' ')) {
      return false;
    }
    length = close + 1 - open;
  }
  auto method = try_parse_method_reference(text.substr(0, open + length), Author::jvm);
  if (method) {
    facts.method = std::move(*method);
  }
  return method && facts.method;
}

/// Reads "La/B;.f(La/C)V", whose descriptor is what native code passed, and so may be anything.
bool read_faulty_method(std::string_view text, Facts& facts) {
  const std::string_view word = nearest_word(text, OpenEnd::right);
  const std::size_t open = std::min(word.find('('), word.size());
  const std::size_t dot = word.substr(0, open).rfind('.');
  if (dot == npos || open == word.size()) {
    return false;
  }
  std::string_view owner = word.substr(0, dot);
  if (owner.starts_with('L') && owner.ends_with(';')) {
    owner = owner.substr(1, owner.size() - 2);
  }
  // Unlike the word, the descriptor keeps a ')' at its end.
  const std::string_view descriptor = text.substr(text.find('('));
  facts.class_name = replaced(owner, '.', '/');
  facts.name = word.substr(dot + 1, open - dot - 1);
  facts.descriptor = descriptor.substr(0, descriptor.find_first_of("\"'"));
  facts.descriptor = facts.descriptor.substr(0, facts.descriptor.find(' '));
  return true;
}

bool read_member(std::string_view text, Facts& facts) {
  constexpr std::string_view constructor = "<init>";
  consume(text, "static ");
  const std::size_t at = text.find(constructor);
  if (at == npos) {
    return read_method(text, facts) || read_faulty_method(text, facts);
  }
  // The reader of methods knows only names that a native can have.
  if (!read_method(std::string{text}.replace(at, constructor.size(), "init"), facts)) {
    return read_faulty_method(text, facts);
  }
  facts.fill_from_method();
  facts.name = constructor;
  facts.method.reset();
  return true;
}

bool read_library(std::string_view field, std::string_view path, OpenEnd open_end, Facts& facts) {
  if (open_end == OpenEnd::left && !looks_like_library(path)) {
    return false;
  }
  if (field == "library") {
    facts.library = file_name_of(path);
    return !facts.library.empty();
  }
  // A loader that fails on a library itself names it twice.
  facts.needed = path;
  return !path.empty() && !path.contains(": ") && file_name_of(path) != facts.library;
}

bool read_word(std::string_view field, std::string_view word, Facts& facts) {
  if (field == "function" || field == "frame") {
    return field == "frame" ? read_frame(word, facts) : read_function(word, facts);
  }
  if (field == "class") {
    const bool is_descriptor = word.starts_with('L') && word.ends_with(';');
    facts.class_name = is_descriptor ? word.substr(1, word.size() - 2) : word;
  } else if (field == "name") {
    facts.name = word;
  } else if (field == "descriptor") {
    facts.descriptor = word;
  } else if (field == "symbol") {
    facts.symbol = word;
  } else if (field == "version") {
    facts.version = word;
  } else {
    assert_that(field == "number", "a pattern's field is known");
    facts.number = word;
    return std::string_view{"-0123456789"}.contains(word[0]);
  }
  return true;
}

}  // namespace

bool read_field(std::string_view field, std::string_view text, OpenEnd open_end, Facts& facts) {
  if (field.empty()) {
    return true;
  }
  if (field == "detail") {
    facts.detail = trim(text);
    return !facts.detail.empty();
  }
  if (field == "java_frame") {
    return read_method(text.substr(text.rfind(' ', text.find('(')) + 1), facts);
  }
  if (field == "method" && open_end == OpenEnd::left) {
    return read_method(after_last(text, ' '), facts);
  }
  if (field == "method" || field == "member") {
    return field == "method" ? read_method(trim(text), facts) : read_member(trim(text), facts);
  }
  const std::string_view word = nearest_word(text, open_end);
  if (field == "library" || field == "needed") {
    return read_library(field, open_end == OpenEnd::right ? leading_path(text) : word, open_end,
                        facts);
  }
  return !word.empty() && !word.contains(' ') && read_word(field, word, facts);
}

}  // namespace jnisym
