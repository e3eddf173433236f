#include "jni/resolve/ancestry.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_set>

namespace jnisym {
namespace {

using Superinterfaces = std::vector<Superinterface>;

/// The interfaces of `type` in breadth-first order, and then the other `inherited` ones.
Superinterfaces collect_interfaces(const ClassDeclaration& type, const Superinterfaces& inherited,
                                   const ClassIndex& classes) {
  constexpr std::size_t max_interface_count = 1024;
  Superinterfaces interfaces;
  std::unordered_set<std::string_view> names;
  const auto add_interface = [&](std::string_view name) {
    if (names.insert(name).second) {
      interfaces.push_back({name, classes.find(name)});
    }
    if (interfaces.size() > max_interface_count) {
      throw InputError{
          {}, "{} has more superinterfaces than the limit of 1,024", type.name.binary_name()};
    }
  };
  std::ranges::for_each(type.interfaces, add_interface);
  for (std::size_t index = 0; index != interfaces.size();) {
    if (const ClassDeclaration* const declaration = interfaces[index++].declaration) {
      std::ranges::for_each(declaration->interfaces, add_interface);
    }
  }
  std::ranges::for_each(inherited, add_interface, &Superinterface::name);
  return interfaces;
}

void link_superclass(Ancestry& ancestry, const Ancestry* superclass) {
  if (superclass == nullptr) {
    ancestry.jump = &ancestry;
    ancestry.interfaces = std::make_shared<const Superinterfaces>();
    return;
  }
  const Ancestry& target = *superclass->jump;
  const bool has_equal_jumps =
      superclass->depth - target.depth == target.depth - target.jump->depth;
  ancestry.superclass = superclass;
  ancestry.jump = has_equal_jumps ? target.jump : superclass;
  ancestry.depth = superclass->depth + 1;
  ancestry.interfaces = superclass->interfaces;
}

}  // namespace

const Ancestry& Ancestry::get_superclass_at(std::size_t max_depth) const {
  const Ancestry* current = this;
  while (current->depth > max_depth) {
    current = current->jump->depth >= max_depth ? current->jump : current->superclass;
  }
  return *current;
}

std::string_view Ancestry::get_missing_superclass() const {
  const Ancestry& root = get_superclass_at(0);
  return root.declaration == nullptr ? root.name : "";
}

bool Ancestry::is_subtype_of(const Ancestry& other) const {
  return &get_superclass_at(other.depth) == &other ||
         std::ranges::contains(*interfaces, other.name, &Superinterface::name);
}

const Ancestry& AncestryCache::get_ancestry(std::string_view class_name) {
  if (const auto cached = ancestries_.find(class_name); cached != ancestries_.end()) {
    return cached->second;
  }
  // The new nodes stay apart until all are complete, since reading a class may throw.
  StringMap<Ancestry> added;
  std::vector<Ancestry*> chain;
  const Ancestry* superclass = nullptr;
  for (std::string_view name = class_name; !added.contains(name);) {
    if (const auto cached = ancestries_.find(name); cached != ancestries_.end()) {
      superclass = &cached->second;
      break;
    }
    auto& [key, ancestry] = *added.try_emplace(std::string{name}).first;
    ancestry = {.name = key, .declaration = name.empty() ? nullptr : classes_->find(name)};
    chain.push_back(&ancestry);
    if (ancestry.declaration == nullptr || ancestry.declaration->superclass.empty()) {
      break;
    }
    name = ancestry.declaration->superclass;
  }
  for (Ancestry* const ancestry : chain | std::views::reverse) {
    link_superclass(*ancestry, superclass);
    if (ancestry->declaration != nullptr && !ancestry->declaration->interfaces.empty()) {
      ancestry->interfaces = std::make_shared<const Superinterfaces>(
          collect_interfaces(*ancestry->declaration, *ancestry->interfaces, *classes_));
    }
    superclass = ancestry;
  }
  ancestries_.merge(added);
  return *chain.front();
}

void visit_supertypes(std::string_view class_name, const ClassIndex& classes,
                      const std::function<bool(const ClassDeclaration&)>& visit) {
  for (std::vector<std::string_view> pending{class_name}; !pending.empty();) {
    const std::string_view name = pending.back();
    pending.pop_back();
    const ClassDeclaration* const type = name.empty() ? nullptr : classes.find(name);
    if (type != nullptr && visit(*type)) {
      pending.emplace_back(type->superclass);
      pending.insert(pending.end(), type->interfaces.begin(), type->interfaces.end());
    }
  }
}

}  // namespace jnisym
