// What the matchers share, and those that need only an exact lookup.

#include "check/near_miss/matchers.hpp"

namespace jnisym::near_miss {
namespace {

bool is_exported(const UnmatchedSymbol& symbol) {
  return symbol.kind == UnmatchedSymbol::Kind::exported;
}

SymbolIndex index_functions(const MatchInput& input, bool (*is_selected)(const UnmatchedSymbol&)) {
  SymbolIndex index;
  for (const UnmatchedSymbol* symbol : input.symbols) {
    if (is_selected(*symbol)) {
      index.add_symbol(symbol->function, symbol);
    }
  }
  return index;
}

SymbolList find_by_either_name(const SymbolIndex& index, const JniNames& names) {
  SymbolList matches = index.find(names.text(NameForm::short_name));
  matches.append_range(index.find(names.text(NameForm::long_name)));
  return matches;
}

/// Matches the selected symbols that have the correct function name, for each native whose name
/// HotSpot looks up in `required_form`.
Matches match_correct_name(const MatchInput& input, NameForm required_form,
                           bool (*is_selected)(const UnmatchedSymbol&)) {
  const SymbolIndex index = index_functions(input, is_selected);
  return input.match_each([&](const Native& native) {
    return native.names.is_looked_up(required_form) ? find_by_either_name(index, native.names)
                                                    : SymbolList{};
  });
}

SymbolIndex index_table_entries(const MatchInput& input) {
  SymbolIndex index;
  for (const UnmatchedSymbol* symbol : input.symbols) {
    if (symbol->kind == UnmatchedSymbol::Kind::table_entry) {
      index.add_symbol(concatenated({symbol->class_name, ".", symbol->name}), symbol);
    }
  }
  return index;
}

/// The entries called `name` for the class of `native`, or else for an unknown class.
SymbolList find_table_entries(const SymbolIndex& index, const Native& native,
                              std::string_view name) {
  if (index.empty()) {
    return {};
  }
  const SymbolList matches = index.find(concatenated({get_class_name(native), ".", name}));
  return matches.empty() ? index.find(concatenated({".", name})) : matches;
}

}  // namespace

SymbolList MatchInput::get_exports() const {
  SymbolList exports = symbols;
  std::erase_if(exports, [](const UnmatchedSymbol* symbol) { return !is_exported(*symbol); });
  return exports;
}

SymbolList MatchInput::filter_relevant(const Native& native, SymbolList matches) const {
  std::erase_if(matches, [&](const UnmatchedSymbol* symbol) {
    return is_relevant && !is_relevant(*symbol->library, native);
  });
  return matches;
}

Matches MatchInput::match_each(const std::function<SymbolList(const Native&)>& match) const {
  Matches matches;
  for (const Native* native : natives) {
    matches.push_back(filter_relevant(*native, match(*native)));
  }
  return matches;
}

std::string_view strip_parameters(std::string_view function) {
  constexpr CharSet is_escape_digit{"012"};
  std::size_t offset = function.find("__");
  while (offset != npos && offset + 2 < function.size() && is_escape_digit(function[offset + 2])) {
    offset = function.find("__", offset + 1);
  }
  return function.substr(0, offset);
}

std::string normalize_function_name(std::string_view function) {
  std::string out;
  out.reserve(function.size());
  while (!function.empty()) {
    const auto unit = function.starts_with("_0") && function.size() >= 6
                          ? parse_digits(function.substr(2, 4), 16)
                          : std::nullopt;
    const bool is_short_escape =
        function[0] == '_' && function.size() > 1 && function[1] >= '1' && function[1] <= '3';
    const char c = unit ? static_cast<char>(std::min<std::uint64_t>(*unit, 0x7F)) : function[0];
    if (is_alnum(c)) {
      out += to_lower(c);
    }
    const std::size_t plain_length = is_short_escape ? 2 : 1;
    function.remove_prefix(unit ? 6 : plain_length);
  }
  return out;
}

Matches match_not_exported(const MatchInput& input) {
  return match_correct_name(input, NameForm::short_name, [](const UnmatchedSymbol& symbol) {
    return symbol.kind == UnmatchedSymbol::Kind::hidden && !symbol.is_mangled;
  });
}

Matches match_cxx_linkage(const MatchInput& input) {
  return match_correct_name(input, NameForm::short_name,
                            [](const UnmatchedSymbol& symbol) { return symbol.is_mangled; });
}

Matches match_decoration(const MatchInput& input) {
  return match_correct_name(input, NameForm::long_name, is_exported);
}

// Kotlin turns an internal f into f$module, and one that takes a value class into f-WZ4Q5Ns.
Matches match_name_suffix(const MatchInput& input) {
  const bool has_suffixes = std::ranges::any_of(input.natives, [](const Native* native) {
    return native->method->name.text().find_first_of("$-") != npos;
  });
  const SymbolIndex functions = has_suffixes ? index_functions(input, is_exported) : SymbolIndex{};
  const SymbolIndex entries = index_table_entries(input);
  return input.match_each([&](const Native& native) {
    const std::string& name = native.method->name.text();
    SymbolList matches;
    for (const std::size_t end : {name.rfind('$'), name.rfind('-'), name.find_first_of("$-", 1)}) {
      if (matches.empty() && end != npos && end > 0) {
        const std::string stem = name.substr(0, end);
        matches =
            find_by_either_name(functions, JniNames{native.owner->name, MethodName::parse(stem),
                                                    native.method->descriptor.parameters()});
        matches = matches.empty() ? find_table_entries(entries, native, stem) : matches;
      }
    }
    return matches;
  });
}

Matches match_wrong_signature(const MatchInput& input) {
  SymbolIndex functions;
  for (const UnmatchedSymbol* symbol : input.get_exports()) {
    if (strip_parameters(symbol->function) != symbol->function) {
      functions.add_symbol(strip_parameters(symbol->function), symbol);
    }
  }
  const SymbolIndex entries = index_table_entries(input);
  return input.match_each([&](const Native& native) {
    SymbolList matches = functions.find(native.names.text(NameForm::short_name));
    std::erase_if(matches, [&](const UnmatchedSymbol* symbol) {
      return symbol->function == native.names.text(NameForm::long_name);
    });
    if (matches.empty()) {
      matches = find_table_entries(entries, native, native.method->name.text());
      std::erase_if(matches, [&](const UnmatchedSymbol* entry) {
        return entry->descriptor == native.method->descriptor.text();
      });
    }
    return matches;
  });
}

}  // namespace jnisym::near_miss
