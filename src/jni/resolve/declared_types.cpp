#include "jni/resolve/declared_types.hpp"

#include <set>

#include "support/find_values.hpp"

namespace jnisym {
namespace {

struct Parameter {
  std::size_t index;
  Type type;
};

/// The parameter of the Java method that a C function gets as this argument.
std::optional<Parameter> find_parameter(const ClassConstraint& argument, Parameters parameters,
                                        bool floats_use_integer_slots) {
  unsigned position = 2;
  for (std::size_t index = 0; const Type type : parameters) {
    const bool is_float = type.text() == "F" || type.text() == "D";
    if ((floats_use_integer_slots || !is_float) && position++ == argument.position) {
      return Parameter{index, type};
    }
    // Systems differ in how they put smaller arguments on the stack.
    if (argument.is_on_stack && type.text().size() == 1 && type.text() != "J") {
      break;
    }
    ++index;
  }
  return std::nullopt;
}

ClassConstraint get_parameter_bound(const ClassConstraint& argument, Parameters parameters,
                                    bool floats_use_integer_slots) {
  const auto parameter = find_parameter(argument, parameters, floats_use_integer_slots);
  return parameter ? get_declared_bound(parameter->type.text(), argument.dimensions)
                   : ClassConstraint{};
}

/// A short symbol implements every overload.
bool matches_overload(const ClassConstraint& argument, Parameters parameters) {
  return !argument.parameters || *argument.parameters == parameters.text();
}

ClassConstraint get_unique_class(const std::set<ClassConstraint>& candidates) {
  return candidates.size() == 1 ? *candidates.begin() : ClassConstraint{};
}

ClassConstraint resolve_argument_class(const ClassConstraint& argument,
                                       bool floats_use_integer_slots, const ClassIndex& classes) {
  const auto parameters =
      argument.parameters ? Parameters::try_parse(*argument.parameters) : std::nullopt;
  if (parameters && argument.position > 1) {
    return get_parameter_bound(argument, *parameters, floats_use_integer_slots);
  }
  if (!classes.is_input(argument.name)) {
    return {};
  }
  std::set<ClassConstraint> candidates;
  for (const NativeMethod* native :
       find_values(classes.get_natives(argument.name).methods, argument.method)) {
    const Parameters declared = native->descriptor.parameters();
    if (!matches_overload(argument, declared)) {
      continue;
    }
    if (argument.position > 1) {
      candidates.insert(get_parameter_bound(argument, declared, floats_use_integer_slots));
    } else if (native->receiver == Receiver::instance) {
      candidates.insert({ClassConstraint::Kind::bound, argument.name});
    } else {
      candidates.insert({ClassConstraint::Kind::exact, "java/lang/Class"});
    }
  }
  return get_unique_class(candidates);
}

/// The class that the native's own class names in every call, as in init(Point.class).
ClassConstraint resolve_class_literal(const ClassConstraint& argument,
                                      bool floats_use_integer_slots, const ClassIndex& classes) {
  if (!classes.is_input(argument.name)) {
    return {};
  }
  std::set<ClassConstraint> candidates;
  for (const NativeCall* call :
       find_values(classes.get_natives(argument.name).calls, argument.method)) {
    const MethodDescriptor descriptor = MethodDescriptor::parse(call->descriptor);
    if (matches_overload(argument, descriptor.parameters())) {
      const auto parameter =
          find_parameter(argument, descriptor.parameters(), floats_use_integer_slots);
      const std::string literal = parameter ? call->class_literals.at(parameter->index) : "";
      candidates.insert(
          {literal.empty() ? ClassConstraint::Kind::unknown : ClassConstraint::Kind::exact,
           literal});
    }
  }
  return get_unique_class(candidates);
}

/// An object whose declared type is an interface may have any superclass.
ClassConstraint find_superclass(const ClassConstraint& type, const ClassIndex& classes) {
  const ClassDeclaration* const found = type.name.empty() ? nullptr : classes.find(type.name);
  return found == nullptr || found->is_interface() || found->superclass.empty()
             ? ClassConstraint{}
             : ClassConstraint{type.kind, found->superclass};
}

}  // namespace

ClassConstraint resolve_declared_class(const Lookup& lookup, const LookupAnalysis& analysis,
                                       const ClassIndex& classes) {
  ClassConstraint declared = lookup.owner;
  if (declared.kind == ClassConstraint::Kind::class_argument) {
    declared = resolve_class_literal(declared, analysis.floats_use_integer_slots, classes);
  } else if (declared.kind == ClassConstraint::Kind::argument) {
    declared = resolve_argument_class(declared, analysis.floats_use_integer_slots, classes);
  }
  for (unsigned level = 0; level < lookup.owner.superclass_count; ++level) {
    declared = find_superclass(declared, classes);
  }
  return declared.kind == ClassConstraint::Kind::bound && declared.name == "java/lang/Object"
             ? ClassConstraint{}
             : declared;
}

}  // namespace jnisym
