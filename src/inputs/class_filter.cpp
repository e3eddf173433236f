#include "inputs/class_filter.hpp"

#include "support/printable.hpp"

namespace jnisym {

ClassFilter::ClassFilter(std::span<const std::string> patterns) {
  std::string storage;
  for (const std::string& pattern : patterns) {
    globs_.push_back(
        Glob::shell(replaced(from_printable(trim(normalize_spaces(pattern)), storage), '.', '/')));
  }
}

bool ClassFilter::selects(std::string_view internal_name) const {
  return selects_all() ||
         std::ranges::any_of(globs_, [name = std::string{internal_name}](const Glob& glob) {
           return glob.matches(name);
         });
}

std::vector<const JavaClass*> ClassFilter::select(const Inputs& inputs) const {
  std::vector<const JavaClass*> selected;
  for (const FoundClass* found : inputs.classes) {
    if (selects(found->type.name.internal_form())) {
      selected.push_back(&found->type);
    }
  }
  return selected;
}

}  // namespace jnisym
