#pragma once

#include <functional>
#include <string_view>

#include "cli/io/console.hpp"
#include "support/text/lines.hpp"

namespace jnisym::cli {

/// Passes standard input to `receive` in pieces, as it arrives. If there is a console, it is
/// flushed before each wait, so that a program that writes a line and waits for the answer gets it.
void read_standard_input(const std::function<void(std::string_view)>& receive,
                         Console* console = nullptr);

/// The same, a line at a time.
void read_standard_input_lines(LineSplitter::Receive receive, Console* console = nullptr);

}  // namespace jnisym::cli
