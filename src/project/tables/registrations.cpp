// Where the analysis does not show the class of a table, its entries are matched in three steps:
// with the natives that the classes named by the library inherit, with those classes' own natives,
// and finally with the natives of all input classes.

#include "project/tables/registrations.hpp"

#include <ranges>

#include "jnisym/symbol/demangle.hpp"
#include "project/tables/register_calls.hpp"

namespace jnisym {
namespace {

/// A native such as registerNatives receives its class as an argument, so an export names one too.
ClassNameSet collect_named_classes(const NativeLibrary& library) {
  ClassNameSet names = library.strings.classes;
  Demangler demangler;
  for (const std::string& symbol : library.exports) {
    if (const auto method = demangler.demangle(symbol)) {
      names.emplace(method->owner);
    }
  }
  return names;
}

SignatureIndex index_signatures(const ClassNameSet& class_names, const NativeIndex& natives) {
  std::vector<std::span<const Native>> natives_by_class;
  for (const std::string& name : class_names) {
    natives_by_class.push_back(natives.find_by_class(name));
  }
  return SignatureIndex{natives_by_class};
}

ClassNameSet collect_input_superclasses(const ClassNameSet& names, const ClassIndex& classes) {
  ClassNameSet superclasses;
  for (const std::string& name : names) {
    const ClassDeclaration* type = classes.is_input(name) ? classes.find(name) : nullptr;
    while (type != nullptr && classes.is_input(type->superclass) &&
           superclasses.insert(type->superclass).second) {
      type = classes.find(type->superclass);
    }
  }
  return superclasses;
}

/// RegisterNatives also finds inherited methods. Moves such entries to `registrations`.
void match_inherited_natives(std::vector<EntrySequence>& sequences, const SignatureIndex& declared,
                             const SignatureIndex& inherited, Registrations& registrations) {
  for (EntrySequence& sequence : sequences) {
    std::erase_if(sequence, [&](const TableEntry& entry) {
      const Signature* const signature = inherited.find(entry);
      const bool is_inherited =
          signature != nullptr && signature->natives.size() == 1 && declared.find(entry) == nullptr;
      if (is_inherited) {
        registrations.add_status(*signature->natives[0], RegistrationStatus::registered);
      }
      return is_inherited;
    });
  }
}

void add_attribution(const Attribution& attribution, RegistrationStatus status_if_certain,
                     Registrations& registrations) {
  for (const auto& [native, evidence] : attribution.evidence) {
    registrations.add_status(*native, evidence == TableEvidence::certain
                                          ? status_if_certain
                                          : RegistrationStatus::ambiguous);
  }
}

bool is_inside_table(const UnattributedEntry& entry) {
  return entry.preceding_class != nullptr && entry.preceding_class == entry.following_class;
}

/// An entry at the edge of a table may start the table of a class that is not an input.
UnmatchedEntry classify_entry(const UnattributedEntry& unattributed, const NativeLibrary& library,
                              const NativeIndex& natives) {
  const auto has_overload = [&](const JavaClass* type) {
    return type != nullptr &&
           !natives.find_overloads(type->name.internal_form(), unattributed.entry.name).empty();
  };
  const JavaClass* const type =
      unattributed.preceding_class == nullptr || has_overload(unattributed.following_class)
          ? unattributed.following_class
          : unattributed.preceding_class;
  const bool is_stale = type != nullptr && !library.framework.has_alternative_tables &&
                        (is_inside_table(unattributed) || library.strings.unknown_classes.empty() ||
                         has_overload(type));
  return {unattributed.entry, type, is_stale};
}

}  // namespace

const SignatureIndex& TableMatcher::get_all_signatures() {
  return all_signatures_ ? *all_signatures_ : all_signatures_.emplace(natives_->get_classes());
}

/// A group of unattributed entries may be the table of a class that was renamed, or whose name is
/// built at run time. A single entry next to a known table is more likely stale.
void TableMatcher::match_unattributed(std::span<const UnattributedEntry> entries,
                                      const NativeLibrary& library, Registrations& registrations) {
  const auto is_same_group = [](const auto& a, const auto& b) { return a.group == b.group; };
  std::vector<EntrySequence> other_tables;
  for (const std::span<const UnattributedEntry> group :
       entries | std::views::chunk_by(is_same_group)) {
    const auto match_count = std::ranges::count_if(group, [&](const UnattributedEntry& member) {
      return get_all_signatures().find(member.entry) != nullptr;
    });
    const UnattributedEntry& first = group.front();
    const bool is_isolated = first.preceding_class == nullptr && first.following_class == nullptr;
    if (!is_inside_table(first) && match_count > (is_isolated ? 0 : 1)) {
      other_tables.emplace_back(std::from_range,
                                group | std::views::transform(&UnattributedEntry::entry));
      continue;
    }
    for (const UnattributedEntry& member : group) {
      registrations.unmatched_entries.push_back(classify_entry(member, library, *natives_));
    }
  }
  if (!other_tables.empty()) {
    const Attribution attribution = attribute_entries(other_tables, get_all_signatures());
    add_attribution(attribution, RegistrationStatus::class_not_named, registrations);
    for (const auto& [entry, preceding_class, following_class, group] : attribution.unattributed) {
      registrations.unmatched_entries.push_back(
          {entry, preceding_class != nullptr ? preceding_class : following_class, false});
    }
  }
}

Registrations TableMatcher::match_tables(const RegistrationContext& context) {
  auto [registrations, sequences] = match_register_calls(context, *natives_, *classes_);
  if (!sequences.empty()) {
    const ClassNameSet named_classes = collect_named_classes(context.library);
    const SignatureIndex declared = index_signatures(named_classes, *natives_);
    Attribution attribution = attribute_entries(sequences, declared);
    if (!attribution.unattributed.empty()) {
      const SignatureIndex inherited =
          index_signatures(collect_input_superclasses(named_classes, *classes_), *natives_);
      match_inherited_natives(sequences, declared, inherited, registrations);
      attribution = attribute_entries(sequences, declared);
    }
    add_attribution(attribution, RegistrationStatus::registered, registrations);
    match_unattributed(attribution.unattributed, context.library, registrations);
  }
  return std::move(registrations);
}

}  // namespace jnisym
