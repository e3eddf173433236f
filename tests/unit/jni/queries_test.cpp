#include "jni/queries/queries.hpp"

#include "../testing.hpp"
#include "jni/queries/class_resolver.hpp"

namespace jnisym {
namespace {

using namespace jni_value;
using enum JniFunction;

constexpr std::uint64_t native_address = 0x10;
constexpr std::uint64_t helper_address = 0x20;

/// A library with the native a.B.f and one other function.
struct AnalysisBuilder {
  JniAnalysis analysis{.entry_points = {{native_address, "Java_a_B_f"}},
                       .roots = {{native_address}, {helper_address}}};

  JniValueId add_value(JniValue value) {
    analysis.values.push_back(std::move(value));
    return static_cast<JniValueId>(analysis.values.size() - 1);
  }

  /// `arguments` follow the JNIEnv. Each call has its own address.
  JniValueId add_call(JniFunction function, std::vector<JniValueId> arguments) {
    arguments.insert(arguments.begin(), JniValueId::unknown);
    const JniValueId result = add_value(CallResult{function, arguments});
    analysis.calls.push_back(
        {function, arguments, analysis.calls.size(), {native_address}, result});
    return result;
  }

  JniValueId add_class(const std::string& name) {
    return add_call(find_class, {add_value(String{name})});
  }

  JniValueId add_member(JniFunction function, JniValueId type, const std::string& name,
                        const std::string& descriptor) {
    return add_call(function, {type, add_value(String{name}), add_value(String{descriptor})});
  }

  [[nodiscard]] std::string describe_member_lookups() const {
    std::vector<std::string> lines;
    for (const Lookup& lookup : collect_lookups(analysis)) {
      if (!lookup.name.empty()) {
        lines.push_back(formatted("{}.{}{}{}{} in {}", lookup.owner.name, lookup.name,
                                  lookup.descriptor, lookup.fallback_group == 0 ? "" : " fallback",
                                  lookup.is_optional ? " optional" : "", lookup.function));
      }
    }
    return joined(lines, "; ");
  }
};

TEST_CASE("a class is resolved through loads, objects and parameters", "[jni]") {
  using Kind = ClassConstraint::Kind;
  AnalysisBuilder builder;
  const JniValueId point = builder.add_class("La/Point;");
  const JniValueId field = builder.add_member(get_field_id, point, "all", "[La/Shape;");
  const JniValueId array = builder.add_call(get_object_field, {{}, field});
  const auto add_object_class = [&](JniValueId object) {
    return builder.add_call(get_object_class, {object});
  };
  const auto add_parameter = [&](std::uint64_t function, unsigned position) {
    return builder.add_value(Parameter{function, position});
  };
  const std::vector<std::pair<JniValueId, ClassConstraint>> cases{
      {point, {Kind::exact, "a/Point"}},
      {builder.add_value(Load{{point, builder.add_class("a/Point")}}), {Kind::exact, "a/Point"}},
      {builder.add_value(Load{{point, builder.add_class("a/Other")}}), {}},
      {builder.add_call(get_superclass, {point}), {Kind::exact, "a/Point", 1}},
      {add_object_class(builder.add_call(alloc_object, {point})), {Kind::exact, "a/Point"}},
      {add_object_class(builder.add_call(get_object_array_element, {array, {}})),
       {Kind::bound, "a/Shape"}},
      {add_object_class(array), {}},
      {add_parameter(native_address, 1), {Kind::exact, "a/B"}},
      {add_parameter(native_address, 2), {Kind::class_argument, "a/B", 0, "f", {}, 2}},
      {add_object_class(add_parameter(native_address, 3)), {Kind::argument, "a/B", 0, "f", {}, 3}},
      {add_parameter(helper_address, 1), {}},
      {JniValueId::unknown, {}},
  };
  for (const auto& [value, expected] : cases) {
    INFO(std::to_underlying(value));
    CHECK((ClassResolver{builder.analysis}.resolve_class(value) == expected));
  }
  const std::vector<RegisterNativesCall> registrations{
      {.class_name = "a/C",
       .entries = {{.name = "g", .descriptor = "()V", .function = helper_address}}}};
  const JniValueId receiver = add_parameter(helper_address, 1);
  CHECK(ClassResolver{builder.analysis, registrations}.resolve_class(receiver).name == "a/C");
}

TEST_CASE("the path to two lookups decides whether they are alternatives", "[jni]") {
  AnalysisBuilder builder;
  const JniValueId type = builder.add_class("a/B");
  const JniValueId first = builder.add_member(get_method_id, type, "g", "(I)V");
  builder.add_member(get_method_id, type, "g", "(J)V");
  std::vector<JniCallSite>& calls = builder.analysis.calls;
  const std::string required = "a/B.g(I)V in 0; a/B.g(J)V in 0";
  const std::string alternatives = "a/B.g(I)V fallback in 0; a/B.g(J)V fallback in 0";
  SECTION("no path makes both") {
    CHECK(builder.describe_member_lookups() == alternatives);
  }
  SECTION("one path makes both") {
    calls[2].is_overload = true;
    CHECK(builder.describe_member_lookups() == required);
    calls[2].failed_result = first;
    CHECK(builder.describe_member_lookups() == alternatives);
  }
  SECTION("a parameter selects one") {
    const JniValueId parameter = builder.add_value(Parameter{native_address, 2});
    calls[1].constraints = {{parameter, machine::Condition::equal, 0}};
    calls[2].constraints = {{parameter, machine::Condition::not_equal, 0}};
    CHECK(builder.describe_member_lookups() == required);
  }
}

TEST_CASE("a lookup is reported once, from the innermost root that resolves it", "[jni]") {
  AnalysisBuilder builder;
  const JniValueId type = builder.add_class("a/B");
  builder.add_member(get_field_id, type, "x", "I");
  builder.add_member(get_field_id, type, "x", "I");
  std::vector<JniCallSite>& calls = builder.analysis.calls;
  calls[1].call_stack = {native_address, helper_address};
  calls[1].is_optional = true;
  calls[2].call_stack = {helper_address};
  calls[2].address = calls[1].address;
  CHECK(builder.describe_member_lookups() == "a/B.xI optional in 1");
  calls[2].arguments[1] = JniValueId::unknown;
  CHECK(builder.describe_member_lookups() == "a/B.xI optional in 0");
}

TEST_CASE("an unproven call is a lookup only with a cached class", "[jni]") {
  AnalysisBuilder builder;
  const JniValueId type = builder.add_class("a/Error");
  builder.add_call(throw_new, {type, builder.add_value(Integer{0})});
  JniCallSite& call = builder.analysis.calls.back();
  call.confidence = Confidence::unproven;
  CHECK(builder.describe_member_lookups().empty());
  call.arguments[1] = builder.add_value(Load{{type}});
  CHECK(builder.describe_member_lookups() == "a/Error.<init>()V in 0");
}

TEST_CASE("a partial result is dropped if its root was also inlined", "[jni]") {
  AnalysisBuilder builder;
  const JniValueId type = builder.add_class("a/B");
  const auto add_registration = [&](JniValueId owner, std::uint64_t count) {
    builder.add_call(
        register_natives,
        {owner,
         builder.add_value(NativeMethodArray{{.count = count, .entries = {{"f", "()V"}}}}),
         {}});
  };
  add_registration(type, 1);
  add_registration(type, 2);
  add_registration(JniValueId::unknown, 1);
  builder.add_call(get_field_id, {type, {}, builder.add_value(String{"J"})});
  builder.add_call(get_field_id, {type, builder.add_value(String{"built", true}),
                                  builder.add_value(String{"I"})});
  CHECK(collect_registrations(builder.analysis).size() == 3);
  CHECK(collect_unnamed_descriptors(builder.analysis) == std::vector<std::string>{"J"});
  CHECK(collect_computed_strings(builder.analysis) == std::vector<std::string>{"built"});
  CHECK(builder.describe_member_lookups() == "a/B.builtI in 0");

  builder.analysis.inlined_functions = {native_address};
  const std::vector<RegisterNativesCall> complete = collect_registrations(builder.analysis);
  REQUIRE(complete.size() == 1);
  CHECK((complete[0].class_name == "a/B" && complete[0].has_all_entries()));
  CHECK(collect_unnamed_descriptors(builder.analysis).empty());
  CHECK(builder.describe_member_lookups().empty());
}

}  // namespace
}  // namespace jnisym
