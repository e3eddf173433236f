#include "inputs/class_index.hpp"

#include <algorithm>
#include <unordered_set>

#include "java/platform.hpp"

namespace jnisym {

const FoundClass* ClassIndex::find_scanned(std::string_view name) const {
  if (const FoundClass* found = inputs_->find_class(name); found != nullptr || !has_class_path()) {
    return found;
  }
  const std::scoped_lock lock{class_path_mutex_};
  if (!class_path_) {
    class_path_ = read_class_path_();
  }
  return class_path_->find_class(name);
}

const ClassDeclaration* ClassIndex::find(std::string_view name) const {
  const FoundClass* const found = find_scanned(name);
  if (found == nullptr) {
    return nullptr;
  }
  std::unique_lock lock{declarations_mutex_};
  if (const auto known = declarations_.find(found); known != declarations_.end()) {
    return &known->second;
  }
  lock.unlock();  // Other threads may read other classes meanwhile.
  ClassDeclaration declaration = found->read_declaration();
  lock.lock();
  return &declarations_.try_emplace(found, std::move(declaration)).first->second;
}

const Source* ClassIndex::source_of(std::string_view name) const {
  const FoundClass* const found = inputs_->find_class(name);
  return found == nullptr ? nullptr : &inputs_->source(found->source);
}

const NativesByName& ClassIndex::get_natives(std::string_view name) const {
  const ClassDeclaration* const type = find(name);
  assert_that(type != nullptr, "get_natives is given a class of the index");
  const std::scoped_lock lock{natives_mutex_};
  const auto [entry, is_new] = natives_.try_emplace(type);
  if (is_new) {
    for (const NativeMethod& method : find_scanned(name)->type.natives) {
      entry->second.methods[method.name.text()].push_back(&method);
    }
    for (const NativeCall& call : type->native_calls) {
      entry->second.calls[call.name].push_back(&call);
    }
  }
  return entry->second;
}

SuperclassMatch ClassIndex::search_superclasses(
    std::string_view name, const std::function<bool(std::string_view)>& is_match,
    SuperclassCache& cache) const {
  SuperclassMatch match{name};
  std::unordered_set<const ClassDeclaration*> visited;
  while (const ClassDeclaration* const type = is_match(match.name) ? nullptr : find(match.name)) {
    if (const std::scoped_lock lock{cache.mutex}; cache.matches.contains(type)) {
      match = cache.matches.at(type);
      break;
    }
    // A class may be its own superclass in a file, though no JVM would load it.
    if (!visited.insert(type).second) {
      match.is_cycle = true;
      for (const auto* next = find(type->superclass); next != type; next = find(next->superclass)) {
        match.name = std::min<std::string_view>(match.name, next->name.internal_form());
      }
      break;
    }
    match.name = type->superclass;
  }
  for (const ClassDeclaration* const type : visited) {
    const std::scoped_lock lock{cache.mutex};
    cache.matches.emplace(type, match);
  }
  return match;
}

bool ClassIndex::is_throwable(std::string_view name,
                              const std::function<void(std::string_view)>& on_missing) const {
  // Other platform classes matter only when the inputs are the platform itself.
  const auto is_decisive = [this](std::string_view type) {
    return type.empty() || is_platform_throwable(type) ||
           (is_platform_class(type) && !is_input(type));
  };
  const SuperclassMatch match = search_superclasses(name, is_decisive, throwable_cache_);
  if (on_missing && !match.is_cycle && !is_decisive(match.name)) {
    on_missing(match.name);
  }
  return is_platform_throwable(match.name);
}

}  // namespace jnisym
