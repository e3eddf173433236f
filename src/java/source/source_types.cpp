#include "java/source/source_types.hpp"

#include "java/parser.hpp"
#include "java/platform.hpp"

namespace jnisym {
namespace {

constexpr unsigned deepest_generics = 64;
constexpr std::size_t most_type_parameters = 255;

/// A view of the text while the parts of a name are adjacent there, and from then on of `joined`.
std::string_view extended(std::string_view name, char separator, std::string_view word,
                          std::string& joined) {
  if (joined.empty()) {
    if (word.data() == name.data() + name.size() + 1) {
      return {name.data(), name.size() + 1 + word.size()};
    }
    joined = name;
  }
  return (joined += separator) += word;
}

}  // namespace

const Primitive* primitive_named(std::string_view word) {
  const auto* const found = std::ranges::find_if(primitives, [&](const Primitive& primitive) {
    return word.starts_with(primitive.java_name[0]) && word == primitive.java_name;
  });
  return found == primitives.end() ? nullptr : found;
}

void SourceTypes::read_type_parameters() {
  for (bool more = lexer_.accept('<'); more; more = lexer_.accept(',')) {
    if (variables_.size() == most_type_parameters) {
      lexer_.fail("over the limit of 255 type parameters");
    }
    Variable variable{lexer_.take_word("a type variable"), {lexer_.position(), "java/lang/Object"}};
    if (lexer_.accept_word("extends")) {
      variable.bound = read_type(1);
      while (lexer_.accept('&')) {
        read_type(1);
      }
    }
    variables_.push_back(variable);
  }
  if (!variables_.empty()) {
    lexer_.expect('>');
  }
}

WrittenType SourceTypes::read_type(unsigned depth) {
  WrittenType type{lexer_.position()};
  type.name = lexer_.take_word("a type");
  if (!type.name.empty() && is_digit(type.name[0]) && scope_.author == Author::person) {
    lexer_.fail_at(type.position, "expected a type");
  }
  std::string joined;
  // Only a class has type arguments, so what follows them is nested.
  for (bool in_class = false;;) {
    const char next = lexer_.next();
    if (next == '<') {
      if (primitive_named(type.name) != nullptr) {
        lexer_.fail("a primitive type has no type arguments");
      }
      skip_type_arguments(depth + 1);
      in_class = true;
    } else if (next == '/' || (next == '.' && !lexer_.looking_at("..."))) {
      lexer_.seek(lexer_.position() + 1);
      type.name = extended(type.name, in_class ? '$' : next,
                           lexer_.take_word("a package or class name"), joined);
    } else {
      break;
    }
  }
  if (!joined.empty()) {
    type.name = joined_names_.emplace_front(std::move(joined));
  }
  type.dimensions = read_dimensions();
  return type;
}

void SourceTypes::skip_type_arguments(unsigned depth) {
  if (depth > deepest_generics) {
    lexer_.fail("generics are nested past the limit of 64 levels");
  }
  for (bool more = lexer_.accept('<'); more; more = lexer_.accept(',')) {
    if (!lexer_.accept('?') || lexer_.accept_word("extends") || lexer_.accept_word("super")) {
      read_type(depth);
    }
  }
  lexer_.expect('>');
}

std::size_t SourceTypes::read_dimensions() {
  std::size_t dimensions = 0;
  for (; lexer_.accept('['); ++dimensions) {
    lexer_.expect(']');
  }
  return dimensions;
}

const WrittenType& SourceTypes::first_bound(const WrittenType& type) const {
  const WrittenType* current = &type;
  for (std::size_t step = 0; step <= variables_.size(); ++step) {
    const auto variable = std::ranges::find(variables_, current->name, &Variable::name);
    if (variable == variables_.end()) {
      return *current;
    }
    current = &variable->bound;
  }
  lexer_.fail_at(type.position, "the type variable {} is its own bound", type.name);
  return *current;
}

void SourceTypes::append_erasure(std::string& out, const WrittenType& type) const {
  const WrittenType& element = variables_.empty() ? type : first_bound(type);
  const Primitive* const primitive = primitive_named(element.name);
  if (type.dimensions > most_dimensions) {
    lexer_.fail_at(type.position, "an array has at most 255 dimensions");
  }
  if (type.dimensions > 0 && element.name == "void") {
    lexer_.fail_at(type.position, "there is no array of void");
  }
  if (!lexer_.status()) {
    return;
  }
  for (std::size_t left = type.dimensions; left > 0; --left) {
    out += '[';
  }
  if (primitive != nullptr) {
    out += primitive->tag;
  } else {
    out += 'L';
    append_class(out, element);
    out += ';';
  }
}

void SourceTypes::append_class(std::string& out, const WrittenType& type) const {
  const std::string_view name = type.name;
  if (scope_.author == Author::jvm) {
    append_replaced(out, name, '.', '/');
  } else if (name.contains('.') || name.contains('/')) {
    if (const auto checked = check_dotted_name(name); !checked) {
      lexer_.fail_at(type.position + checked.error().location.offset.value_or(0), "{}",
                     checked.error().message);
    }
    append_replaced(out, name, '.', '/');
  } else if (is_java_lang_class(name.substr(0, name.find('$')))) {
    out += "java/lang/";
    out += name;
  } else if (scope_.default_package) {
    out += name;
  } else if (name.size() <= 2 && is_upper(name[0])) {
    lexer_.fail_at(type.position,
                   "cannot tell what {0} is: declare a type variable in front, as <{0}> or "
                   "<{0} extends Bound>, or give a class its package",
                   name);
  } else {
    const std::string known = joined(platform_classes_named(name), " and ");
    lexer_.fail_at(type.position, "{} could be in any package: write its package too{}{}", name,
                   known.empty() ? ", as in com.example." : "; the JDK has ",
                   known.empty() ? name : std::string_view{known});
  }
}

}  // namespace jnisym
