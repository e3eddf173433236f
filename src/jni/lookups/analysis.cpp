#include "jni/lookups/analysis.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "analysis/models/runtime_model.hpp"
#include "arch/architectures.hpp"
#include "jni/model/name_shapes.hpp"
#include "jni/queries/queries.hpp"
#include "jni/tracing/worklist.hpp"
#include "symbol/cxx_symbol.hpp"
#include "symbol/decoration.hpp"
#include "symbol/hooks.hpp"

namespace jnisym {
namespace {

/// A library without natives or hooks may still make lookups for one that has them.
bool mentions_java(const Image& image) {
  // A C++ library may leave the lookups to a helper, and contain only the names.
  return image.strings_hold_any({"java/", {")V\0", 3}, "JNIEnv"}) ||
         std::ranges::any_of(image.import_names,
                             [](std::string_view name) { return name.contains("JNIEnv"); });
}

std::string_view remove_underscore(std::string_view symbol, const ObjectFile& object) {
  consume(symbol, object.format() == ObjectFormat::macho ? "_" : "");
  return symbol;
}

/// '$' starts the symbols with which ARM assemblers mark code and data.
bool is_function_symbol(const DefinedSymbol& symbol) {
  return symbol.is_function && symbol.address != 0 && !symbol.name.empty() &&
         !symbol.name.starts_with('$');
}

/// Static linking and templates put these runtime functions into the library itself. A name with a
/// dot is that of a clone, whose parameters may differ.
bool is_modelled_function(std::string_view name) {
  return (machine::is_string_member(name) && !name.contains('.')) || name == "_Znwm" ||
         name == "__cxa_guard_acquire";
}

std::vector<EntryPoint> find_entry_points(std::span<const Symbol> exports,
                                          const ObjectFile& object) {
  std::vector<EntryPoint> entry_points;
  for (const Symbol& symbol : exports) {
    if (symbol.is_function && symbol.address != 0 &&
        (is_method_symbol(symbol.name) || find_hook(symbol.name))) {
      entry_points.push_back({symbol.address, std::string{remove_underscore(symbol.name, object)}});
    }
  }
  std::ranges::stable_sort(entry_points, {}, &EntryPoint::address);
  return entry_points;
}

machine::TracingResult trace_object(const ObjectFile& object,
                                    const machine::Architecture& architecture,
                                    std::span<const EntryPoint> entry_points,
                                    std::string_view file_name) {
  std::vector<std::uint64_t> function_starts = object.function_starts();
  std::vector<std::uint64_t> global_functions;
  machine::RuntimeFunctions runtime_functions;
  for (const EntryPoint& entry_point : entry_points) {
    function_starts.push_back(entry_point.address);
  }
  object.for_each_defined_symbol([&](const DefinedSymbol& symbol) {
    if (is_function_symbol(symbol)) {
      function_starts.push_back(symbol.address);
      if (symbol.is_global) {
        global_functions.push_back(symbol.address);
      }
      if (const std::string_view name = remove_underscore(symbol.name, object);
          is_modelled_function(name)) {
        runtime_functions.try_emplace(symbol.address, name);
      }
    }
  });
  return analyze_jni_calls(
      machine::Program{object.image(), architecture, std::move(function_starts),
                       std::move(runtime_functions)},
      entry_points, std::move(global_functions), file_name);
}

void add_symbols(const ObjectFile& object, JniAnalysis& analysis) {
  std::unordered_multimap<std::uint64_t, std::string*> symbols;
  for (CallingFunction& function : analysis.roots) {
    symbols.emplace(function.address, &function.symbol);
  }
  for (auto& [function, limit] : analysis.incomplete) {
    symbols.emplace(function.address, &function.symbol);
  }
  object.for_each_defined_symbol([&](const DefinedSymbol& symbol) {
    for (auto [entry, end] = symbols.equal_range(symbol.address); entry != end; ++entry) {
      if (entry->second->empty() && is_function_symbol(symbol)) {
        *entry->second = remove_underscore(symbol.name, object);
      }
    }
  });
}

std::vector<std::string> find_unmatched_strings(std::set<std::string> strings,
                                                const LookupAnalysis& analysis) {
  std::set<std::string_view> explained;
  for (const Lookup& lookup : analysis.lookups) {
    explained.insert({lookup.owner.name, lookup.descriptor});
  }
  for (const RegisterNativesCall& registration : analysis.registrations) {
    for (const RegisteredNative& entry : registration.entries) {
      explained.insert(entry.descriptor);
    }
  }
  std::erase_if(strings, [&](const std::string& text) {
    return explained.contains(text) || explained.contains(normalize_class_name(text));
  });
  return {strings.begin(), strings.end()};
}

}  // namespace

std::string CallingFunction::name() const {
  return symbol.empty() && address != 0 ? formatted("{:#x}", address) : symbol;
}

bool LookupAnalysis::registers_natives() const {
  return std::ranges::any_of(
      registrations, [](const RegisterNativesCall& call) { return !call.class_name.empty(); });
}

LookupAnalysis analyze_lookups(const ObjectFile& object, std::span<const Symbol> jni_exports,
                               std::string_view file_name) {
  const auto architecture = machine::find_architecture(object.target());
  const Image& image = object.image();
  const std::vector<EntryPoint> entry_points = find_entry_points(jni_exports, object);
  if (entry_points.empty() && !mentions_java(image)) {
    return {.basis = LookupAnalysis::Basis::own_code};
  }
  if (!architecture || image.word_size != 8 || image.order != std::endian::little ||
      image.pointers_unread) {
    return {.string_pool = StringPool{object}};
  }
  auto [calls, strings, hook_results, refers_to_register_natives] =
      trace_object(object, *architecture, entry_points, file_name);
  add_symbols(object, calls);
  LookupAnalysis analysis{
      .basis = LookupAnalysis::Basis::own_code,
      .functions = calls.roots,
      .registrations = collect_registrations(calls),
      .incomplete = calls.incomplete,
      .unnamed_descriptors = collect_unnamed_descriptors(calls),
      .computed_strings = collect_computed_strings(calls),
      .hook_results = std::move(hook_results),
      .floats_use_integer_slots = architecture->convention.floats_use_integer_slots};
  analysis.lookups = collect_lookups(calls, analysis.registrations);
  analysis.unmatched_strings = find_unmatched_strings(std::move(strings), analysis);
  analysis.may_register_natives =
      !analysis.registrations.empty() || refers_to_register_natives ||
      std::ranges::any_of(image.import_names, [](std::string_view name) {
        return name.contains("egister") && name.contains("ative");
      });
  if (!analysis.unmatched_strings.empty() && !analysis.registers_natives() &&
      !entry_points.empty() && std::ranges::none_of(entry_points, &EntryPoint::is_native)) {
    analysis.string_pool = StringPool{object};
  }
  return analysis;
}

std::string describe_limit(const IncompleteFunction& incomplete) {
  constexpr std::array limits{"interpreter steps", "64 nested calls",         "512 KiB of code",
                              "512 switch cases",  "512 alternative strings", "256 static strings",
                              "nested calls"};
  const std::string name = readable_symbol(incomplete.function.name());
  return formatted("the limit of {} was reached in {}",
                   limits.at(std::to_underlying(incomplete.limit)),
                   name.empty() ? "a function" : name);
}

}  // namespace jnisym
