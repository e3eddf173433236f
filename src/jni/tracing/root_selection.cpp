#include "jni/tracing/root_selection.hpp"

#include <algorithm>
#include <utility>

#include "jni/model/name_shapes.hpp"
#include "support/text/word_lists.hpp"

namespace jnisym::machine {
namespace {

/// "com.ex.Lib" and "java.lang.Error" do, while "rocksdb.BloomFilter" is more likely a setting.
bool starts_as_package(std::string_view dotted) {
  constexpr std::size_t max_domain_length = 3;
  return dotted.find('.') <= max_domain_length || starts_with_any(dotted, "java android");
}

/// "com/ex/", to which code adds the name of a class.
bool is_package_prefix(std::string_view text) {
  return text.ends_with('/') && std::ranges::count(text, '/') > 1 &&
         starts_with_any(text, "com/ org/ net/ io/ java android") &&
         looks_like_class_name(concatenated({text, "A"}));
}

/// Maps the address of a terminating NUL to that of its string, and any other to itself. To copy a
/// literal, GCC may take the address of its end and count back from there.
std::uint64_t find_string_start(const Program& program, std::uint64_t address) {
  constexpr std::uint64_t max_length = 256;
  const auto read_byte = [&](std::uint64_t byte_address) {
    return program.read_bytes(byte_address).substr(0, 1);
  };
  std::uint64_t start = address;
  if (read_byte(address).starts_with('\0')) {
    while (address - start < max_length && !read_byte(start - 1).empty() &&
           is_descriptor_char(read_byte(start - 1).front())) {
      --start;
    }
  }
  return start;
}

JniHint classify_string(const Program& program, std::uint64_t address) {
  const std::string_view bytes = program.read_bytes(address);
  if (bytes.empty() || !is_ascii(bytes.front()) || bytes.front() <= ' ') {
    return JniHint::none;
  }
  const std::string_view text = program.read_string(address).value_or("");
  if (looks_like_class_name(text) && text.contains('.') && !starts_as_package(text)) {
    return JniHint::weak;
  }
  // "com/ex/Lib;I)V" is the end of a descriptor that is built at run time.
  if (looks_like_class_name(text) || looks_like_method_descriptor(text) ||
      is_package_prefix(text) || is_unambiguous_class_name(text.substr(0, text.find(';')))) {
    return JniHint::strong;
  }
  return text.size() == 1 && is_field_descriptor(text) ? JniHint::weak : JniHint::none;
}

FunctionSet find_table_readers(std::initializer_list<JniFunction> table_entries,
                               const XrefIndex& xrefs) {
  FunctionSet functions;
  for (const JniFunction table_entry : table_entries) {
    for (const Xref& xref : xrefs.find(get_table_offset(table_entry))) {
      if (xref.kind == Xref::Kind::offset) {
        functions.insert(xref.function);
      }
    }
  }
  return functions;
}

FunctionSet add_direct_callers(const FunctionSet& functions, const XrefIndex& xrefs) {
  FunctionSet result = functions;
  for (const std::uint64_t function : functions) {
    for (const Xref& xref : xrefs.find(function)) {
      result.insert(xref.function);
    }
  }
  return result;
}

/// Any C++ class with many members has these offsets too, so they count only in a native, or in a
/// function that a native calls: the name that it passes may be in its instructions.
FunctionSet find_natives_near_lookups(const Program& program, const XrefIndex& xrefs,
                                      const FunctionSet& natives) {
  constexpr std::uint64_t max_helper_size = 256;
  FunctionSet functions = find_table_readers(
      {JniFunction::find_class, JniFunction::get_method_id, JniFunction::get_static_method_id,
       JniFunction::get_field_id, JniFunction::get_static_field_id},
      xrefs);
  // Inlined std::string code makes a helper larger. It is then in the native's own source file.
  constexpr std::uint64_t max_local_helper_size = 4096;
  constexpr std::uint64_t max_distance = 16384;
  FunctionSet local_callers;
  for (const std::uint64_t helper : functions) {
    if (!natives.contains(helper) && program.find_function(helper).size <= max_local_helper_size) {
      for (const Xref& xref : xrefs.find(helper)) {
        if (xref.function - helper + max_distance < 2 * max_distance) {
          local_callers.insert(xref.function);
        }
      }
    }
  }
  // Unoptimised, a call through C++'s JNIEnv is one of a wrapper.
  constexpr std::uint64_t max_wrapper_size = 64;
  for (const std::uint64_t max_size : {max_wrapper_size, max_helper_size}) {
    FunctionSet helpers = functions;
    std::erase_if(helpers, [&](std::uint64_t function) {
      return program.find_function(function).size > max_size;
    });
    functions.merge(add_direct_callers(helpers, xrefs));
  }
  functions.merge(local_callers);
  std::erase_if(functions, [&](std::uint64_t function) { return !natives.contains(function); });
  return functions;
}

}  // namespace

JniHint classify_data(const Program& program, std::uint64_t address) {
  constexpr std::uint64_t max_row_size = 40;
  const std::vector<Pointer>& pointers = program.get_image().pointers;
  auto pointer = std::ranges::lower_bound(pointers, address, {}, &Pointer::address);
  const bool is_pointer = pointer != pointers.end() && pointer->address == address;
  JniHint hint = is_pointer ? JniHint::none : classify_string(program, address);
  for (; pointer != pointers.end() && pointer->address - address < max_row_size; ++pointer) {
    hint = std::max(hint,
                    pointer->is_import ? JniHint::none : classify_string(program, pointer->target));
  }
  return hint;
}

RootSelection select_roots(const Program& program, const XrefIndex& xrefs,
                           const FunctionSet& natives) {
  RootSelection roots{find_table_readers({JniFunction::register_natives}, xrefs)};
  roots.functions.merge(find_natives_near_lookups(program, xrefs, natives));
  FunctionSet field_lookup_callers = add_direct_callers(
      add_direct_callers(
          find_table_readers({JniFunction::get_field_id, JniFunction::get_static_field_id}, xrefs),
          xrefs),
      xrefs);
  field_lookup_callers.insert_range(natives);
  std::uint64_t last_target = 0;
  JniHint hint = JniHint::none;
  for (const Xref& xref : xrefs.get_all()) {
    if (xref.kind != Xref::Kind::address && xref.kind != Xref::Kind::load) {
      continue;
    }
    if (std::exchange(last_target, xref.target) != xref.target) {
      hint = classify_data(program, xref.target);
      if (const std::uint64_t start = find_string_start(program, xref.target);
          start != xref.target) {
        hint = std::max(hint, classify_string(program, start));
      }
    }
    if (hint == JniHint::strong ||
        (hint == JniHint::weak && field_lookup_callers.contains(xref.function))) {
      roots.functions.insert(xref.function);
    }
    if (hint == JniHint::strong) {
      roots.with_names.insert(xref.function);
      const std::string_view text = program.read_string(xref.target).value_or("");
      if (is_unambiguous_class_name(text) || is_method_descriptor(text)) {
        roots.strings.emplace(text);
      } else if (is_package_prefix(text)) {
        roots.with_packages.insert(xref.function);
      }
    }
  }
  return roots;
}

}  // namespace jnisym::machine
