#include <algorithm>
#include <array>
#include <string>

#include "analysis/models/runtime_model.hpp"
#include "jnisym/support/text.hpp"
#include "support/text/word_lists.hpp"

namespace jnisym::machine {
namespace {

/// A call of a libc function. Each handler returns nothing if too little is known.
struct LibcCall : Call {
  std::string_view name;
  std::string_view file_name;
  bool is_fortified;  ///< The symbol is __NAME_chk, which has additional arguments.

  [[nodiscard]] std::optional<std::uint64_t> get_count(unsigned position) const {
    const Value count = get_argument(position);
    return count.is_number() && count.offset <= Evaluator::max_copy_size
               ? std::optional{count.offset}
               : std::nullopt;
  }

  [[nodiscard]] Value allocate(std::string_view content = {}) const {
    const Value block = evaluator.get_symbols().make({Origin::Kind::allocation});
    evaluator.store_bytes(block, content);
    return block;
  }
};

std::optional<Value> evaluate_malloc(const LibcCall& call) {
  const std::uint64_t size =
      call.name == "calloc" ? call.get_count(0).value_or(0) * call.get_count(1).value_or(0) : 0;
  return call.allocate(std::string(size <= Evaluator::max_copy_size ? size : 0, '\0'));
}

std::optional<Value> evaluate_free(const LibcCall& call) {
  if (call.evaluator.get_symbols().is(call.get_argument(0), Origin::Kind::allocation)) {
    call.evaluator.get_state().memory.drop(call.get_argument(0).base);
  }
  return Value{};
}

std::optional<Value> evaluate_memcpy(const LibcCall& call) {
  call.evaluator.copy(call.get_argument(0), call.get_argument(1), call.get_argument(2));
  return call.get_argument(0);
}

std::optional<Value> evaluate_memset(const LibcCall& call) {
  const Value byte = call.name == "bzero" ? Value::number(0) : call.get_argument(1);
  const auto count = call.get_count(call.name == "bzero" ? 1 : 2);
  if (!byte.is_number() || !count) {
    return std::nullopt;
  }
  call.evaluator.store_bytes(call.get_argument(0),
                             std::string(*count, static_cast<char>(byte.offset)));
  return call.get_argument(0);
}

std::optional<Value> evaluate_strcpy(const LibcCall& call) {
  const bool allocates = call.name.ends_with("dup");
  auto text = call.read_string_argument(allocates ? 0 : 1);
  const auto limit = call.name.starts_with("strn") ? call.get_count(allocates ? 1 : 2) : npos;
  const auto prefix = call.name.ends_with("cat") ? call.read_string_argument(0) : "";
  if (!text || !limit || !prefix) {
    return std::nullopt;
  }
  const std::size_t length = std::min<std::size_t>(text->size(), *limit);
  text->resize(length);
  text->resize(call.name == "strncpy" ? *limit : length + 1);
  if (allocates) {
    return call.allocate(*text);
  }
  call.evaluator.store_bytes(call.get_argument(0).plus(prefix->size()), *text);
  return call.get_argument(0).plus(call.name == "stpcpy" ? length : 0);
}

std::optional<Value> search_string(const LibcCall& call, const std::string& text) {
  const auto to_pointer = [&](std::size_t index) {
    return index == npos ? Value::number(0) : call.get_argument(0).plus(index);
  };
  if (call.name == "strlen") {
    return Value::number(text.size());
  }
  if (call.name.ends_with("chr") && call.get_argument(1).is_number()) {
    const std::string terminated = text + '\0';
    const auto character = static_cast<char>(call.get_argument(1).offset);
    return to_pointer(call.name == "strchr" ? terminated.find(character)
                                            : terminated.rfind(character));
  }
  const auto other = call.read_string_argument(1);
  const auto limit = call.name == "strncmp" ? call.get_count(2) : npos;
  if (!other || !limit || call.name.ends_with("chr")) {
    return std::nullopt;
  }
  return call.name == "strstr" ? to_pointer(text.find(*other))
                               : Value::number(static_cast<std::uint64_t>(
                                     text.compare(0, *limit, *other, 0, *limit)));
}

/// These functions write nothing, so an unknown result is still more precise than an opaque call.
std::optional<Value> evaluate_search(const LibcCall& call) {
  const auto text = call.read_string_argument(0);
  const auto result = text ? search_string(call, *text) : std::nullopt;
  return result ? *result : call.evaluator.get_symbols().make({Origin::Kind::other});
}

/// Supports only "%s", with which names are built.
std::optional<std::string> expand_format(const Call& call, std::string_view format,
                                         unsigned fixed_count) {
  std::string text;
  for (unsigned index = 0; format.contains('%'); ++index) {
    text += take_until(format, '%');
    const auto part =
        consume(format, "s")
            ? call.evaluator.read_string(call.get_variadic_argument(fixed_count, index))
            : std::nullopt;
    if (!part || text.size() > Program::max_string_length) {
      return std::nullopt;
    }
    text += *part;
  }
  return text.append(format);
}

std::optional<Value> evaluate_sprintf(const LibcCall& call) {
  const unsigned format_position =
      (call.name == "snprintf" ? 2U : 1U) + (call.is_fortified ? 2U : 0U);
  const auto capacity = call.name == "snprintf" ? call.get_count(1) : npos;
  const auto format = call.read_string_argument(format_position);
  const auto text = format ? expand_format(call, *format, format_position + 1) : std::nullopt;
  if (!text || !capacity) {
    call.evaluator.invalidate_object(call.get_argument(0));
    return Value{};
  }
  if (*capacity > 0) {
    call.evaluator.store_bytes(call.get_argument(0), text->substr(0, *capacity - 1) + '\0');
  }
  return Value::number(text->size());
}

std::optional<Value> evaluate_dladdr(const LibcCall& call) {
  if (!call.get_argument(0).is_in_library()) {
    return std::nullopt;
  }
  call.evaluator.store(call.get_argument(1), 32, {});
  call.evaluator.store(call.get_argument(1), 8,
                       call.allocate(concatenated({"/", call.file_name}) + '\0'));  // dli_fname
  return Value::number(1);
}

std::optional<Value> evaluate_get_module_file_name(const LibcCall& call) {
  if (call.get_argument(0).is_null()) {
    return std::nullopt;
  }
  const std::string path = concatenated({"C:\\", call.file_name});
  call.evaluator.store_bytes(call.get_argument(1), path + '\0');
  return Value::number(path.size());
}

struct LibcHandler {
  std::string_view names;
  std::optional<Value> (*evaluate)(const LibcCall&);
};

// The mangled names are those of operator new and operator delete.
constexpr auto libc_handlers = std::to_array<LibcHandler>({
    {"malloc calloc _Znwm _Znam _Znwy _Znay", evaluate_malloc},
    {"free _ZdlPv _ZdaPv _ZdlPvm", evaluate_free},
    {"memcpy memmove", evaluate_memcpy},
    {"memset bzero", evaluate_memset},
    {"strdup _strdup strndup strcpy stpcpy strncpy strcat strncat", evaluate_strcpy},
    {"strlen strchr strrchr strstr strcmp strncmp", evaluate_search},
    {"sprintf snprintf", evaluate_sprintf},
    {"dladdr", evaluate_dladdr},
    {"GetModuleFileNameA", evaluate_get_module_file_name},
});

}  // namespace

std::optional<Value> RuntimeModel::evaluate(const Call& call) const {
  std::string_view name = call.import;
  if (name.empty() || name.starts_with("_ZN")) {
    return evaluate_string_call(call);
  }
  const bool is_fortified = name.ends_with("_chk") && consume(name, "__");
  name.remove_suffix(is_fortified ? std::min<std::size_t>(name.size(), 4) : 0);
  const auto* const handler = std::ranges::find_if(
      libc_handlers, [&](const LibcHandler& row) { return is_one_of(name, row.names); });
  return handler == libc_handlers.end() ? std::nullopt
                                        : handler->evaluate({call, name, file_name_, is_fortified});
}

CallModel::Attribute RuntimeModel::get_attribute(std::string_view import) const {
  constexpr std::string_view printing_functions =
      "printf fprintf __printf_chk __fprintf_chk puts fputs fwrite perror syslog"
      " __android_log_print __android_log_write";
  constexpr std::string_view terminating_functions =
      "abort exit _exit __stack_chk_fail __assert_fail __assert2 __assert_rtn __android_log_assert"
      " longjmp __cxa_throw __cxa_rethrow __cxa_bad_cast _Unwind_Resume _ZSt9terminatev"
      " _CxxThrowException _invalid_parameter_noinfo_noreturn";
  if (import.empty()) {
    return Attribute::none;
  }
  if (is_one_of(import, terminating_functions) || import.contains("__throw_")) {
    return Attribute::no_return;
  }
  return is_one_of(import, printing_functions) ? Attribute::read_only : Attribute::none;
}

}  // namespace jnisym::machine
