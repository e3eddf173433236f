#include "generate/keep_rules/collector.hpp"

#include <algorithm>

#include "jni/model/name_shapes.hpp"
#include "jni/resolve/declared_types.hpp"
#include "support/system/task_pool.hpp"
#include "support/text/string_map.hpp"

namespace jnisym {
namespace {

constexpr std::string_view string_constructor = "(Ljava/lang/String;)V";

bool is_well_formed(const Lookup& lookup) {
  return !lookup.descriptor.contains('.') &&
         (lookup.is_field() ? is_field_descriptor(lookup.descriptor)
                            : is_method_descriptor(lookup.descriptor));
}

bool is_class_or_array(std::string_view name) {
  return name.starts_with('[') ? is_field_descriptor(name) : !ClassName::find_fault(name);
}

/// The classes that the texts name: with slashes, as a descriptor, or with dots for a ClassLoader.
/// A linker may store a name as the end of a longer string.
std::set<std::string> classes_named_by(std::span<const std::string> texts,
                                       const ClassIndex& classes) {
  constexpr std::size_t longest_name = 512;
  std::set<std::string> named;
  for (const std::string& text : texts) {
    const bool is_descriptor = text.ends_with(';');
    const std::string name =
        replaced(text.substr(0, text.size() - (is_descriptor ? 1 : 0)), '.', '/');
    for (std::size_t start = name.size() - std::min(name.size(), longest_name); start < name.size();
         ++start) {
      const std::string_view end = std::string_view{name}.substr(start);
      if ((!is_descriptor || (start > 0 && name[start - 1] == 'L')) && classes.is_input(end)) {
        named.emplace(end);
      }
    }
  }
  return named;
}

/// The classes that declare a member that is among `wanted`, as its name and descriptor joined. The
/// others are read but not kept.
std::vector<std::string_view> classes_with_any(const StringSet& wanted,
                                               std::span<const FoundClass* const> classes) {
  constexpr std::size_t classes_per_task = 256;
  const auto is_wanted = [&](const ClassMember& member) {
    return wanted.contains(member.name + member.descriptor);
  };
  const auto search = [&](std::size_t task) {
    const auto rest = classes.subspan(task * classes_per_task);
    std::vector<std::string_view> found;
    for (const FoundClass* each : rest.first(std::min(rest.size(), classes_per_task))) {
      const ClassDeclaration type = each->read_declaration();
      if (std::ranges::any_of(type.fields, is_wanted) ||
          std::ranges::any_of(type.methods, is_wanted)) {
        found.emplace_back(each->type.name.internal_form());
      }
    }
    return found;
  };
  std::vector<std::string_view> all;
  for (const auto& some : make_in_parallel(classes.size() / classes_per_task + 1, search, {})) {
    all.append_range(some);
  }
  return all;
}

std::vector<const JavaClass*> select_classes_with_natives(const Inputs& inputs) {
  std::vector<const JavaClass*> classes;
  for (const FoundClass* found : inputs.classes) {
    if (!found->type.natives.empty()) {
      classes.push_back(&found->type);
    }
  }
  return classes;
}

/// Whether the index has every supertype that could declare the member of `lookup`.
bool has_all_supertypes(const Ancestry& ancestry, const Lookup& lookup) {
  return ancestry.declaration != nullptr && !is_method_of_object(lookup) &&
         or_else(ancestry.get_missing_superclass(), "java/lang/Object") == "java/lang/Object" &&
         !std::ranges::contains(*ancestry.interfaces, nullptr, &Superinterface::declaration);
}

}  // namespace

KeepCollector::KeepCollector(const Inputs& inputs, const ClassIndex& classes,
                             std::span<const LookupAnalysis* const> analyses)
    : classes_{&classes},
      resolver_{classes},
      with_natives_{select_classes_with_natives(inputs)},
      native_classes_{with_natives_, classes} {
  StringSet wanted;
  std::unordered_set<std::string_view> names;
  for (const LookupAnalysis* analysis : analyses) {
    for (const Lookup& lookup : analysis->lookups) {
      const ClassConstraint owner = resolve_declared_class(lookup, *analysis, classes);
      const bool needs_search = owner.name.empty() ? !lookup.name.starts_with('<')
                                                   : owner.kind != ClassConstraint::Kind::exact;
      if (needs_search && !lookup.name.empty()) {
        wanted.insert(lookup.name + lookup.descriptor);
      }
      names.insert(lookup.name);
    }
  }
  if (!wanted.empty()) {
    for (const std::string_view name : classes_with_any(wanted, inputs.classes)) {
      candidates_.add(*classes.find(name), names);
    }
  }
  for (const JavaClass* type : with_natives_) {
    for (const NativeMethod& native : type->natives) {
      unregistered_natives_[{native.name.text(), native.descriptor.text()}].push_back(type);
    }
  }
}

std::set<std::string> KeepCollector::add_library(const LookupAnalysis& analysis,
                                                 const StringPool& texts,
                                                 std::span<const EntrySequence> tables) {
  Names near;
  Names unaccounted;
  for (const Lookup& lookup : analysis.lookups) {
    const ClassConstraint owner = resolve_declared_class(lookup, analysis, *classes_);
    if (!owner.name.empty() && !is_class_or_array(owner.name)) {
      continue;
    }
    if (lookup.name.empty()) {
      add_class_use(lookup, owner.name);
    } else if (is_well_formed(lookup) && !add_member_lookup(lookup, owner, texts, near)) {
      unaccounted.insert(lookup.name + " " + lookup.descriptor);
    }
    near.insert(owner.name);
  }
  const std::vector<std::string> all_texts = texts.get_strings();
  const NativeClassIndex::Strings strings = native_classes_.find_strings(all_texts);
  add_registrations(analysis, tables, strings);
  for (const std::string& name : classes_named_by(all_texts, *classes_)) {
    kept_[name].is_found_by_name = true;
    near.insert(name);
  }
  Names descriptors = native_classes_.keep_members(strings, kept_);
  add_near_members(near, texts, descriptors);
  for (const std::string& text : analysis.unmatched_strings) {
    if (is_method_descriptor(text) && !descriptors.contains(text)) {
      unaccounted.insert(text);
    } else if (!is_method_descriptor(text) && is_runtime_class(normalize_class_name(text))) {
      kept_[std::string{normalize_class_name(text)}].is_found_by_name = true;
    }
  }
  return unaccounted;
}

void KeepCollector::add_class_use(const Lookup& lookup, const std::string& name) {
  if (lookup.kind == Lookup::Kind::new_array) {
    kept_[name.starts_with('[') ? "[" + name : "[L" + name + ";"];
    return;
  }
  kept_[name].is_found_by_name = true;
  kept_[name].is_allocated |= lookup.kind == Lookup::Kind::alloc_object;
  for (const std::string_view element :
       list_descriptor_classes(name.starts_with('[') ? name : "")) {
    kept_[std::string{element}].is_found_by_name = true;
  }
}

bool KeepCollector::add_member_lookup(const Lookup& lookup, const ClassConstraint& owner,
                                      const StringPool& texts, Names& near) {
  const KeptMember member{lookup.name, lookup.descriptor};
  const Ancestry& ancestry = resolver_.get_ancestry(owner.name);
  if (const auto found = resolver_.resolve_lookup(lookup, ancestry)) {
    kept_[found->owner->name.internal_form()].looked_up.insert(member);
    // A method that overrides this one is kept with it, but a subclass has its own constructors.
    if (owner.kind == ClassConstraint::Kind::exact || !lookup.name.starts_with('<')) {
      return true;
    }
  } else if (owner.kind == ClassConstraint::Kind::exact) {
    if (has_all_supertypes(ancestry, lookup) && lookup.fallback_group == 0 && !lookup.is_optional) {
      undeclared_.insert(formatted("{}.{} {}", owner.name, lookup.name, lookup.descriptor));
    }
    const std::string_view superclass =
        lookup.name.starts_with('<') ? "" : ancestry.get_missing_superclass();
    kept_[std::string{or_else(superclass, owner.name)}].looked_up.insert(member);
    return true;
  }
  bool is_declared = false;
  const std::span<const DeclaredMember> namesakes = candidates_.find(lookup);
  for (const DeclaredMember& found : namesakes) {
    const std::string& name = found.owner->name.internal_form();
    // Nearly every class has a constructor, so one of an unknown class is left to the texts.
    if (owner.name.empty() ? !lookup.name.starts_with('<')
                           : resolver_.get_ancestry(name).is_subtype_of(ancestry)) {
      kept_[name].looked_up.insert(member);
      // The code may have found the class by a name that it put together.
      kept_[name].is_found_by_name |=
          owner.name.empty() &&
          (namesakes.size() == 1 || texts.contains(found.owner->name.without_package()));
      near.insert(name);
      is_declared = true;
    }
  }
  if (!is_declared && (!owner.name.empty() || !lookup.name.starts_with('<'))) {
    kept_[owner.name].looked_up.insert(member);
  }
  return is_declared || !owner.name.empty();
}

/// RegisterNatives fails if a native is gone, so these are kept even where nothing calls them.
void KeepCollector::add_registrations(const LookupAnalysis& analysis,
                                      std::span<const EntrySequence> tables,
                                      const NativeClassIndex::Strings& strings) {
  std::set<KeptMember> in_tables;
  for (const RegisterNativesCall& call : analysis.registrations) {
    for (const RegisteredNative& entry : call.entries) {
      in_tables.insert({entry.name, entry.descriptor});
      if (is_class_or_array(call.class_name) && is_method_descriptor(entry.descriptor) &&
          !classes_->is_input(call.class_name)) {
        kept_[call.class_name].registered.insert({entry.name, entry.descriptor});
      }
    }
  }
  for (const EntrySequence& run : tables) {
    for (const TableEntry& entry : run) {
      in_tables.insert({entry.name, entry.descriptor});
    }
  }
  for (const KeptMember& member : in_tables) {
    if (const auto entry = unregistered_natives_.extract(member)) {
      for (const JavaClass* type : entry.mapped()) {
        kept_[type->name.internal_form()].registered.insert(member);
      }
    }
  }
  for (const std::string_view name : strings) {
    if (!classes_->is_input(name)) {
      continue;
    }
    for (const NativeMethod& native : classes_->find_scanned(name)->type.natives) {
      if (strings.contains(native.name.text())) {
        kept_[std::string{name}].registered.insert({native.name.text(), native.descriptor.text()});
      }
    }
  }
}

void KeepCollector::add_near_members(const Names& near, const StringPool& texts,
                                     Names& descriptors) {
  std::unordered_set<const ClassDeclaration*> visited;
  const auto visit = [&](const ClassDeclaration& type) {
    const bool is_new = !native_classes_.contains(type) && visited.insert(&type).second;
    if (is_new) {
      add_held_members(type, texts, descriptors);
    }
    return is_new;
  };
  for (const std::string& name : near) {
    if (classes_->is_input(name)) {
      visit_supertypes(name, *classes_, visit);
    }
  }
}

/// ThrowNew needs this constructor, and no text shows that.
void KeepCollector::add_string_constructor(const std::string& class_name, KeptClass& kept) {
  const Lookup constructor{Lookup::Kind::method, {}, "<init>", std::string{string_constructor}};
  if (classes_->is_input(class_name) && classes_->is_throwable(class_name) &&
      resolver_.resolve_lookup(constructor, resolver_.get_ancestry(class_name))) {
    kept.looked_up.insert({constructor.name, constructor.descriptor});
  }
}

void KeepCollector::add_held_members(const ClassDeclaration& type, const StringPool& texts,
                                     Names& descriptors) {
  for (const std::vector<ClassMember>* const members : {&type.fields, &type.methods}) {
    for (const ClassMember& member : *members) {
      if (!texts.contains(member.name) || !texts.contains(member.descriptor)) {
        continue;
      }
      descriptors.insert(member.descriptor);
      if (can_be_looked_up(member)) {
        kept_[type.name.internal_form()].looked_up.insert({member.name, member.descriptor});
      }
    }
  }
}

KeptClasses KeepCollector::finish() && {
  for (const JavaClass* type : with_natives_) {
    kept_[type->name.internal_form()].has_natives = true;
  }
  for (auto& [name, kept] : kept_) {
    if (kept.is_found_by_name) {
      add_string_constructor(name, kept);
    }
    kept.is_found_by_name |= !kept.registered.empty();
    kept.is_shrinkable = classes_->is_input(name) || !is_runtime_class(name);
    // An EnumSet or a switch asks an enum for its constants by reflection.
    kept.is_enum = classes_->is_input(name) && classes_->find(name)->superclass == "java/lang/Enum";
  }
  return std::move(kept_);
}

}  // namespace jnisym
