#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace jnisym {

/// What an agent needs to call a JVMTI function, or to be sent an event.
struct Requirements {
  /// The phases, one bit each; see `phase_names`. Zero for any other kind of constant.
  std::uint8_t phases = 0;
  std::int64_t capabilities = 0;  ///< A value of the group "capability"; all are needed.
};

/// "start" and "live", in the order in which a VM goes through them.
[[nodiscard]] std::vector<std::string_view> phase_names(const Requirements& requirements);
/// "can_get_line_numbers"
[[nodiscard]] std::vector<std::string> capability_names(const Requirements& requirements);

/// One named value and all that is known of it.
struct Constant {
  std::int64_t value;
  std::string_view stem;     ///< Its name after the group's prefix.
  std::string_view meaning;  ///< For a function, its C prototype.
  std::string_view cause{};  ///< What usually leads to it; for errors only.
  unsigned since = 0;        ///< The first JDK that has it; 0 for 8 or earlier.
  /// A bound, mask or second name. It gives its value, but no value decodes to it.
  bool is_alias = false;
  /// Its name does not have the group's prefix, so `stem` is all of it.
  bool is_whole_name = false;
  Requirements requirements{};
};

enum class Encoding : std::uint8_t {
  enumeration,      ///< Written in decimal.
  function_table,   ///< The numbers of functions, also in decimal.
  hex_enumeration,  ///< Values that are themselves bit patterns.
  bit_set,
  jvmti_version,  ///< Interface, major, minor and micro in one word.
  jni_version,    ///< Major and minor in one word.
};

/// The constants that one argument or result can take.
struct Group {
  std::string_view name;
  std::string_view prefix;
  Encoding encoding;
  std::span<const Constant> (*constants)();
  std::string_view summary;
  std::string_view other_name{};
};

[[nodiscard]] std::span<const Group> all_groups();

/// Ignores case, takes '_' for '-' and a leading "jvmti-". Null if there is no such group.
[[nodiscard]] const Group* find_group(std::string_view name);

/// The group that has a constant of this full name, in any case: "JVMTI_EVENT_BREAKPOINT" or
/// "FindClass". Null if there is none.
[[nodiscard]] const Group* find_group_of(std::string_view full_name);

}  // namespace jnisym
