#include "jnisym/java/declaration.hpp"

#include <array>

#include "java/parser.hpp"
#include "java/source/source_types.hpp"

namespace jnisym {
namespace {

constexpr auto modifiers = std::to_array<std::string_view>(
    {"public", "static", "native", "private", "protected", "final", "abstract", "synchronized",
     "strictfp", "default", "transient", "volatile"});

class DeclarationParser {
public:
  DeclarationParser(std::string_view text, Scope scope, std::optional<TextRange> name)
      : lexer_{text, scope.author}, types_{lexer_, scope}, name_{name} {
    result_.descriptor.reserve(text.size() + 32);
  }

  Expected<Declaration> parse() {
    read_modifiers();
    types_.read_type_parameters();
    if (result_.receiver == Receiver::type && lexer_.next() == '{') {
      result_.descriptor = "()V";  // javap's "static {};"
    } else if (skip_given_name() || lexer_.next() == '(') {
      read_parameters();
      read_throws();
    } else {
      read_typed_member();
    }
    read_end();
    if (const auto fault = find_length_fault(result_.descriptor)) {
      lexer_.fail_at(0, "{}", fault->message);
    }
    if (!lexer_.status()) {
      return take_error(lexer_.status());
    }
    return std::move(result_);
  }

private:
  void read_modifiers() {
    for (auto word = lexer_.peek_word(); is_modifier(word); word = lexer_.peek_word()) {
      has_modifiers_ = true;
      is_native_ = is_native_ || word == "native";
      result_.receiver = word == "static" ? Receiver::type : result_.receiver;
      lexer_.accept(word);
    }
  }

  [[nodiscard]] bool is_modifier(std::string_view word) const {
    const auto is_word = [&](std::string_view modifier) {
      return word.starts_with(modifier[0]) && word == modifier;
    };
    return std::ranges::any_of(modifiers, is_word) && !at_given_name();
  }

  [[nodiscard]] bool at_given_name() const { return name_ && lexer_.position() == name_->start; }

  bool skip_given_name() {
    if (!name_ || !at_given_name()) {
      return false;
    }
    lexer_.seek(name_->end);
    return true;
  }

  /// Reads a member's name, qualified or not, if there is one.
  bool skip_name() {
    if (skip_given_name()) {
      return true;
    }
    const std::string_view word = lexer_.peek_word();
    if (word.empty()) {
      return false;
    }
    if (name_ || is_reserved(word)) {
      lexer_.fail("expected a name after the type");
    }
    for (bool more = true; more; more = lexer_.accept('.')) {
      lexer_.take_word("a name");
    }
    return true;
  }

  static bool is_reserved(std::string_view word) { return primitive_named(word) != nullptr; }

  void read_typed_member() {
    WrittenType type = types_.read_type();
    const bool spaced = lexer_.follows_space();
    const bool named = skip_name();
    if (lexer_.next() != '(') {
      type.dimensions += types_.read_dimensions();
      if (named) {
        reject_void(type);
      }
      types_.append_erasure(result_.descriptor, type);
      if (named && lexer_.accept('=')) {
        lexer_.skip_expression();
      }
      return;
    }
    read_parameters();
    type.dimensions += types_.read_dimensions();
    if (!named && is_constructor(type, spaced)) {
      result_.descriptor += 'V';
    } else {
      types_.append_erasure(result_.descriptor, type);
    }
    read_throws();
  }

  /// "Foo(int)" is a constructor in a declaration, and "Foo (int)" alone is a return type.
  [[nodiscard]] bool is_constructor(const WrittenType& type, bool spaced) {
    if (type.dimensions > 0 || is_reserved(type.name) || is_native_ ||
        result_.receiver == Receiver::type) {
      return false;
    }
    const bool declared = has_modifiers_ || (!spaced && (has_parameter_names_ || !lexer_.at_end()));
    if (!declared && spaced) {
      return false;
    }
    if (is_lower(after_last(after_last(type.name, '.'), '/')[0]) && !type.name.contains('.')) {
      lexer_.fail_at(type.position, "expected a return type before {}", type.name);
    }
    if (!declared) {
      lexer_.fail_at(type.position,
                     "ambiguous: write '{0} (...)' for a method that returns {0}, or '{0}(...);' "
                     "for its constructor",
                     type.name);
    }
    return true;
  }

  void read_parameters() {
    lexer_.expect('(');
    result_.descriptor += '(';
    unsigned slots = 0;
    for (bool more = lexer_.next() != ')'; more; more = lexer_.accept(',')) {
      const std::size_t position = lexer_.position();
      slots += read_parameter();
      if (slots > most_slots) {
        lexer_.fail_at(position, "{}", too_many_parameters);
      }
    }
    if (!lexer_.accept(')')) {
      lexer_.fail("expected ',' or ')'");
    }
    result_.descriptor += ')';
  }

  /// Returns the slots that the parameter takes.
  unsigned read_parameter() {
    lexer_.accept_word("final");
    WrittenType type = types_.read_type();
    const bool varargs = lexer_.accept("...");
    const std::string_view name = lexer_.peek_word();
    if (is_reserved(name)) {
      lexer_.fail("expected ',' or ')'");
    }
    if (type.name == "Native" && name == "Method") {
      lexer_.fail_at(type.position, "a stack frame does not give the parameter types");
    }
    has_parameter_names_ = has_parameter_names_ || !name.empty();
    lexer_.accept(name);
    if (name == "this" || (lexer_.accept('.') && lexer_.accept_word("this"))) {
      return 0;  // A receiver parameter (JLS 8.4) is not an argument.
    }
    type.dimensions += types_.read_dimensions() + (varargs ? 1 : 0);
    reject_void(type);
    if (varargs && lexer_.next() == ',') {
      lexer_.fail("only the last parameter can have '...'");
    }
    types_.append_erasure(result_.descriptor, type);
    const Primitive* const primitive = find_primitive(result_.descriptor.back());
    return primitive != nullptr && type.dimensions == 0 ? primitive->slots : 1;
  }

  void reject_void(const WrittenType& type) {
    if (type.name == "void") {
      lexer_.fail_at(type.position, "void can only be a return type");
    }
  }

  void read_throws() {
    for (bool more = lexer_.accept_word("throws"); more; more = lexer_.accept(',')) {
      types_.read_type();
    }
    if (lexer_.accept_word("default")) {
      lexer_.skip_expression();
    }
  }

  void read_end() {
    if (result_.is_method() && lexer_.next() == '{') {
      return;  // A copied line may hold any part of the body.
    }
    lexer_.accept(';');
    if (!lexer_.at_end()) {
      lexer_.fail("expected the end of the declaration");
    }
  }

  SourceLexer lexer_;
  SourceTypes types_;
  std::optional<TextRange> name_;
  Declaration result_;
  bool has_modifiers_ = false;
  bool is_native_ = false;
  bool has_parameter_names_ = false;
};

/// Whether Java is the wrong reading, so that "(Ljava/lang/String)" never names a package "Ljava".
bool resembles_descriptor(std::string_view text) {
  if (text.starts_with('[')) {
    return true;
  }
  if (!text.starts_with('(') && !text.starts_with('L')) {
    return false;
  }
  // A space or '<' is legal in a descriptor's class name, but "List<T> xs;" is far likelier Java.
  const std::string_view head = text.substr(0, text.find_first_of(" ,<@"));
  const std::size_t tag = text.find_first_not_of("(BCDFIJSZ[");
  if (tag != npos && text[tag] == 'L' && head.contains('/')) {
    return true;
  }
  if (text.starts_with('L')) {
    return head == text && text.ends_with(';');
  }
  const std::size_t close = text.find(')');
  return head == text && (std::ranges::none_of(text, is_lower) || text.find(';') < close ||
                          (close != npos && close + 1 < text.size() && text[close + 1] != ';'));
}

}  // namespace

Expected<Declaration> try_parse_declaration(std::string_view text, Scope scope,
                                            std::optional<TextRange> name) {
  return DeclarationParser{text, scope, name}.parse();
}

Declaration parse_declaration(std::string_view text, Scope scope, std::optional<TextRange> name) {
  return value_or_throw(try_parse_declaration(text, scope, name));
}

bool is_meant_as_descriptor(std::string_view text) {
  if (text.starts_with('(')) {
    return MethodDescriptor::try_parse(text) || resembles_descriptor(text);
  }
  return text.size() == 1 ? find_primitive(text[0]) != nullptr : resembles_descriptor(text);
}

}  // namespace jnisym
