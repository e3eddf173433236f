#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "cli/args/arguments.hpp"
#include "cli/io/console.hpp"
#include "support/replace_files.hpp"

// What the commands that write files have in common.

namespace jnisym::cli {

inline constexpr Option output_option{.name = "--output",
                                      .help = "write one file instead of standard output",
                                      .value = "FILE",
                                      .letter = "-o",
                                      .completion = Completion::files};
inline constexpr Option force_option{.name = "--force",
                                     .help = "replace a file that this command did not generate"};

/// Whether a file's whole text, with LF line endings, is unedited output of the running command.
using OutputRecognizer = std::function<bool(std::string_view text)>;

/// Throws InputError if `path` is, under any name or link, one of `inputs`, or an archive, class or
/// library in a directory among them.
void refuse_replacing_input(const std::string& path, std::span<const std::string> inputs);

/// As `refuse_replacing_input`, and also if `path` is any archive, class, library or source file.
void refuse_unsafe_output(const std::string& path, std::span<const std::string> inputs);

/// Writes to the --output file, unless the run has failed, or else to standard output. Without
/// --force, throws InputError if the file has other text that `is_generated` rejects.
void deliver(std::string text, const Arguments& arguments, Console& console,
             const OutputRecognizer& is_generated);

/// Writes all `files` into `directory`, or none if one is an input or `deliver` would refuse it.
void write_directory(const std::string& directory, const std::vector<TextFile>& files,
                     std::span<const std::string> inputs, const Arguments& arguments,
                     const OutputRecognizer& is_generated);

}  // namespace jnisym::cli
