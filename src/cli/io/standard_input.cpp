#include "cli/io/standard_input.hpp"

namespace jnisym::cli {

void read_standard_input(const std::function<void(std::string_view)>& receive, Console* console) {
  const os::File input = os::File::standard_input();
  const bool can_block = input.status().type != os::FileType::regular;
  std::string buffer(std::size_t{1} << 16U, '\0');
  while (true) {
    if (console != nullptr && can_block && !input.is_ready()) {
      console->flush();
    }
    const std::size_t count = input.read_some(buffer);
    if (count == 0) {
      return;
    }
    receive({buffer.data(), count});
  }
}

void read_standard_input_lines(LineSplitter::Receive receive, Console* console) {
  LineSplitter lines{"standard input", std::move(receive)};
  read_standard_input([&](std::string_view piece) { lines.feed(piece); }, console);
  lines.finish();
}

}  // namespace jnisym::cli
