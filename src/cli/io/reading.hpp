#pragma once

#include <span>
#include <string>

#include "check/options.hpp"
#include "cli/args/arguments.hpp"
#include "cli/io/console.hpp"
#include "inputs/class_filter.hpp"
#include "inputs/class_index.hpp"

// What the commands that read files have in common.

namespace jnisym::cli {

inline constexpr Option only_option{.name = "--only",
                                    .help = "take only the classes that match; may be repeated",
                                    .value = "GLOB",
                                    .repeats = true};
inline constexpr Option release_option{
    .name = "--release", .help = "read multi-release jars as Java N does", .value = "N"};
inline constexpr Option classpath_option{
    .name = "--classpath",
    .help = "jars, folders or a JDK with the other classes, separated by colons",
    .value = "PATH",
    .completion = Completion::files,
    .repeats = true};

/// The operands, with each "-" replaced by the lines of standard input. Refuses an unsafe --output.
[[nodiscard]] std::vector<std::string> input_paths(const Arguments& arguments);

/// An index of the inputs and --classpath. It borrows all three arguments. What cannot be read on
/// the class path is reported to `console` when the index first needs it, which fails the run.
[[nodiscard]] ClassIndex make_class_index(const Inputs& inputs, const Arguments& arguments,
                                          Console& console);

/// Reads the paths, showing progress on a terminal, and reports what could not be read, unless it
/// is excluded.
[[nodiscard]] Inputs read_and_report(std::span<const std::string> paths, ReadOptions options,
                                     const Arguments& arguments, Console& console,
                                     const Exclusions& excluded = {});

/// The classes that --only selects. Warns if that leaves none.
[[nodiscard]] std::vector<const FoundClass*> selected_found_classes(const Inputs& inputs,
                                                                    const Arguments& arguments,
                                                                    Console& console);
[[nodiscard]] std::vector<const JavaClass*> selected_classes(const Inputs& inputs,
                                                             const Arguments& arguments,
                                                             Console& console);

void report(std::span<const Error> errors, std::span<const std::string> warnings, Console& console);

/// With --json, gives each input that could not be read its own object.
void list_failures(std::span<const Error> errors, const Arguments& arguments, Console& console);

}  // namespace jnisym::cli
