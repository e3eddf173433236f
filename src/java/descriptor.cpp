#include "jnisym/java/descriptor.hpp"

#include "java/parser.hpp"

namespace jnisym {
namespace {

constexpr unsigned slots_of(std::string_view type) {
  return type.size() == 1 ? find_primitive(type[0])->slots : 1;
}

/// Moves through a descriptor. Each step returns false and records a fault if the text is wrong.
class Scanner {
public:
  explicit Scanner(std::string_view text) : text_{text} {}

  [[nodiscard]] const std::optional<Fault>& fault() const { return fault_; }
  [[nodiscard]] std::size_t position() const { return at_; }
  [[nodiscard]] std::size_t close() const { return close_; }

  bool field_type() {
    const std::size_t start = at_;
    while (next() == '[') {
      ++at_;
    }
    if (at_ - start > most_dimensions) {
      return fail(start + most_dimensions, "an array has at most 255 dimensions");
    }
    if (next() == 'L') {
      return class_type();
    }
    if (next() == 'V') {
      return fail(at_, "void can only be a return type");
    }
    if (find_primitive(next()) == nullptr) {
      return fail(at_, "expected a type: one of B C D F I J S Z, [ or Lclass;");
    }
    ++at_;
    return true;
  }

  bool return_type() { return accept('V') || field_type(); }

  bool parameters() {
    for (unsigned slots = 0; at_ < text_.size() && next() != ')';) {
      const std::size_t start = at_;
      if (!field_type()) {
        return false;
      }
      slots += slots_of(text_.substr(start, at_ - start));
      if (slots > most_slots) {
        return fail(start, too_many_parameters);
      }
    }
    close_ = at_;
    return true;
  }

  bool parenthesised_parameters() {
    return (accept('(') || fail(at_, "expected '('")) && parameters() &&
           (accept(')') || fail(at_, "expected ')'"));
  }

  bool whole_method() {
    return parenthesised_parameters() && (at_ == text_.size() || return_type()) && end();
  }

  bool end() {
    fault_ = at_ < text_.size() ? Fault{at_, "expected the end of the descriptor"}
                                : find_length_fault(text_);
    return !fault_;
  }

private:
  [[nodiscard]] char next() const { return at_ < text_.size() ? text_[at_] : '\0'; }

  bool accept(char c) {
    const bool found = next() == c;
    at_ += found ? 1U : 0U;
    return found;
  }

  bool class_type() {
    const std::size_t start = at_ + 1;
    const std::size_t end = text_.find(';', start);
    if (end == npos) {
      return fail(std::min(text_.find(')', start), text_.size()),
                  "expected ';' after the class name");
    }
    if (const auto fault = ClassName::find_fault(text_.substr(start, end - start))) {
      return fail(start + fault->offset, fault->message);
    }
    at_ = end + 1;
    return true;
  }

  bool fail(std::size_t offset, std::string_view message) {
    fault_ = Fault{offset, message};
    return false;
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t close_ = 0;
  std::optional<Fault> fault_;
};

}  // namespace

std::optional<Fault> Type::find_fault(std::string_view text) {
  Scanner scanner{text};
  return scanner.return_type() && scanner.end() ? std::nullopt : scanner.fault();
}

Expected<Type> JavaParser::parse_type(std::string_view text) {
  if (const auto fault = Type::find_fault(text)) {
    return to_error(*fault, std::string{text});
  }
  return Type{text};
}

Type Type::parse(std::string_view text) {
  return value_or_throw(JavaParser::parse_type(text));
}

std::optional<Parameters> Parameters::try_parse(std::string_view text) {
  Scanner scanner{text};
  return scanner.parameters() && scanner.end() ? std::optional{Parameters{text}} : std::nullopt;
}

unsigned Parameters::slots() const {
  unsigned slots = 0;
  for (const Type type : *this) {
    slots += slots_of(type.text());
  }
  return slots;
}

Expected<MethodDescriptor> JavaParser::parse_method_descriptor(std::string text) {
  Scanner scanner{text};
  if (!scanner.whole_method()) {
    return to_error(*scanner.fault(), std::move(text));
  }
  return MethodDescriptor{std::move(text), scanner.close()};
}

MethodDescriptor MethodDescriptor::parse(std::string text) {
  return value_or_throw(JavaParser::parse_method_descriptor(std::move(text)));
}

std::optional<MethodDescriptor> MethodDescriptor::try_parse(std::string_view text) {
  Scanner scanner{text};
  if (!scanner.whole_method()) {
    return std::nullopt;
  }
  return MethodDescriptor{std::string{text}, scanner.close()};
}

std::size_t MethodDescriptor::complete_length(std::string_view text) {
  Scanner scanner{text};
  return scanner.parenthesised_parameters() && scanner.return_type() ? scanner.position() : 0;
}

std::optional<Type> MethodDescriptor::result() const {
  const std::string_view rest = std::string_view{text_}.substr(close_ + 1);
  return rest.empty() ? std::nullopt : std::optional{Type{rest}};
}

}  // namespace jnisym
