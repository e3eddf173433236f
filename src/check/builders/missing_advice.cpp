#include "check/builders/missing_advice.hpp"

#include <algorithm>

#include "jnisym/symbol/demangle.hpp"
#include "support/printable.hpp"
#include "support/text/word_lists.hpp"
#include "symbol/decoration.hpp"

namespace jnisym {
namespace {

/// The variants of a fix that its Cause does not determine.
enum class FixVariant : std::uint8_t {
  unlinkable_name,
  beyond_count,
  table_entry,
  variable,
  rust,
  kill_at,
  argument_size,
  package,
  other_class,
};

/// The JNI rule for the first character that `candidate` gets wrong.
Advice get_escape_advice(const Native& native, const Candidate& candidate) {
  // The first row with a matching prefix applies.
  constexpr auto escape_rules = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"_1", "an underscore is written _1"},
      {"_00024", "a $, which also joins a nested class to its outer one, is written _00024"},
      {"_2 _3", "in parameters, ; is written _2 and [ is written _3"},
      {"_0", "other characters are written _0 and four lower-case hex digits"},
  });
  const std::string_view expected = native.names.text(NameForm::long_name);
  const auto offset = static_cast<std::size_t>(
      std::ranges::mismatch(expected, undecorated(candidate.symbol)).in1 - expected.begin());
  const std::string_view escape =
      expected.substr(std::min(expected.rfind('_', offset), expected.size()));
  for (const auto& [prefixes, rule] : escape_rules) {
    if (starts_with_any(escape, prefixes)) {
      return {{prefixes}, formatted("{}. Rename the function:", rule)};
    }
  }
  return {{},
          "letters and digits are written as they are, and a package's dot is written _. Rename "
          "the function:"};
}

Advice get_decoration_advice(const Native& native, std::string_view symbol, const Target& target) {
  if (!target.uses_stdcall() || !symbol.contains('@')) {
    return {{}, "the JVM does not try that prefix or suffix here. Export the function as:"};
  }
  const std::string expected =
      stdcall_symbol(undecorated(symbol), native.method->descriptor.parameters());
  const std::string_view expected_size = after_last(expected, '@');
  const std::string_view actual_size = after_last(symbol, '@');
  if (expected_size == actual_size) {
    return {{FixVariant::kill_at},
            "the JVM tries _name@N and the plain name, but not name@N. Link with -Wl,--kill-at, "
            "and keep:"};
  }
  return {{FixVariant::argument_size, expected_size, actual_size},
          formatted("the arguments should take {} bytes, not {}. Correct the parameters:",
                    expected_size, actual_size)};
}

Advice get_moved_advice(const std::string& name, const Candidate& candidate) {
  if (candidate.is_table_entry) {
    return {{FixVariant::table_entry},
            "register that table on this class, or move the entry to this class's table.",
            "its entry is in a table that is registered on another class"};
  }
  Demangler demangler;
  const auto method = demangler.demangle(candidate.symbol);
  const std::string old_name = method ? std::string{method->owner} : "";
  // The keys have the suffix that the class has gained, and the suffix that it has lost.
  if (name == old_name + "$Companion") {
    return {
        {"$Companion", ""},
        "Kotlin leaves it in the companion object. Mark it @JvmStatic, or rename the function:"};
  }
  if (old_name == name + "$Companion") {
    return {{"", "$Companion"},
            "@JvmStatic puts the native in the outer class. Rename the function:"};
  }
  if (name.ends_with("Kt") && folder_of(name) == folder_of(old_name)) {
    return {{"Kt", ""},
            "Kotlin puts a top-level function in a class named after its file. Choose that name "
            "with @file:JvmName, or rename the function:"};
  }
  if (old_name == name + "Kt") {
    return {{"", "Kt"},
            "it is not a top-level function, or @file:JvmName has named its class. Rename the "
            "function:"};
  }
  if (name == old_name + "$") {
    return {{"$", ""},
            "Scala puts an object's methods in a class whose name ends in $. Rename the function:"};
  }
  if (after_last(name, '/') == after_last(old_name, '/')) {
    return {{FixVariant::package, folder_of(old_name)},
            formatted("the library was built for {}*. Keep that package when shading or moving "
                      "classes, or rename to:",
                      printable(replaced(folder_of(old_name), '/', '.')))};
  }
  return {{FixVariant::other_class, old_name},
          formatted("the library was built for {}. Declare the method there, or rename to:",
                    method ? printable(replaced(old_name, '/', '.')) : "another class")};
}

Advice get_name_suffix_advice(const std::string& name, const Candidate& candidate) {
  constexpr std::string_view rule =
      "Kotlin adds a suffix to an internal function and to one that takes a value class. Set "
      "@JvmName, or";
  return candidate.is_table_entry
             ? Advice{{FixVariant::table_entry, name},
                      formatted("{} call the table entry \"{}\".", rule, printable(name))}
             : Advice{{}, formatted("{} rename the function:", rule)};
}

Advice get_signature_advice(std::string_view descriptor, const Candidate& candidate) {
  if (!candidate.is_table_entry) {
    return {{}, "that function is for other parameters. This method needs:"};
  }
  const bool has_fast_jni_prefix = candidate.symbol.contains("!(");
  const std::string text = printable(descriptor);
  return {{FixVariant::table_entry, has_fast_jni_prefix, descriptor},
          has_fast_jni_prefix
              ? formatted("only Android takes a ! before a descriptor. Write {}, for:", text)
              : formatted("give the table entry the descriptor {}, and its function these types:",
                          text)};
}

Advice get_near_miss_advice(const Native& native, Cause cause, const Candidate& candidate,
                            const Target& target) {
  switch (cause) {
    case Cause::not_exported:
      if (std::ranges::contains(candidate.library->exported_variables, candidate.symbol)) {
        return {{FixVariant::variable},
                "that symbol is a variable, and a call would crash the JVM. Make it a function:"};
      }
      return {{},
              "it is defined but not exported. Declare it JNIEXPORT and not static, and keep it in "
              "any version script or export list:"};
    case Cause::cxx_linkage:
      if (is_rust_symbol(candidate.symbol)) {
        return {{FixVariant::rust},
                "Rust has mangled its name. Declare it #[no_mangle] pub extern \"system\" fn."};
      }
      return {{}, "it has C++ linkage. Declare it extern \"C\", with exactly these parameters:"};
    case Cause::decoration:
      return get_decoration_advice(native, candidate.symbol, target);
    case Cause::bad_escape:
      return get_escape_advice(native, candidate);
    case Cause::name_suffix:
      return get_name_suffix_advice(native.method->name.text(), candidate);
    case Cause::wrong_signature:
      return get_signature_advice(native.method->descriptor.text(), candidate);
    case Cause::moved:
      return get_moved_advice(get_class_name(native), candidate);
    default:
      return {{}, "the names differ slightly. Rename the function:"};
  }
}

}  // namespace

Advice get_other_os_advice(std::string_view class_name) {
  const auto hint = find_os_hint(class_name);
  return {.reason = formatted("by its name the class is for {}",
                              hint ? hint->systems : "another system")};
}

Advice get_missing_advice(const Project& project, const NativeResult& result,
                          const Target& target) {
  const Native& native = *result.native;
  if (!native.symbol() && target.os != Os::android) {
    return {{FixVariant::unlinkable_name},
            "rename it, or bind it with RegisterNatives.",
            "HotSpot looks up no name with a part that starts with 0 to 3"};
  }
  if (result.is_beyond_count) {
    return {{FixVariant::beyond_count},
            "pass the size of the whole table, as sizeof table / sizeof *table.",
            "its table entry lies past the count that is given to RegisterNatives"};
  }
  if (result.cause && !result.candidates.empty()) {
    return get_near_miss_advice(native, *result.cause, result.candidates.front(), target);
  }
  if (result.cause == Cause::other_os) {
    return get_other_os_advice(get_class_name(native));
  }
  if (std::ranges::any_of(project.get_class(native).groups, [](const LibraryGroup* group) {
        return group->libraries.front()->is_rust;
      })) {
    return {
        {FixVariant::rust},
        "write the function, as #[no_mangle] pub extern \"system\" fn in Rust. In C it would be:"};
  }
  return {{}, "write the function, and make sure that it is linked in and exported:"};
}

}  // namespace jnisym
