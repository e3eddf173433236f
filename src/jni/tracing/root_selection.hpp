#pragma once

#include <array>
#include <set>
#include <string>

#include "ir/xrefs.hpp"
#include "jni/model/jni_function.hpp"

namespace jnisym::machine {

/// The table offsets that `select_roots` needs in the XrefIndex.
inline constexpr std::array lookup_table_offsets{
    get_table_offset(JniFunction::find_class),
    get_table_offset(JniFunction::get_method_id),
    get_table_offset(JniFunction::get_field_id),
    get_table_offset(JniFunction::get_static_method_id),
    get_table_offset(JniFunction::get_static_field_id),
    get_table_offset(JniFunction::register_natives)};

/// How strongly some data suggests JNI.
enum class JniHint : std::uint8_t {
  none,
  weak,    ///< "I" or "rocksdb.Filter", which have many other uses.
  strong,  ///< A class name, a package, or a longer descriptor.
};

/// For a string, or for a table that has a pointer to one in its first row.
[[nodiscard]] JniHint classify_data(const Program& program, std::uint64_t address);

/// The initial roots, which are a few percent of the functions of a large library.
struct RootSelection {
  FunctionSet functions;
  FunctionSet with_names{};  ///< Those that refer to a strong hint.
  FunctionSet
      with_packages{};  ///< Those that refer to a package prefix, to which a name is appended.
  std::set<std::string> strings{};  ///< The class names and method descriptors that they refer to.
};

[[nodiscard]] RootSelection select_roots(const Program& program, const XrefIndex& xrefs,
                                         const FunctionSet& natives);

}  // namespace jnisym::machine
