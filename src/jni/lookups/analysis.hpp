#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "jni/lookups/string_pool.hpp"
#include "jni/model/lookup.hpp"
#include "object/object_file.hpp"

namespace jnisym {

/// The results of the queries on a library's JNI calls. Some calls may be missing.
struct LookupAnalysis {
  enum class Basis : std::uint8_t {
    none,  ///< There is no lifter for its CPU.
    own_code,
    /// The code of a fallback library. No address is known.
    fallback,
  };

  Basis basis = Basis::none;
  std::vector<CallingFunction> functions{};
  std::vector<Lookup> lookups{};  ///< Sorted, each once.
  std::vector<RegisterNativesCall> registrations{};
  std::vector<IncompleteFunction> incomplete{};
  /// Class names and descriptors that the code refers to, but that no lookup or registration has.
  /// Sorted.
  std::vector<std::string> unmatched_strings{};
  /// The descriptors of lookups whose member's name is not known. Sorted.
  std::vector<std::string> unnamed_descriptors{};
  /// The names above that are built at run time. Sorted.
  std::vector<std::string> computed_strings{};
  /// All that JNI_OnLoad can return, ascending. Empty if that is not known.
  std::vector<std::int32_t> hook_results{};
  /// For comparison with a fallback library. Filled only if the code cannot be read, or if it seems
  /// to register natives in a way that was not resolved.
  StringPool string_pool{};
  /// A floating-point parameter counts for `ClassConstraint::position`, as on Windows.
  bool floats_use_integer_slots = false;

  /// Some code has the table offset of RegisterNatives, or imports a helper that may call it.
  bool may_register_natives = false;

  /// Whether it knows the class of some registration.
  [[nodiscard]] bool registers_natives() const;
};

/// `file_name` is the one under which the library is shipped. Throws InputError if it is damaged.
[[nodiscard]] LookupAnalysis analyze_lookups(const ObjectFile& object,
                                             std::span<const Symbol> jni_exports,
                                             std::string_view file_name);

/// "the limit of 64 nested calls was reached in find_field"
[[nodiscard]] std::string describe_limit(const IncompleteFunction& incomplete);

}  // namespace jnisym
