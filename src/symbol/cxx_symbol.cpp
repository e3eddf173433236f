#include "symbol/cxx_symbol.hpp"

#include <cstdlib>
#include <memory>

#include <cxxabi.h>

#include "jnisym/support/text.hpp"

namespace jnisym {
namespace {

/// "S_", "S3_" and "T0_" repeat an earlier part of a name, so each can double its length.
std::size_t count_back_references(std::string_view symbol) {
  std::size_t count = 0;
  for (std::size_t at = 1; at < symbol.size(); ++at) {
    const char before = symbol[at - 1];
    count += symbol[at] == '_' && (is_upper(before) || is_digit(before)) ? 1U : 0U;
  }
  return count;
}

}  // namespace

std::string readable_symbol(const std::string& symbol) {
  constexpr std::size_t longest = 1024;
  constexpr std::size_t most_back_references = 20;
  if (!symbol.starts_with("_Z") || symbol.size() > longest ||
      count_back_references(symbol) > most_back_references) {
    return symbol;
  }
  const std::unique_ptr<char, decltype(&std::free)> text{
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), &std::free};
  return text ? text.get() : symbol;
}

}  // namespace jnisym
