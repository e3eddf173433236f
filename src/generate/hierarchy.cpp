#include "generate/hierarchy.hpp"

#include <ranges>
#include <unordered_set>

#include "java/platform.hpp"

namespace jnisym {
namespace {

bool may_have_constants(std::string_view name) {
  return !name.empty() && name != "java/lang/Object" && name != "java/lang/Enum" &&
         name != "java/lang/Record";
}

}  // namespace

const ClassDeclaration& Hierarchy::declaration_of(const JavaClass& type) const {
  const ClassDeclaration* const declaration = classes_->find(type.name.internal_form());
  assert_that(declaration != nullptr, "the index has each class that gets a header");
  return *declaration;
}

std::vector<const ClassDeclaration*> Hierarchy::find_constant_owners(const JavaClass& type) {
  const auto ends_search = [this](std::string_view name) {
    const auto* const declaration = may_have_constants(name) ? classes_->find(name) : nullptr;
    return declaration == nullptr || !declaration->constants.empty();
  };
  std::vector<const ClassDeclaration*> chain{&declaration_of(type)};
  std::unordered_set<const ClassDeclaration*> seen{chain.back()};
  while (true) {
    const auto [name, is_cycle] =
        classes_->search_superclasses(chain.back()->superclass, ends_search, *constants_cache_);
    if (!may_have_constants(name)) {
      break;
    }
    const ClassDeclaration* const superclass = classes_->find(name);
    if (superclass == nullptr) {
      note_missing(
          {std::string{name},
           formatted("cannot find {}, a superclass of {}, so any constants that it has are left "
                     "out; add {} to --classpath",
                     replaced(name, '/', '.'), type.name.binary_name(),
                     is_platform_class(name) ? "the JDK's folder" : "its jar")});
      break;
    }
    if (is_cycle || !seen.insert(superclass).second) {
      throw InputError{{}, "{} is its own superclass", superclass->name.binary_name()};
    }
    chain.push_back(superclass);
  }
  std::ranges::reverse(chain);
  return chain;
}

ThrowableTest Hierarchy::throwable_test() {
  return [this](std::string_view name) {
    return classes_->is_throwable(name, [this](std::string_view missing) {
      note_missing(
          {std::string{missing},
           formatted("cannot find {}, so it is taken to be no Throwable and written as jobject; "
                     "add its jar to --classpath",
                     replaced(missing, '/', '.'))});
    });
  };
}

Hierarchy Hierarchy::without_warnings() const {
  Hierarchy copy{*classes_};
  copy.constants_cache_ = constants_cache_;
  return copy;
}

void Hierarchy::add_warnings_of(const Hierarchy& other) {
  for (const MissingClass& missing : other.missing_) {
    note_missing(missing);
  }
}

void Hierarchy::note_missing(MissingClass missing) {
  if (missing_names_.insert(missing.name).second) {
    missing_.push_back(std::move(missing));
  }
}

std::vector<std::string> Hierarchy::warnings() const {
  return std::ranges::to<std::vector>(std::views::transform(missing_, &MissingClass::warning));
}

}  // namespace jnisym
