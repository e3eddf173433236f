#pragma once

#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <random>
#include <string>
#include <vector>

#include "classes/java_class.hpp"
#include "support/expected.hpp"

namespace jnisym::testing {

/// "OFFSET: message" of the InputError that `step` throws or the ParseError that it returns, or
/// "accepted".
template <typename Step>
std::string fault_of(const Step& step) {
  try {
    if constexpr (requires { value_or_throw(step()); }) {
      value_or_throw(step());
    } else {
      static_cast<void>(step());
    }
    return "accepted";
  } catch (const InputError& error) {
    return formatted("{}: {}", error.where().offset.value_or(0), error.what());
  }
}

/// Up to `longest` of the letters, chosen at random.
inline std::string random_text(std::mt19937& random, std::string_view letters,
                               std::size_t longest) {
  std::string text(random() % (longest + 1), '\0');
  for (char& c : text) {
    c = letters[random() % letters.size()];
  }
  return text;
}

/// From a name and static natives such as "f(I)V".
inline JavaClass make_class(const std::string& name, const std::vector<std::string>& natives) {
  JavaClass type{ClassName::parse(name)};
  for (const std::string& native : natives) {
    const std::size_t open = native.find('(');
    type.natives.push_back({MethodName::parse(native.substr(0, open)),
                            MethodDescriptor::parse(native.substr(open)), Receiver::type});
  }
  return type;
}

}  // namespace jnisym::testing
