#include <functional>
#include <random>

#include "jnisym/symbol/mangle.hpp"
#include "support/text/unicode.hpp"
#include "symbol/filter.hpp"
#include "testing.hpp"

namespace jnisym::testing {
namespace {

/// Makes methods whose names are dense with everything that needs escaping.
class RandomMethods {
public:
  explicit RandomMethods(unsigned seed) : random_{seed} {}

  std::size_t below(std::size_t bound) { return random_() % bound; }

  MethodRef method() {
    std::string descriptor = "(";
    for (std::size_t left = below(4); left > 0; --left) {
      descriptor.append(below(3), '[')
          .append(below(2) == 0 ? "J" : formatted("L{};", class_name()));
    }
    return {ClassName::parse(class_name()), MethodName::parse(name()),
            MethodDescriptor::parse(descriptor + ")V")};
  }

private:
  std::string name() {
    constexpr std::u16string_view units{u"abLI0123459__$- \u00e9\u4e2d\0\xD835\xDCB3", 21};
    std::string text;
    for (std::size_t left = 1 + below(4); left > 0; --left) {
      append_unit(text, units[below(units.size())]);
    }
    return text;
  }

  std::string class_name() {
    return below(2) == 0 ? name() : formatted("{}/{}", class_name(), name());
  }

  std::mt19937 random_;
};

std::string filtered(std::string_view text, const std::function<std::size_t()>& next_size) {
  SymbolFilter filter;
  std::string out;
  while (!text.empty()) {
    const std::string_view piece = text.substr(0, next_size());
    filter.feed(piece, out);
    text.remove_prefix(piece.size());
  }
  filter.finish(out);
  return out;
}

std::string filtered(std::string_view text) {
  return filtered(text, [] { return npos; });
}

std::string parts_of(const std::optional<Demangled>& method) {
  return method ? formatted("{} {} {}", method->owner, method->name,
                            method->parameters ? method->parameters->text() : "?")
                : "none";
}

TEST_CASE("demangling undoes mangling") {
  RandomMethods random{1};
  Demangler demangler;
  for (int round = 0; round < 5000; ++round) {
    const MethodRef method = random.method();
    const JniNames names{method};
    for (const NameForm form : {NameForm::short_name, NameForm::long_name}) {
      if (names.is_looked_up(form) && method.descriptor) {
        const std::string_view parameters =
            form == NameForm::long_name ? method.descriptor->parameters().text() : "?";
        REQUIRE(
            parts_of(demangler.demangle(names.text(form))) ==
            formatted("{} {} {}", method.owner.internal_form(), method.name.text(), parameters));
      }
    }
  }
}

TEST_CASE("a symbol that no method mangles to is not demangled") {
  const std::string symbol =
      GENERATE("Java_", "Java_a", "Java_a_", "Java__a_b", "Java_a_B_f__Q", "Java_a_B_f__V",
               "Java_a_B_f__La", "Java_a_B_caf_000E9", "Java_a_B__00041", "Java_a_B_f_2",
               "Java_a_B_f_0002e", "Java_a_B_f_000", "java_a_B_f");
  CAPTURE(symbol);
  CHECK(parts_of(Demangler{}.demangle(symbol)) == "none");
}

TEST_CASE("the filter replaces whole symbols and copies every other byte") {
  CHECK(filtered("\xFF(Java_a_B_f+20)\r\n") == "\xFF(a.B.f+20)\r\n");
  CHECK(filtered("_Java_a_B_f@8 Java_a_B_f@plt JavaCritical_a_B_f___3I") ==
        "a.B.f a.B.f@plt a.B.f(int[])");
  const std::string untouched = "xJava_a_B_f __Java_a_B_f _Z10Java_a_B_fv Java_a Java";
  CHECK(filtered(untouched) == untouched);
}

TEST_CASE("the filter finds a symbol that a terminal would show in colour") {
  CHECK(filtered("\x1b[33mJava_a_B_f\x1b[m") == "\x1b[33ma.B.f\x1b[m");
  CHECK(filtered("\x1b[01;31m\x1b[K_Java_a_B_f") == "\x1b[01;31m\x1b[Ka.B.f");
  const std::string untouched = "[33mJava_a_B_f \x1b[33mmJava_a_B_f mJava_a_B_f";
  CHECK(filtered(untouched) == untouched);
}

TEST_CASE("the filter gives the same bytes however its input is cut") {
  RandomMethods random{2};
  constexpr auto glue =
      std::to_array<std::string_view>({" ", "\n", "_", "@", "@16", "J", "Java", "JavaCritical_",
                                       "\xC3", "+", "x", "\n_", "\x1b[1;3m", "\x1b[", "m"});
  for (int round = 0; round < 300; ++round) {
    std::string text;
    for (int part = 0; part < 30; ++part) {
      text += random.below(3) == 0 ? JniNames{random.method()}.text(NameForm::long_name)
                                   : glue.at(random.below(glue.size()));
    }
    const std::string whole = filtered(text);
    REQUIRE(filtered(text, [] { return 1; }) == whole);
    REQUIRE(filtered(text, [&] { return 1 + random.below(40); }) == whole);
  }
}

}  // namespace
}  // namespace jnisym::testing
