#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/domain/analysis_limit.hpp"

// The results of the queries. Names and descriptors are as the code spells them, so they may be
// malformed.

namespace jnisym {

/// A root of the analysis: a function that makes JNI calls, directly or through inlined callees.
struct CallingFunction {
  std::uint64_t address = 0;
  std::string symbol{};  ///< Empty if it was stripped.
  /// The exported natives and hooks that reach it, undecorated. Sorted.
  std::vector<std::string> entry_points{};
  /// It may also be called through a pointer, or by another library.
  bool has_other_callers = false;
  bool is_unused = false;  ///< It is no entry point, and nothing in the library refers to it.

  /// Its symbol, or else "0x1f40", or "" if neither is known.
  [[nodiscard]] std::string name() const;
};

/// What is known of a jclass argument.
struct ClassConstraint {
  enum class Kind : std::uint8_t {
    unknown,
    exact,
    /// The class of an object whose declared type is `name`, so that or a subclass.
    bound,
    /// The class of an argument of a native method of `name`. Its declaration gives the type.
    argument,
    /// Such an argument is itself the class. The Java callers determine which.
    class_argument,
  };

  Kind kind = Kind::unknown;
  std::string name{};
  /// The number of GetSuperclass calls applied to the class that the other members describe.
  unsigned superclass_count = 0;

  // For `argument` and `class_argument`.
  std::string method{};
  std::optional<std::string> parameters{};  ///< Between the parentheses, if that is known.
  unsigned position = 0;                    ///< Among the integer arguments; 1 is the receiver.
  bool is_on_stack = false;
  unsigned dimensions = 0;  ///< The object is an element of the argument, at this array depth.

  /// Whether the class is exactly `name`.
  [[nodiscard]] bool is_named() const { return kind == Kind::exact && superclass_count == 0; }

  friend auto operator<=>(const ClassConstraint&, const ClassConstraint&) = default;
};

/// The class of an object whose declared type has the descriptor `type`, or with `dimensions` that
/// of its elements. Unknown if that is no class.
[[nodiscard]] ClassConstraint get_declared_bound(std::string_view type, unsigned dimensions);

struct Lookup {
  enum class Kind : std::uint8_t {
    type,
    method,
    static_method,
    field,
    static_field,
    // These make the JVM use a class without a lookup of its own.
    throw_new,  ///< `name` and `descriptor` are those of the constructor that it calls.
    alloc_object,
    new_array,
  };

  Kind kind = Kind::type;
  ClassConstraint owner{};
  std::string name{};  ///< This and the descriptor are empty where there is no member.
  std::string descriptor{};
  std::size_t function = 0;  ///< An index of `LookupAnalysis::functions`.

  /// Lookups with the same number, other than 0, are alternatives; the code needs only one.
  std::size_t fallback_group = 0;
  bool is_optional = false;  ///< If it fails, the code clears the exception and continues.

  [[nodiscard]] bool is_explicit() const { return kind < Kind::throw_new; }
  [[nodiscard]] bool is_field() const { return kind == Kind::field || kind == Kind::static_field; }
  [[nodiscard]] bool is_static() const {
    return kind == Kind::static_method || kind == Kind::static_field;
  }

  friend auto operator<=>(const Lookup&, const Lookup&) = default;
};

/// A JNINativeMethod that is passed to RegisterNatives.
struct RegisteredNative {
  std::string name;
  std::string descriptor;  ///< Without a '!' in front.
  bool has_fast_jni_prefix = false;
  std::optional<std::uint64_t> address{};  ///< Of the entry, if the table is static.
  std::uint64_t function = 0;              ///< 0 if it is not known, or not in this library.

  friend auto operator<=>(const RegisteredNative&, const RegisteredNative&) = default;
};

/// One call of RegisterNatives.
struct RegisterNativesCall {
  std::string class_name{};              ///< Empty if it is not known.
  std::optional<std::uint64_t> table{};  ///< Its address, if it is static.
  std::optional<std::uint64_t> count{};
  /// Those of the first `count` whose name and descriptor are known. None without a count.
  std::vector<RegisteredNative> entries{};
  std::size_t function = 0;  ///< An index of `LookupAnalysis::functions`.
  /// The count runs past the end of a static table, into other data.
  bool overruns_table = false;

  [[nodiscard]] bool has_all_entries() const { return count == entries.size(); }

  friend auto operator<=>(const RegisterNativesCall&, const RegisterNativesCall&) = default;
};

/// A function in which a limit was reached, so that lookups or registrations may be missing.
struct IncompleteFunction {
  CallingFunction function;
  machine::AnalysisLimit limit;
};

}  // namespace jnisym
