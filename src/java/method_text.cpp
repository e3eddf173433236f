#include "jnisym/java/method_text.hpp"

#include "java/parser.hpp"
#include "support/printable.hpp"

namespace jnisym {
namespace {

Expected<MethodDescriptor> convert_to_descriptor(Declaration&& declaration) {
  return JavaParser::parse_method_descriptor(std::move(declaration.descriptor));
}

Expected<MethodDescriptor> parse_signature(std::string_view text, Scope scope) {
  if (auto descriptor = MethodDescriptor::try_parse(text)) {
    return std::move(*descriptor);
  }
  if (!text.contains('(') || is_meant_as_descriptor(text)) {
    return JavaParser::parse_method_descriptor(std::string{text});
  }
  auto declaration = try_parse_declaration(text, scope);
  if (declaration && !declaration->is_method()) {
    return make_error(in_text(text, 0), "expected a method's parameters, not a field");
  }
  return std::move(declaration).and_then(convert_to_descriptor);
}

struct QualifiedName {
  std::string_view owner;
  std::string_view name;
};

std::optional<QualifiedName> split_qualified_name(std::string_view text, Author author) {
  text.remove_suffix(text.ends_with(':') ? 1 : 0);  // javap and Dalvik put one before '('.
  static constexpr CharSet may_separate{"./#:>"};
  for (std::size_t end = text.size(); end > 0; --end) {
    const char last = text[end - 1];
    if (!may_separate(last)) {
      continue;
    }
    const std::string_view head = text.substr(0, end);
    if (last == '.' || last == '/' || (last == '#' && author == Author::person)) {
      return QualifiedName{head.substr(0, end - 1), text.substr(end)};
    }
    if (author == Author::person && (head.ends_with("::") || head.ends_with("->"))) {
      return QualifiedName{head.substr(0, end - 2), text.substr(end)};
    }
  }
  return std::nullopt;
}

/// Finds the word before the first '(' that is not an annotation's.
std::optional<TextRange> find_name_before_parameters(std::string_view text) {
  static constexpr CharSet ends_word{[](char c) { return is_space(c) || c == '('; }};
  for (std::size_t open = text.find('('); open != npos; open = text.find('(', open + 1)) {
    std::size_t end = open;
    while (end > 0 && is_space(text[end - 1])) {
      --end;
    }
    const std::string_view before = text.substr(0, end);
    const auto start =
        static_cast<std::size_t>(before.rend() - std::find_if(before.rbegin(), before.rend(),
                                                              [](char c) { return ends_word(c); }));
    if (text[start] != '@' && (start == 0 || text[start - 1] != '(')) {
      return TextRange{start, end};
    }
  }
  return std::nullopt;
}

/// A JVM puts at most a return type in front, and the name after it may hold spaces.
std::optional<TextRange> find_name_in_jvm_text(std::string_view text) {
  const std::size_t open = text.rfind('(');
  if (open == npos) {
    return std::nullopt;
  }
  return TextRange{text.ends_with(')') ? text.substr(0, open).find(' ') + 1 : 0, open};
}

}  // namespace

Expected<MethodRef> try_parse_method(std::string_view owner, std::string_view name,
                                     std::optional<std::string_view> signature) {
  if (const std::size_t open = name.find('('); open != npos && !signature) {
    return make_error(
        in_text(name, open),
        "ambiguous: this reads as a method named {}. Give the class, the method and "
        "its parameters separately, as in com.Foo bar '(I)V', or as one reference, as in "
        "'com.Foo.bar(I)V'",
        name);
  }
  std::string storage;
  auto class_name = try_from_printable(owner, storage).and_then([](std::string_view text) {
    return try_parse_class(text);
  });
  if (!class_name) {
    return take_error(class_name);
  }
  auto method_name = try_from_printable(name, storage).and_then(JavaParser::parse_method_name);
  if (!method_name) {
    return take_error(method_name);
  }
  if (!signature) {
    return Expected<MethodRef>{std::in_place, std::move(*class_name), std::move(*method_name),
                               std::nullopt};
  }
  auto descriptor = try_from_printable(*signature, storage).and_then([&](std::string_view text) {
    return parse_signature(text, {Author::person, class_name->in_default_package()});
  });
  if (!descriptor) {
    return take_error(descriptor);
  }
  return Expected<MethodRef>{std::in_place, std::move(*class_name), std::move(*method_name),
                             std::move(*descriptor)};
}

Expected<std::optional<MethodRef>> try_parse_method_reference(std::string_view text,
                                                              Author author) {
  std::string storage;
  auto unescaped = try_from_printable(text, storage);
  if (!unescaped) {
    return take_error(unescaped);
  }
  text = *unescaped;
  const auto range =
      author == Author::jvm ? find_name_in_jvm_text(text) : find_name_before_parameters(text);
  const auto parts =
      range ? split_qualified_name(text.substr(range->start, range->end - range->start), author)
            : std::nullopt;
  if (!range || !parts) {
    return std::nullopt;
  }
  const std::string_view signature = trim(text.substr(range->end));
  // "com.Foo (I)V" lacks its method; it is not the method Foo of a class com.
  if (author == Author::person && range->start == 0 && is_space(text[range->end])) {
    return std::nullopt;
  }
  auto owner = try_parse_class(parts->owner, author);
  if (!owner) {
    return relocate_error(owner.error(), parts->owner, text);
  }
  auto name = JavaParser::parse_method_name(parts->name);
  if (!name) {
    return relocate_error(name.error(), parts->name, text);
  }
  const Scope scope{author, owner->in_default_package()};
  auto descriptor = range->start == 0
                        ? parse_signature(signature, scope)
                        : try_parse_declaration(text, scope, range).and_then(convert_to_descriptor);
  if (!descriptor) {
    return range->start == 0 ? relocate_error(descriptor.error(), signature, text)
                             : take_error(descriptor);
  }
  return Expected<std::optional<MethodRef>>{std::in_place, std::in_place, std::move(*owner),
                                            std::move(*name), std::move(*descriptor)};
}

MethodRef parse_method(std::string_view owner, std::string_view name,
                       std::optional<std::string_view> signature) {
  return value_or_throw(try_parse_method(owner, name, signature));
}

std::optional<MethodRef> parse_method_reference(std::string_view text, Author author) {
  return value_or_throw(try_parse_method_reference(text, author));
}

}  // namespace jnisym
