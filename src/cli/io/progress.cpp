#include "cli/io/progress.hpp"

#include "jnisym/support/format.hpp"
#include "support/system/os.hpp"

namespace jnisym::cli {
namespace {

bool show(std::string_view text) noexcept {
  try {
    const auto stream = os::File::standard_error();
    if (stream.is_terminal() && os::environment("TERM") != "dumb") {
      stream.write(formatted("\r\x1b[K{}", text));
      return true;
    }
    return false;
  } catch (const std::exception&) {
    return false;  // Progress is not worth failing for.
  }
}

}  // namespace

Progress::~Progress() {
  if (is_shown_) {
    show("");
  }
}

void Progress::update(std::uint64_t done) {
  if (const auto now = std::chrono::steady_clock::now(); now >= next_) {
    next_ = now + std::chrono::milliseconds{200};
    is_shown_ = show(formatted("jnisym: {} {} read", done, things_));
  }
}

}  // namespace jnisym::cli
