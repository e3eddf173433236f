// Hand-written names and several generators get escapes wrong: no "_0" before the hex digits
// (Graal's JniMangle), '$' as one underscore (javah, javac 8 and 11) or as two, and '/' escaped
// (gjavah). Lossy keys select the few functions that could be such a spelling, and an NFA confirms.

#include "check/near_miss/matchers.hpp"
#include "support/text/unicode.hpp"

namespace jnisym::near_miss {
namespace {

std::string filter_alphanumerics(std::string_view text) {
  std::string out = lower_case(text);
  std::erase_if(out, [](char c) { return !is_alnum(c); });
  return out;
}

/// The JNI name before escaping, with '/' for each separator.
std::string format_unescaped_name(const Native& native, NameForm form) {
  const bool is_long = form == NameForm::long_name;
  return concatenated({"Java/", get_class_name(native), "/", native.method->name.text(),
                       is_long ? "//" : "",
                       is_long ? native.method->descriptor.parameters().text() : ""});
}

/// Removes the first character of `text`, and returns its correct and incorrect spellings.
std::vector<std::string> take_spellings(std::string_view& text) {
  const std::string_view original = text;
  std::string escaped;
  append_unit_escapes(escaped, text);
  const std::string literal{original.substr(0, original.size() - text.size())};
  if (is_alnum(literal[0])) {
    return {literal, escaped};
  }
  const std::string hex = escaped.substr(2, 4) + (escaped.size() > 6 ? escaped.substr(8) : "");
  std::vector<std::string> spellings{hex, escaped, literal, "_", "_" + hex};
  if (const std::size_t digit = std::string_view{"_;["}.find(literal[0]); digit != npos) {
    spellings.front() = formatted("_{}", digit + 1);
  }
  if (literal == "/") {
    spellings.front() = "_";
    spellings.emplace_back("_1");
  }
  if (literal == "$" || literal == "_" || literal == ";") {
    spellings.emplace_back(literal == ";" ? "" : "__");
  }
  return spellings;
}

bool is_spelling_of(std::string_view function, std::string_view text) {
  constexpr std::size_t max_state_count = 64;
  const std::string lowered = lower_case(function);
  std::vector<std::size_t> offsets{0};
  while (!text.empty() && !offsets.empty() && offsets.size() < max_state_count) {
    std::vector<std::size_t> next_offsets;
    for (const std::string& spelling : take_spellings(text)) {
      // Hex digits may have either case, but a letter of the name may not.
      const std::string_view actual = spelling.size() > 1 ? std::string_view{lowered} : function;
      for (const std::size_t offset : offsets) {
        if (actual.substr(offset).starts_with(spelling) &&
            !std::ranges::contains(next_offsets, offset + spelling.size())) {
          next_offsets.push_back(offset + spelling.size());
        }
      }
    }
    offsets = std::move(next_offsets);
  }
  return text.empty() && std::ranges::contains(offsets, function.size());
}

/// The key of the spelling of `jni_name` that has hex digits without "_0".
std::string make_bare_hex_key(std::string jni_name) {
  for (std::size_t offset = 0; (offset = jni_name.find("_0", offset)) != npos; offset += 2) {
    jni_name[offset + 1] = '_';
  }
  return filter_alphanumerics(jni_name);
}

}  // namespace

Matches match_bad_escape(const MatchInput& input) {
  SymbolIndex index;
  for (const UnmatchedSymbol* symbol : input.get_exports()) {
    index.add_symbol(filter_alphanumerics(symbol->function), symbol);
    index.add_symbol(normalize_function_name(symbol->function), symbol);
  }
  return input.match_each([&](const Native& native) {
    SymbolList matches;
    for (const NameForm form : {NameForm::short_name, NameForm::long_name}) {
      const std::string text = format_unescaped_name(native, form);
      const std::string expected{native.names.text(form)};
      const auto is_new_match = [&](const UnmatchedSymbol* symbol) {
        return symbol->function != expected && !std::ranges::contains(matches, symbol) &&
               is_spelling_of(symbol->function, text);
      };
      for (const std::string& key : {filter_alphanumerics(text), filter_alphanumerics(expected),
                                     make_bare_hex_key(expected)}) {
        std::ranges::copy_if(index.find(key), std::back_inserter(matches), is_new_match);
      }
    }
    return matches;
  });
}

}  // namespace jnisym::near_miss
