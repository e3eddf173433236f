#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "jnisym/codes/group.hpp"

namespace jnisym {

/// A value of a group, with its names.
struct Code {
  const Group* group = nullptr;
  std::int64_t value = 0;
  /// One constant; for a bit set one for each bit, ascending; none for an unnamed version.
  std::vector<const Constant*> constants{};
  std::int64_t unnamed_bits = 0;
  bool given_by_name = false;
};

/// Empty if the group has no such value. A bit set has every value.
[[nodiscard]] std::optional<Code> decode(const Group& group, std::int64_t value);

/// "17.0.0", if the code is a version word.
[[nodiscard]] std::optional<std::string> version_of(const Code& code);

void append_name(std::string& out, const Group& group, const Constant& constant);
[[nodiscard]] std::string full_name(const Group& group, const Constant& constant);
/// "JVMTI_PHASE_START", "A|B|0x8", "0" for no bits, or "17.0.0" for a version with no name.
void append_names(std::string& out, const Code& code);
[[nodiscard]] std::string names_of(const Code& code);
/// In decimal for an enumeration, and otherwise in hex.
void append_value(std::string& out, const Group& group, std::int64_t value);

/// Reads codes as people type them: a number, a name, or for a bit set several joined by '|'.
/// A name may be in any case, with or without its prefix and its underscores.
class CodeReader {
public:
  explicit CodeReader(const Group& group) : group_{&group} {}

  [[nodiscard]] const Group& group() const { return *group_; }
  /// Empty if the group has no such code. Throws InputError if the text is malformed.
  [[nodiscard]] std::optional<Code> read(std::string_view text);
  /// The name that an unknown one was probably meant to be.
  [[nodiscard]] std::optional<std::string> suggest(std::string_view text);

private:
  friend struct CodeParser;
  const Constant* find_name(std::string_view name);

  const Group* group_;
  std::unordered_map<std::string, const Constant*> by_name_;  ///< Filled at the first name.
  std::vector<std::string> prefix_keys_;  ///< What a name may have before its stem.
  std::string key_;
};

}  // namespace jnisym
