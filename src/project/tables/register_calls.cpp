// Where the analysis knows the class, table and count of a RegisterNatives call, nothing has to be
// inferred. With the table {f, g, h} and RegisterNatives(A, table, 2):
//
//   f   A declares it                     registered
//   g   A has no such native              stale, even if another class has one
//   h   A declares it, beyond the count   not registered, though the table matches A

#include "project/tables/register_calls.hpp"

#include <ranges>
#include <tuple>

#include "symbol/decoration.hpp"

namespace jnisym {
namespace {

class CallMatcher {
public:
  CallMatcher(const RegistrationContext& context, const NativeIndex& natives,
              const ClassIndex& classes)
      : library_{context.library},
        analysis_{context.analysis},
        has_dependents_{context.has_dependents},
        natives_{natives},
        classes_{classes} {}

  RegisterCallMatches match_calls() && {
    for (const RegisterNativesCall& call : analysis_.registrations) {
      if (classes_.is_input(call.class_name)) {
        calls_.push_back(&call);
        continue;
      }
      for (const RegisteredNative& entry : call.entries) {
        other_call_addresses_.insert(entry.address.value_or(0));
      }
    }
    match_call_entries();
    add_remaining_static_entries();
    add_dynamic_tables();
    add_patched_entries();
    return std::move(result_);
  }

private:
  using EntryKey = std::pair<std::string_view, std::string_view>;  ///< A name and a descriptor.

  /// Only Android strips the '!' of a fast native. To any other JVM it is part of the descriptor.
  [[nodiscard]] TableEntry to_registered_entry(TableEntry entry) const {
    if (entry.has_fast_jni_prefix && library_.target.os != Os::android) {
      entry.descriptor.insert(0, "!");
    }
    return entry;
  }

  [[nodiscard]] TableEntry to_registered_entry(const RegisteredNative& entry) const {
    return to_registered_entry(TableEntry{.name = entry.name,
                                          .descriptor = entry.descriptor,
                                          .address = entry.address.value_or(0),
                                          .has_fast_jni_prefix = entry.has_fast_jni_prefix});
  }

  [[nodiscard]] RegistrationStatus get_status(const CallingFunction& caller) const {
    if (caller.is_unused && library_.has_load_hook() && !has_dependents_ &&
        !library_.framework.registers_without_load_hook) {
      return RegistrationStatus::by_unused_function;
    }
    if (std::ranges::any_of(caller.entry_points, is_method_symbol)) {
      return RegistrationStatus::registered_by_native;
    }
    // JNI_OnLoad_NAME is called only in a library that is linked into the JVM's executable.
    const bool requires_static_linking =
        !caller.has_other_callers && !caller.entry_points.empty() &&
        std::ranges::all_of(caller.entry_points, [](const std::string& name) {
          return name.starts_with("JNI_OnLoad_");
        });
    return requires_static_linking ? RegistrationStatus::never_registered
                                   : RegistrationStatus::registered;
  }

  /// RegisterNatives also finds inherited methods.
  [[nodiscard]] const Native* resolve_entry(std::string_view class_name,
                                            const TableEntry& entry) const {
    const auto find_native = [&](std::string_view name) {
      return natives_.find(name, entry.name, entry.descriptor);
    };
    const auto ends_search = [&](std::string_view name) {
      return !classes_.is_input(name) || find_native(name) != nullptr;
    };
    SuperclassCache cache;
    return find_native(classes_.search_superclasses(class_name, ends_search, cache).name);
  }

  /// If this library's tables repeat a key more or less often than its fallback library registers
  /// it, the calls do not say which classes have it, and attribution must decide.
  [[nodiscard]] std::set<EntryKey> find_inconsistent_keys() const {
    if (analysis_.basis != LookupAnalysis::Basis::fallback) {
      return {};
    }
    std::map<EntryKey, std::set<std::string_view>> classes_by_key;
    for (const RegisterNativesCall* call : calls_) {
      for (const RegisteredNative& entry : call->entries) {
        classes_by_key[{entry.name, entry.descriptor}].insert(call->class_name);
      }
    }
    std::map<EntryKey, std::size_t> entry_counts;
    for (const TableEntry& entry : library_.tables | std::views::join) {
      ++entry_counts[{entry.name, entry.descriptor}];
    }
    std::erase_if(entry_counts,
                  [&](const auto& row) { return classes_by_key[row.first].size() == row.second; });
    return {std::from_range, std::views::keys(entry_counts)};
  }

  void match_call_entries() {
    const std::set<EntryKey> inconsistent_keys = find_inconsistent_keys();
    std::vector<UnmatchedEntry> unmatched_entries;
    std::set<std::pair<const JavaClass*, std::string>> matched_names;
    std::map<const JavaClass*, const RegisterNativesCall*> first_calls;
    std::set<const JavaClass*> classes_with_several_tables;
    for (const RegisterNativesCall* call : calls_) {
      const JavaClass* const type = &classes_.find_scanned(call->class_name)->type;
      if (first_calls.try_emplace(type, call).first->second->entries != call->entries) {
        classes_with_several_tables.insert(type);
      }
      for (const RegisteredNative& registered : call->entries) {
        if (inconsistent_keys.contains({registered.name, registered.descriptor})) {
          continue;
        }
        if (registered.address) {
          matched_addresses_.insert(*registered.address);
        } else {
          matched_keys_.emplace(registered.name, registered.descriptor);
        }
        TableEntry entry = to_registered_entry(registered);
        if (const Native* const native = resolve_entry(call->class_name, entry)) {
          result_.registrations.add_status(*native,
                                           get_status(analysis_.functions[call->function]));
          matched_names.emplace(type, entry.name);
        } else {
          unmatched_entries.push_back(
              {std::move(entry), type, !library_.framework.has_alternative_tables});
        }
      }
    }
    std::set<std::tuple<const JavaClass*, std::string, std::string>> added;
    for (UnmatchedEntry& unmatched : unmatched_entries) {
      // Code that registers one name on one class in several calls is trying versions in turn.
      unmatched.is_stale &= !matched_names.contains({unmatched.type, unmatched.entry.name}) ||
                            !classes_with_several_tables.contains(unmatched.type);
      if (added.emplace(unmatched.type, unmatched.entry.name, unmatched.entry.descriptor).second) {
        result_.registrations.unmatched_entries.push_back(std::move(unmatched));
      }
    }
  }

  /// Empty if some call could register entries that the analysis did not see.
  [[nodiscard]] std::map<std::uint64_t, const RegisterNativesCall*> index_calls_by_last_entry()
      const {
    std::map<std::uint64_t, const RegisterNativesCall*> calls;
    if (analysis_.incomplete.empty() &&
        std::ranges::all_of(analysis_.registrations, &RegisterNativesCall::has_all_entries)) {
      for (const RegisterNativesCall* call : calls_) {
        if (const auto last = call->entries.empty() ? std::nullopt : call->entries.back().address) {
          calls.emplace(*last, call);
        }
      }
    }
    return calls;
  }

  /// Adds the static tables, without the matched entries and those beyond the count of a call.
  void add_remaining_static_entries() {
    auto calls_by_last_entry = index_calls_by_last_entry();
    auto& [registrations, sequences] = result_;
    for (const EntrySequence& sequence : library_.tables) {
      sequences.emplace_back();
      const RegisterNativesCall* preceding_call = nullptr;
      for (const TableEntry& static_entry : sequence) {
        if (matched_addresses_.contains(static_entry.address) ||
            matched_keys_.contains({static_entry.name, static_entry.descriptor})) {
          preceding_call = calls_by_last_entry[static_entry.address];
          sequences.emplace_back();
          continue;
        }
        TableEntry entry = to_registered_entry(static_entry);
        const Native* const native =
            preceding_call == nullptr ? nullptr : resolve_entry(preceding_call->class_name, entry);
        if (native != nullptr && !registrations.natives.contains(native) &&
            !other_call_addresses_.contains(entry.address)) {
          registrations.beyond_count.insert(native);
        } else {
          preceding_call = nullptr;
          sequences.back().push_back(std::move(entry));
        }
      }
    }
    std::erase_if(sequences, std::ranges::empty);
  }

  /// Adds the tables that are built at run time for a class that is unknown or not an input.
  void add_dynamic_tables() {
    const auto is_static = [](const RegisteredNative& entry) { return entry.address.has_value(); };
    for (const RegisterNativesCall& call : analysis_.registrations) {
      if (!call.entries.empty() && std::ranges::none_of(call.entries, is_static) &&
          analysis_.basis == LookupAnalysis::Basis::own_code &&
          !classes_.is_input(call.class_name)) {
        EntrySequence& sequence = result_.remaining_entries.emplace_back();
        for (const RegisteredNative& entry : call.entries) {
          sequence.push_back(to_registered_entry(entry));
        }
      }
    }
  }

  /// Adds the static entries whose function is stored at run time, for calls with an unknown class.
  /// `find_tables` misses them, because they have only two relocated words.
  void add_patched_entries() {
    std::set<std::uint64_t> addresses;
    for (const TableEntry& entry : library_.tables | std::views::join) {
      addresses.insert(entry.address);
    }
    for (const RegisterNativesCall& call : analysis_.registrations) {
      for (const RegisteredNative& entry : call.entries) {
        if (call.class_name.empty() && entry.address && addresses.insert(*entry.address).second) {
          result_.remaining_entries.push_back({to_registered_entry(entry)});
        }
      }
    }
  }

  const NativeLibrary& library_;
  const LookupAnalysis& analysis_;
  bool has_dependents_;
  const NativeIndex& natives_;
  const ClassIndex& classes_;
  std::vector<const RegisterNativesCall*> calls_;  ///< Those on an input class.
  std::set<std::uint64_t> other_call_addresses_;   ///< Of the entries of the other calls.
  std::set<std::uint64_t> matched_addresses_;
  std::set<EntryKey> matched_keys_;
  RegisterCallMatches result_;
};

}  // namespace

RegisterCallMatches match_register_calls(const RegistrationContext& context,
                                         const NativeIndex& natives, const ClassIndex& classes) {
  return CallMatcher{context, natives, classes}.match_calls();
}

}  // namespace jnisym
