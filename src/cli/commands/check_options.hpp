#pragma once

#include <string>
#include <vector>

#include "check/options.hpp"
#include "cli/args/arguments.hpp"

// The options that say what a check is about.

namespace jnisym::cli {

constexpr Option make_repeatable(Option option, std::string_view name) {
  option.name = name;
  option.repeats = true;
  return option;
}

inline constexpr Option targets_option = make_repeatable(
    target_option_for("report only on OS-CPU, with * for any; may be repeated"), "--target");
inline constexpr Option require_option = make_repeatable(
    target_option_for("fail unless every library is built for it; may be repeated"), "--require");
inline constexpr Option library_path_option{
    .name = "--library-path",
    .help = "seek needed libraries here too; may be repeated",
    .value = "DIR",
    .letter = "-L",
    .completion = Completion::folders,
    .repeats = true};
inline constexpr Option oldest_option{
    .name = "--oldest",
    .help = "the oldest glibc, glibcxx, macos or android; may be repeated",
    .value = "NAME=VERSION",
    .repeats = true};
inline constexpr Option sysroot_option{.name = "--sysroot",
                                       .help = "meet every need from the system in this folder",
                                       .value = "DIR",
                                       .completion = Completion::folders};
inline constexpr Option exclude_option{
    .name = "--exclude",
    .help = "leave out the classes and files that match; may be repeated",
    .value = "GLOB",
    .repeats = true};
inline constexpr Option strict_option{
    .name = "--strict", .help = "also fail on warnings, and on natives that only a table binds"};
inline constexpr Option allow_option{.name = "--allow",
                                     .help = "make a kind or cause a warning; may be repeated",
                                     .value = "KIND",
                                     .completion = Completion::rules,
                                     .repeats = true};

/// The values that --allow accepts by themselves.
[[nodiscard]] std::vector<std::string_view> list_rules_and_causes();

// These throw InputError for an invalid value.
[[nodiscard]] SearchOptions parse_search_options(const Arguments& arguments);
[[nodiscard]] CheckOptions parse_check_options(const Arguments& arguments);
[[nodiscard]] std::vector<std::string> get_existing_directories(const Arguments& arguments,
                                                                const Option& option);

}  // namespace jnisym::cli
