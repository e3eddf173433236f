#include "jni/queries/class_resolver.hpp"

#include "jni/model/name_shapes.hpp"
#include "jnisym/symbol/demangle.hpp"

namespace jnisym {

ClassResolver::ClassResolver(const JniAnalysis& analysis,
                             std::span<const RegisterNativesCall> registrations)
    : analysis_{&analysis} {
  const auto add_native = [&](std::uint64_t address, std::string_view owner, std::string_view name,
                              std::optional<Parameters> parameters) {
    natives_[address].insert(
        {.kind = ClassConstraint::Kind::argument,
         .name = std::string{owner},
         .method = std::string{name},
         .parameters = parameters ? std::optional{std::string{parameters->text()}} : std::nullopt});
  };
  Demangler demangler;
  for (const EntryPoint& function : analysis.entry_points) {
    if (const auto method =
            function.is_native() ? demangler.demangle(function.name) : std::nullopt) {
      add_native(function.address, method->owner, method->name, method->parameters);
    }
  }
  for (const RegisterNativesCall& registration : registrations) {
    for (const RegisteredNative& entry : registration.entries) {
      if (const auto descriptor = MethodDescriptor::try_parse(entry.descriptor);
          descriptor && entry.function != 0) {
        add_native(entry.function, registration.class_name, entry.name, descriptor->parameters());
      }
    }
  }
}

template <typename Resolve>
ClassConstraint ClassResolver::resolve_all(JniValueId id, unsigned depth,
                                           const Resolve& resolve) const {
  constexpr unsigned max_depth = 5;
  // Loads that depend on each other would otherwise take exponential time.
  constexpr unsigned max_visit_count = 4096;
  visit_count_ = depth == 0 ? 0 : visit_count_ + 1;
  if (depth >= max_depth || visit_count_ > max_visit_count) {
    return {};
  }
  const auto* const load = analysis_->find_value<jni_value::Load>(id);
  std::set<ClassConstraint> classes;
  for (const JniValueId value : load == nullptr ? std::vector{id} : load->stored_values) {
    classes.insert(resolve(value, analysis_->find_value<jni_value::CallResult>(value)));
  }
  return classes.size() == 1 ? *classes.begin() : ClassConstraint{};
}

ClassConstraint ClassResolver::resolve_class(JniValueId type, unsigned depth) const {
  using enum ClassConstraint::Kind;
  return resolve_all(
      type, depth, [&](JniValueId id, const jni_value::CallResult* call) -> ClassConstraint {
        if (call == nullptr) {
          ClassConstraint parameter = resolve_parameter(id);
          if (parameter.position > 1) {
            parameter.kind = class_argument;
            return parameter;
          }
          // A native that uses its receiver as a class is static, unless it is a method of Class.
          return parameter.position == 1 && parameter.name != "java/lang/Class"
                     ? ClassConstraint{exact, parameter.name}
                     : ClassConstraint{};
        }
        if (call->function == JniFunction::get_object_class) {
          return resolve_object_class(call->arguments.at(1), 0, depth + 1);
        }
        if (call->function == JniFunction::get_superclass) {
          ClassConstraint subclass = resolve_class(call->arguments.at(1), depth + 1);
          subclass.superclass_count += subclass.kind == unknown ? 0 : 1;
          return subclass;
        }
        const auto* const name = call->function == JniFunction::find_class
                                     ? analysis_->find_string(call->arguments.at(1))
                                     : nullptr;
        return name == nullptr
                   ? ClassConstraint{}
                   : ClassConstraint{exact, std::string{normalize_class_name(name->text)}};
      });
}

ClassConstraint ClassResolver::resolve_object_class(JniValueId object, unsigned dimensions,
                                                    unsigned depth) const {
  const auto resolve_member_type = [&](JniValueId /*id*/, const jni_value::CallResult* call) {
    const auto* const descriptor = call != nullptr && is_member_lookup(call->function)
                                       ? analysis_->find_string(call->arguments.at(3))
                                       : nullptr;
    return descriptor == nullptr
               ? ClassConstraint{}
               : get_declared_bound(after_last(descriptor->text, ')'), dimensions);
  };
  return resolve_all(object, depth, [&](JniValueId id, const jni_value::CallResult* call) {
    const auto source = call == nullptr ? std::nullopt : find_result_source(call->function);
    if (!source) {
      ClassConstraint parameter = resolve_parameter(id);
      parameter.dimensions = parameter.position > 1 ? dimensions : 0;
      return parameter.dimensions == dimensions ? parameter : ClassConstraint{};
    }
    const JniValueId operand = call->arguments.at(source->position);
    if (source->kind == ResultSource::Kind::array_element) {
      return resolve_object_class(operand, dimensions + 1, depth + 1);
    }
    if (source->kind == ResultSource::Kind::member_value) {
      return resolve_all(operand, depth + 1, resolve_member_type);
    }
    return source->kind == ResultSource::Kind::instance && dimensions == 0
               ? resolve_class(operand, depth + 1)
               : ClassConstraint{};
  });
}

ClassConstraint ClassResolver::resolve_parameter(JniValueId id) const {
  const auto* const parameter = analysis_->find_value<jni_value::Parameter>(id);
  const auto natives = parameter == nullptr ? natives_.end() : natives_.find(parameter->function);
  if (natives == natives_.end() || parameter->position == 0 || natives->second.size() != 1 ||
      natives->second.begin()->name.empty()) {
    return {};
  }
  ClassConstraint result = *natives->second.begin();
  result.position = parameter->position;
  result.is_on_stack = parameter->is_on_stack;
  return result;
}

ClassConstraint get_declared_bound(std::string_view type, unsigned dimensions) {
  const bool is_class = consume(type, std::string(dimensions, '[')) && type.starts_with('L');
  return is_class ? ClassConstraint{ClassConstraint::Kind::bound,
                                    std::string{normalize_class_name(type)}}
                  : ClassConstraint{};
}

}  // namespace jnisym
