#include <algorithm>
#include <array>

#include "analysis/models/runtime_model.hpp"
#include "analysis/models/string_object.hpp"
#include "jnisym/support/text.hpp"
#include "support/text/word_lists.hpp"

// A member's mangled name says what it does and what it is given:
//
//   _ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE   10_M_replaceE   mm   PKcm
//   the class, and so its layout                            the member      where   with what

namespace jnisym::machine {
namespace {

/// The mangled name and the layout of std::string in one C++ library.
struct StringAbi {
  std::array<char, 72> type;         ///< After "_ZN" or "_ZNK".
  std::array<char, 4> as_parameter;  ///< The same type, among a member's parameters.
  std::array<char, 8> allocator;
  StringLayout layout;
};

constexpr auto string_abis = std::to_array<StringAbi>({
    {{"St7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE"}, {"S4_"}, {"RKS3_"}, StringLayout::gnu},
    {{"Ss"}, {"Ss"}, {"RKSaIcE"}, StringLayout::old_gnu},
    {{"St3__112basic_stringIcNS_11char_traitsIcEENS_9allocatorIcEEE"},
     {"S5_"},
     {"RKS4_"},
     StringLayout::llvm},
    {{"St6__ndk112basic_stringIcNS_11char_traitsIcEENS_9allocatorIcEEE"},
     {"S5_"},
     {"RKS4_"},
     StringLayout::llvm},
});

/// Removes a member's name, as in "6appendE" or "C1E", from what follows its class. Those of the
/// nested class _Rep count as the string's own, and so does the constructor of _Alloc_hider.
std::string_view take_member(std::string_view& rest) {
  if (consume(rest, "12_Alloc_hiderC")) {
    return "_Alloc_hider";
  }
  consume(rest, "4_Rep");
  const std::size_t digits = std::min(rest.find_first_not_of("0123456789"), rest.size());
  const std::uint64_t length = parse_digits(rest.substr(0, digits), 10).value_or(2);
  const std::string_view member = rest.substr(digits, length);
  rest.remove_prefix(digits + member.size());
  // libstdc++'s constructor from a C string is a template. So is _M_construct, which returns void.
  if (consume(rest, "ILb0EEEv") || consume(rest, "ILb1EEEv")) {
    return member;
  }
  consume(rest, "IS3_E");
  return consume(rest, "E") ? member : "";
}

/// size_t is unsigned long, or on Windows unsigned long long.
bool consume_size(std::string_view& parameters) {
  return consume(parameters, "m") || consume(parameters, "y");
}

/// A call of a member of std::string. Each handler returns nothing if too little is known.
struct StringCall : Call {
  const StringAbi* abi;
  std::string_view name;
  std::string_view parameters;  ///< Mangled.

  [[nodiscard]] StringObject get_string(unsigned position) const {
    return {evaluator, get_argument(position), abi->layout};
  }

  /// Assigns `text` to the object and returns it, as the members that change a string do.
  [[nodiscard]] std::optional<Value> assign_result(const std::optional<std::string>& text) const {
    if (!text || text->size() > Program::max_string_length) {
      return std::nullopt;
    }
    get_string(0).assign(*text);
    return get_argument(0);
  }
};

std::optional<std::string> get_substring(const std::optional<std::string>& text, Value start,
                                         Value count) {
  const bool is_known =
      text && start.is_number() && count.is_number() && start.offset <= text->size();
  return is_known ? std::optional{text->substr(start.offset, count.offset)} : std::nullopt;
}

/// The string that the mangled `parameters` describe, starting with the argument at `position`.
std::optional<std::string> read_source_string(const StringCall& call, std::string_view parameters,
                                              unsigned position) {
  const Value argument = call.get_argument(position);
  if (parameters.empty() || parameters == "v") {
    return "";
  }
  if (parameters == "c" && argument.is_number()) {
    return std::string(1, static_cast<char>(argument.offset));
  }
  if (parameters == "PKc") {
    return call.read_string_argument(position);
  }
  if (is_one_of(parameters, "PKcm PKcy")) {
    return call.evaluator.read_bytes(argument, call.get_argument(position + 1));
  }
  const bool is_reference = consume(parameters, "RK") || consume(parameters, "O");
  if (!is_reference || !consume(parameters, call.abi->as_parameter.data())) {
    return std::nullopt;
  }
  const auto text = call.get_string(position).read_text();
  if (is_one_of(parameters, "mm yy")) {
    return get_substring(text, call.get_argument(position + 1), call.get_argument(position + 2));
  }
  return parameters.empty() ? text : std::nullopt;
}

std::optional<Value> evaluate_data_access(const StringCall& call) {
  if (call.name == "_M_data" && call.parameters != "v") {
    call.evaluator.store(call.get_argument(0), 8, call.get_argument(1));
    return Value{};
  }
  const StringObject string = call.get_string(0);
  if (call.name == "end") {
    return string.get_size().is_number() ? string.get_data().plus(string.get_size().offset)
                                         : Value{};
  }
  // operator[] with an unknown index stays opaque, since the result may be written through.
  const Value index = call.name == "ix" ? call.get_argument(1) : Value::number(0);
  return index.is_number() ? std::optional{string.get_data().plus(index.offset)} : std::nullopt;
}

/// The setters with which the constructors in libstdc++'s headers initialize a string.
std::optional<Value> evaluate_setter(const StringCall& call) {
  const Evaluator& evaluator = call.evaluator;
  const Value self = call.get_argument(0);
  const Value first = call.get_argument(1);
  const Value second = call.get_argument(2);
  if (call.name == "_Alloc_hider" || call.name == "_M_capacity") {
    evaluator.store(self.plus(call.name == "_M_capacity" ? gnu_buffer_offset : 0), 8, first);
  } else if (call.name == "_M_set_length" && first.is_number()) {
    evaluator.store(self.plus(gnu_size_offset), 8, first);
    evaluator.store(call.get_string(0).get_data().plus(first.offset), 1, Value::number(0));
  } else if (call.name == "_M_set_length_and_sharable" && first.is_number()) {
    evaluator.store(self, 8, first);
    evaluator.store(self.plus(old_gnu_header_size + first.offset), 1, Value::number(0));
  } else if (call.name == "_S_copy_chars" && first.is_exact_address() &&
             second.is_exact_address() && first.base == second.base) {
    evaluator.copy(self, first, Value::number(second.offset - first.offset));
  } else {
    return std::nullopt;
  }
  return Value{};
}

/// The buffer tests in libstdc++'s inlined assignments and replacements.
std::optional<Value> evaluate_buffer_query(const StringCall& call) {
  const Value data = call.get_string(0).get_data();
  const Value buffer = call.get_argument(0).plus(gnu_buffer_offset);
  if (!call.evaluator.get_symbols().is_address(data)) {
    return std::nullopt;
  }
  if (call.name == "_M_disjunct" && call.get_argument(1).is_exact_address() &&
      call.get_argument(1).base != data.base) {
    return Value::number(1);
  }
  if (call.name == "_M_is_local") {
    return Value::number(data == buffer ? 1 : 0);
  }
  if (call.name == "capacity" && call.abi->layout == StringLayout::gnu) {
    return data == buffer ? Value::number(gnu_inline_capacity) : call.evaluator.load(buffer, 8);
  }
  return std::nullopt;
}

std::optional<Value> evaluate_assignment(const StringCall& call) {
  std::string_view parameters = call.parameters;
  if (const std::string_view allocator = call.abi->allocator.data();
      parameters.ends_with(allocator)) {
    parameters.remove_suffix(allocator.size());
  }
  return call.assign_result(read_source_string(call, parameters, 1));
}

std::optional<Value> evaluate_substr(const StringCall& call) {
  const auto [result, self] = call.get_return_slot();
  const auto text = get_substring(call.get_string(self).read_text(), call.get_argument(self + 1),
                                  call.get_argument(self + 2));
  if (text) {
    StringObject{call.evaluator, result, call.abi->layout}.assign(*text);
  }
  return text ? std::optional{result} : std::nullopt;
}

std::optional<Value> evaluate_truncation(const StringCall& call) {
  const auto text = call.get_string(0).read_text();
  const std::size_t remaining_size = text && call.name == "pop_back" ? text->size() - 1 : 0;
  const Value size = call.name == "resize" ? call.get_argument(1) : Value::number(remaining_size);
  return text && size.offset <= text->size()
             ? call.assign_result(get_substring(text, Value::number(0), size))
             : std::nullopt;
}

/// Every other change is a replacement: an append replaces nothing, at the end.
std::optional<Value> evaluate_replacement(const StringCall& call) {
  auto text = call.get_string(0).read_text();
  if (!text || call.name == "reserve") {
    return call.assign_result(text);
  }
  std::string_view parameters = call.parameters;
  unsigned position = 1;
  const auto read_size = [&] {
    return consume_size(parameters) ? call.get_argument(position++) : Value{};
  };
  const bool appends = is_one_of(call.name, "append _M_append pL push_back");
  const Value start = appends ? Value::number(text->size()) : read_size();
  const Value count = appends || call.name == "insert" ? Value::number(0) : read_size();
  const auto inserted = read_source_string(call, parameters, position);
  if (!inserted || !start.is_number() || !count.is_number() || start.offset > text->size()) {
    return std::nullopt;
  }
  return call.assign_result(text->replace(start.offset, count.offset, *inserted));
}

struct StringHandler {
  std::string_view names;
  std::optional<Value> (*evaluate)(const StringCall&);
};

// Without optimization, even the smallest members of libstdc++'s string are calls.
constexpr auto string_handlers = std::to_array<StringHandler>({
    {"D1 D2 _M_dispose _M_destroy _M_leak_hard get_allocator _M_check_length",
     [](const StringCall&) { return std::optional{Value{}}; }},
    {"c_str data begin end ix _M_data", evaluate_data_access},
    {"size length",
     [](const StringCall& call) { return std::optional{call.get_string(0).get_size()}; }},
    {"_M_check", [](const StringCall& call) { return std::optional{call.get_argument(1)}; }},
    {"_M_create _S_create",
     [](const StringCall& call) {
       return std::optional{call.evaluator.get_symbols().make({Origin::Kind::allocation})};
     }},
    {"_M_local_data _M_refdata",
     [](const StringCall& call) {
       return std::optional{call.get_argument(0).plus(
           call.name == "_M_refdata" ? old_gnu_header_size : gnu_buffer_offset)};
     }},
    {"_S_copy _S_move _M_copy _M_move",
     [](const StringCall& call) {
       call.evaluator.copy(call.get_argument(0), call.get_argument(1), call.get_argument(2));
       return std::optional{Value{}};
     }},
    {"_Alloc_hider _M_capacity _M_set_length _M_set_length_and_sharable _S_copy_chars",
     evaluate_setter},
    {"_M_disjunct _M_is_local capacity", evaluate_buffer_query},
    {"C1 C2 aS assign _M_assign _M_construct __init __init_copy_ctor_external __assign_external",
     evaluate_assignment},
    {"substr", evaluate_substr},
    {"resize pop_back clear", evaluate_truncation},
    {"append _M_append pL push_back insert replace _M_replace _M_mutate erase _M_erase reserve",
     evaluate_replacement},
});

/// Removes the prefix and the class from `symbol`. Null unless it is a member of std::string.
const StringAbi* consume_string_class(std::string_view& symbol) {
  if ((!consume(symbol, "_ZNK") && !consume(symbol, "_ZN")) || !symbol.starts_with('S')) {
    return nullptr;
  }
  const auto* const abi = std::ranges::find_if(
      string_abis, [&](const StringAbi& row) { return consume(symbol, row.type.data()); });
  return abi == string_abis.end() ? nullptr : abi;
}

/// "text" + string, the only concatenation that libc++ does not inline.
std::optional<Value> evaluate_llvm_concatenation(const Call& call) {
  const auto [result, first] = call.get_return_slot();
  const auto left = call.read_string_argument(first);
  const auto right =
      StringObject{call.evaluator, call.get_argument(first + 1), StringLayout::llvm}.read_text();
  if (!left || !right) {
    return std::nullopt;
  }
  StringObject{call.evaluator, result, StringLayout::llvm}.assign(*left + *right);
  return result;
}

}  // namespace

bool is_string_member(std::string_view symbol) {
  return consume_string_class(symbol) != nullptr;
}

std::optional<Value> evaluate_string_call(const Call& call) {
  std::string_view rest = call.import;
  const StringAbi* const abi = consume_string_class(rest);
  if (abi == nullptr && starts_with_any(rest, "SaIcEC SaIcED")) {
    return Value{};  // std::allocator<char> has no state.
  }
  if (abi == nullptr && starts_with_any(rest, "St3__1plIc St6__ndk1plIc") &&
      rest.ends_with("PKS6_RKS9_")) {
    return evaluate_llvm_concatenation(call);
  }
  if (abi == nullptr || call.get_argument(0).is_inexact) {
    return std::nullopt;
  }
  const std::string_view name = take_member(rest);
  const auto* const handler = std::ranges::find_if(
      string_handlers, [&](const StringHandler& row) { return is_one_of(name, row.names); });
  return handler == string_handlers.end() ? std::nullopt
                                          : handler->evaluate({call, abi, name, rest});
}

}  // namespace jnisym::machine
