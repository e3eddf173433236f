#include "check/lookups/class_search_scope.hpp"

#include "project/obfuscation.hpp"

namespace jnisym {
namespace {

/// The first three components of the package of `class_name`.
std::string_view get_package_root(std::string_view class_name) {
  const std::string_view package = folder_of(class_name);
  std::string_view rest = package;
  for (int component = 0; component < 3; ++component) {
    take_until(rest, '/');
  }
  return package.substr(0, package.size() - rest.size());
}

}  // namespace

ContainerClasses& ContainerClassCache::get_classes(std::set<const Source*> containers) {
  if (classes_by_container_.empty()) {
    for (const FoundClass* found : inputs_->classes) {
      classes_by_container_[&inputs_->source(found->source)].push_back(found);
    }
  }
  std::erase_if(containers, [&](const Source* container) {
    return !classes_by_container_.contains(container);
  });
  const auto [entry, is_new] = entries_.try_emplace(std::move(containers));
  ContainerClasses& classes = entry->second;
  if (!is_new) {
    return classes;
  }
  std::size_t obfuscated_count = 0;
  bool has_one_letter_name = false;
  for (const Source* const container : entry->first) {
    for (const FoundClass* const found : classes_by_container_.at(container)) {
      const std::string_view name = found->type.name.internal_form();
      classes.class_names.push_back(name);
      classes.packages.insert(folder_of(name));
      if (has_obfuscated_name(found->type)) {
        ++obfuscated_count;
        has_one_letter_name |= after_last(found->type.name.without_package(), '$').size() == 1;
      }
    }
  }
  // Source code has a few such names too, as in Query$op, but a shrinker starts with one letter.
  classes.is_obfuscated =
      has_one_letter_name && obfuscated_count > classes.class_names.size() / 1000;
  return classes;
}

ClassSearchScope::ClassSearchScope(const LibraryGroup& group, const Project& project,
                                   ContainerClassCache& cache)
    : index_{&project.classes} {
  std::set<const Source*> containers;
  for (const std::string& name : group.classes) {
    if (const Source* const container = index_->source_of(name)) {
      containers.insert(container);
      package_roots_.insert(get_package_root(name));
    }
  }
  std::unordered_set<std::string_view> class_names;
  for (const NativeLibrary* const library : group.libraries) {
    containers.insert(library->source);
    for (const Lookup& lookup : project.get_analysis(*library).lookups) {
      member_names_.insert(lookup.name);
      if (class_names.insert(lookup.owner.name).second && !is_runtime_class(lookup.owner.name)) {
        containers.insert(index_->source_of(lookup.owner.name));
      }
    }
  }
  classes_ = &cache.get_classes(std::move(containers));
}

bool ClassSearchScope::covers_package(std::string_view class_name) const {
  return classes_->packages.contains(folder_of(class_name)) ||
         (is_obfuscated() && package_roots_.contains(get_package_root(class_name)));
}

std::string_view ClassSearchScope::find_by_simple_name(std::string_view class_name) {
  auto& by_simple_name = classes_->by_simple_name;
  if (by_simple_name.empty()) {
    for (const std::string_view name : classes_->class_names) {
      const auto [entry, is_first] = by_simple_name.try_emplace(after_last(name, '/'));
      entry->second = is_first ? name : "";
    }
  }
  const auto entry = by_simple_name.find(after_last(class_name, '/'));
  return entry == by_simple_name.end() ? "" : entry->second;
}

bool ClassSearchScope::has_member(const Lookup& lookup, const MemberPredicate& is_match) {
  if (search_order_.empty()) {
    search_order_ = classes_->class_names;
    std::ranges::stable_partition(search_order_, [&](std::string_view name) {
      return package_roots_.contains(get_package_root(name));
    });
  }
  while (std::ranges::none_of(members_.find(lookup), is_match)) {
    if (indexed_count_ == search_order_.size()) {
      return false;
    }
    const std::size_t end = std::min(indexed_count_ + indexed_count_ / 4 + 1, search_order_.size());
    for (; indexed_count_ < end; ++indexed_count_) {
      members_.add(*index_->find(search_order_[indexed_count_]), member_names_);
    }
  }
  return true;
}

}  // namespace jnisym
