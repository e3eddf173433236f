#include "cli/render/wrapping.hpp"

#include "jnisym/support/text.hpp"

namespace jnisym::cli {
namespace {

std::size_t end_of_row(std::string_view line, std::size_t room) {
  if (line.size() <= room) {
    return line.size();
  }
  const std::size_t end = std::min(line.rfind(' ', room), line.find(" '-keep"));
  const std::size_t earliest = line.starts_with("'-keep") ? line.find('\'', 1) : 0;
  return std::min(end != npos && end > earliest ? end : line.find(' ', earliest), line.size());
}

}  // namespace

std::vector<std::string_view> wrapped(std::string_view text, std::size_t room) {
  std::vector<std::string_view> rows;
  for (std::string_view line : split(text, '\n')) {
    const bool stays_whole = line.starts_with('-') || line.ends_with(';');
    while (!line.empty()) {
      rows.push_back(line.substr(0, stays_whole ? npos : end_of_row(line, room)));
      line = trim(line.substr(rows.back().size()));
    }
  }
  return rows;
}

}  // namespace jnisym::cli
