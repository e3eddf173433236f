#pragma once

#include "project/tables/registrations.hpp"

namespace jnisym {

struct RegisterCallMatches {
  Registrations registrations{};
  std::vector<EntrySequence> remaining_entries{};  ///< Their class must be inferred.
};

/// Matches the entries that the analysis shows to be registered on an input class.
[[nodiscard]] RegisterCallMatches match_register_calls(const RegistrationContext& context,
                                                       const NativeIndex& natives,
                                                       const ClassIndex& classes);

}  // namespace jnisym
