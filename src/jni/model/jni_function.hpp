#pragma once

#include <cstdint>
#include <optional>
#include <utility>

namespace jnisym {

/// An index into the function table of a JNIEnv. Only those that have a model are named here.
enum class JniFunction : std::uint16_t {
  find_class = 6,
  get_superclass = 10,
  throw_object = 13,
  throw_new = 14,
  exception_occurred = 15,
  exception_clear = 17,
  fatal_error = 18,
  new_global_ref = 21,
  new_local_ref = 25,
  alloc_object = 27,
  new_object = 28,  ///< Its V and A variants follow it, as they do each Call function.
  get_object_class = 31,
  get_method_id = 33,
  call_object_method = 34,
  get_field_id = 94,
  get_object_field = 95,
  get_static_method_id = 113,
  call_static_object_method = 114,
  get_static_field_id = 144,
  get_static_object_field = 145,
  new_object_array = 172,
  get_object_array_element = 173,
  register_natives = 215,
  new_weak_global_ref = 226,
  exception_check = 228,
  get_env = 0x106,  ///< Index 6 in the table of a JavaVM.
};

constexpr std::uint64_t get_table_offset(JniFunction function) {
  return std::uint64_t{8} * std::to_underlying(function);
}

constexpr bool is_field_lookup(JniFunction function) {
  return function == JniFunction::get_field_id || function == JniFunction::get_static_field_id;
}

constexpr bool is_member_lookup(JniFunction function) {
  return is_field_lookup(function) || function == JniFunction::get_method_id ||
         function == JniFunction::get_static_method_id;
}

/// How the object that a function returns depends on the argument at `position`.
struct ResultSource {
  enum class Kind : std::uint8_t {
    class_of_object,
    superclass,
    array_element,
    instance,
    member_value
  };

  Kind kind;
  unsigned position = 1;
};

constexpr std::optional<ResultSource> find_result_source(JniFunction function) {
  using enum JniFunction;
  using enum ResultSource::Kind;
  struct Row {
    JniFunction first;
    int variant_count;
    ResultSource source;
  };
  for (const Row row :
       {Row{get_object_class, 1, {class_of_object}}, Row{get_superclass, 1, {superclass}},
        Row{get_object_array_element, 1, {array_element}}, Row{alloc_object, 1, {instance}},
        Row{new_object, 3, {instance}}, Row{get_object_field, 1, {member_value, 2}},
        Row{get_static_object_field, 1, {member_value, 2}},
        Row{call_object_method, 3, {member_value, 2}},
        Row{call_static_object_method, 3, {member_value, 2}}}) {
    if (function >= row.first &&
        std::to_underlying(function) - std::to_underlying(row.first) < row.variant_count) {
      return row.source;
    }
  }
  return std::nullopt;
}

}  // namespace jnisym
