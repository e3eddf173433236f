#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>

#include "jni/native_library.hpp"
#include "project/tables/attribution.hpp"

namespace jnisym {

/// The evidence that a library registers a native, from weakest to strongest.
enum class RegistrationStatus : std::uint8_t {
  ambiguous,           ///< A table has it, but that table could belong to another class.
  class_not_named,     ///< A table matches only its class, which the library never names.
  by_unused_function,  ///< Nothing calls the function that registers it.
  never_registered,    ///< The code that registers it is never called in a shared library.
  registered,
  registered_by_native,  ///< An exported native registers it, so no load hook is required.
};

/// A table entry that matches no native.
struct UnmatchedEntry {
  TableEntry entry;
  const JavaClass* type;  ///< The class that its table is for, or null if unknown.
  bool is_stale;          ///< It is certainly registered on `type`, which throws.
};

/// What one library passes to RegisterNatives.
struct Registrations {
  std::map<const Native*, RegistrationStatus> natives{};
  std::set<const Native*> beyond_count{};  ///< Their entries follow the count of a call.
  std::vector<UnmatchedEntry> unmatched_entries{};

  /// Keeps the stronger of `status` and the current status of `native`.
  void add_status(const Native& native, RegistrationStatus status) {
    RegistrationStatus& current = natives.try_emplace(&native, status).first->second;
    current = std::max(current, status);
  }
};

/// A library, with what the other libraries contribute to the interpretation of its tables.
struct RegistrationContext {
  const NativeLibrary& library;
  const LookupAnalysis& analysis;  ///< Its own, or that of its fallback library.
  bool has_dependents = false;
};

/// Matches the table entries of libraries with natives. Borrows both indexes.
class TableMatcher {
public:
  TableMatcher(const NativeIndex& natives, const ClassIndex& classes)
      : natives_{&natives}, classes_{&classes} {}

  [[nodiscard]] Registrations match_tables(const RegistrationContext& context);

private:
  [[nodiscard]] const SignatureIndex& get_all_signatures();
  void match_unattributed(std::span<const UnattributedEntry> entries, const NativeLibrary& library,
                          Registrations& registrations);

  const NativeIndex* natives_;
  const ClassIndex* classes_;
  std::optional<SignatureIndex> all_signatures_;  ///< Lazy, because most checks never use it.
};

}  // namespace jnisym
