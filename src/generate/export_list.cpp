#include "generate/export_list.hpp"

#include "jnisym/support/error.hpp"
#include "support/text/string_map.hpp"
#include "symbol/decoration.hpp"
#include "symbol/hooks.hpp"

namespace jnisym {
namespace {

/// The fixed text of a format.
struct ListSyntax {
  std::string_view header{};
  std::string_view symbol_prefix{};
  std::string_view symbol_suffix{};
  std::string_view comment_prefix{};  ///< Empty if the format has exact names instead of patterns.
  std::string_view footer{};
};

/// Indexed by ExportFormat.
constexpr auto list_syntaxes = std::to_array<ListSyntax>({
    {"{\n  global:\n", "    ", ";", "    # ", "  local:\n    *;\n};\n"},
    {.header = "EXPORTS\n", .symbol_prefix = "  "},
    {.symbol_prefix = "_", .comment_prefix = "# _"},
    {},
});

/// The offset of the first character that keeps `name` from being a function's, if there is one.
std::optional<std::size_t> find_invalid_character(std::string_view name) {
  const std::string_view bare = undecorated(name);
  const auto* const invalid = std::ranges::find_if_not(bare, is_identifier_char);
  if (invalid != bare.end()) {
    return static_cast<std::size_t>(invalid - name.data());
  }
  return name.empty() || is_digit(name[0]) ? std::optional<std::size_t>{0} : std::nullopt;
}

/// "nam[e]". A linker insists that a name is defined, but lets a pattern match nothing.
std::string make_optional_pattern(std::string_view name) {
  name = name.substr(0, name.find('@', 1));
  return concatenated({name.substr(0, name.size() - 1), "[", name.substr(name.size() - 1), "]"});
}

/// Builds the text of a list, in which no symbol occurs twice.
class ListBuilder {
public:
  explicit ListBuilder(const ListSyntax& syntax) : syntax_{&syntax}, text_{syntax.header} {}

  void add_comment(std::string_view name) {
    text_.append(syntax_->comment_prefix).append(name).append("\n");
  }

  void add_symbol(std::string_view symbol) {
    if (symbols_.emplace(symbol).second) {
      text_.append(syntax_->symbol_prefix).append(symbol).append(syntax_->symbol_suffix) += '\n';
    }
  }

  [[nodiscard]] std::string finish() && { return std::move(text_.append(syntax_->footer)); }

private:
  const ListSyntax* syntax_;
  StringSet symbols_;
  std::string text_;
};

bool may_be_critical(const NativeMethod& method) {
  return method.receiver == Receiver::type && !method.descriptor.text().contains('L');
}

void add_patterns(ListBuilder& list, std::span<const Native> natives,
                  std::span<const std::string> also) {
  for (const Native& native : natives) {
    list.add_comment(native.declared_name());
    for (const NameForm form : {NameForm::short_name, NameForm::long_name}) {
      const std::string pattern = make_optional_pattern(native.names.text(form));
      list.add_symbol(pattern);
      if (may_be_critical(*native.method)) {
        list.add_symbol(std::string{critical_prefix}.append(pattern, jni_prefix.size()));
      }
    }
  }
  for (const Hook& hook : hooks) {
    list.add_comment(hook.name);
    list.add_symbol(make_optional_pattern(hook.name));
    list.add_symbol(std::string{hook.name} + "_*");
  }
  for (const std::string& name : also) {
    list.add_comment(name);
    list.add_symbol(make_optional_pattern(name));
  }
}

void add_exact_names(ListBuilder& list, std::span<const Native> natives,
                     std::span<const std::string> also, const std::optional<Target>& target) {
  const auto add_function = [&](std::string_view name, std::optional<Parameters> parameters) {
    std::string symbol;
    if (target) {
      append_decorated(symbol, name, *target, parameters);
    }
    list.add_symbol(target ? symbol : name);
  };
  for (const Native& native : natives) {
    if (const auto symbol = native.symbol()) {
      add_function(*symbol, native.method->descriptor.parameters());
    }
  }
  for (const std::string& name : also) {
    add_function(name, std::nullopt);
  }
}

/// Whether `line` is a comment or a pattern that `add_patterns` writes for a native.
bool is_native_line(std::string_view line, const ListSyntax& syntax) {
  if (consume(line, syntax.comment_prefix)) {
    return line.starts_with(jni_prefix) && !find_invalid_character(line);
  }
  return consume(line, syntax.symbol_prefix) &&
         (line.starts_with(jni_prefix) || line.starts_with(critical_prefix)) &&
         line.ends_with(concatenated({"]", syntax.symbol_suffix}));
}

/// The lines after those of the natives are generated again from their comments, and compared.
bool is_pattern_list(std::string_view body, const ListSyntax& syntax) {
  while (is_native_line(body.substr(0, body.find('\n')), syntax)) {
    take_until(body, '\n');
  }
  std::vector<std::string> names;
  for (std::string_view line : split(body, '\n')) {
    if (consume(line, syntax.comment_prefix) && !find_invalid_character(line)) {
      names.emplace_back(line);
    }
  }
  ListBuilder expected{syntax};
  add_patterns(expected, {}, std::span{names}.subspan(std::min(hooks.size(), names.size())));
  return std::move(expected).finish().substr(syntax.header.size()) == body;
}

bool is_name_list(std::string_view body, const ListSyntax& syntax,
                  std::span<const std::string> also) {
  const StringSet also_names{also.begin(), also.end()};
  bool expects_natives = true;
  while (!body.empty()) {
    std::string_view line = take_until(body, '\n');
    if (!consume(line, syntax.symbol_prefix) || find_invalid_character(line)) {
      return false;
    }
    expects_natives = expects_natives && undecorated(line).starts_with(jni_prefix);
    const bool is_also = also_names.contains(line) || also_names.contains(undecorated(line)) ||
                         (line.starts_with('_') && also_names.contains(line.substr(1)));
    if (!expects_natives && !is_also && !find_hook(line)) {
      return false;
    }
  }
  return true;
}

}  // namespace

std::string export_list(std::span<const Native> natives, std::span<const std::string> also,
                        ExportFormat format, const std::optional<Target>& target) {
  for (const std::string& name : also) {
    if (const auto offset = find_invalid_character(name)) {
      throw InputError{in_text(name, *offset), "expected the name of a C function"};
    }
  }
  const ListSyntax& syntax = list_syntaxes.at(static_cast<std::size_t>(format));
  ListBuilder list{syntax};
  if (syntax.comment_prefix.empty()) {
    add_exact_names(list, natives, also, format == ExportFormat::names ? target : std::nullopt);
  } else {
    add_patterns(list, natives, also);
  }
  return std::move(list).finish();
}

bool is_generated_export_list(std::string_view text, std::span<const std::string> also) {
  return std::ranges::any_of(list_syntaxes, [&](const ListSyntax& syntax) {
    std::string_view body = text;
    return consume(body, syntax.header) &&
           (syntax.comment_prefix.empty() ? is_name_list(body, syntax, also)
                                          : is_pattern_list(body, syntax));
  });
}

}  // namespace jnisym
