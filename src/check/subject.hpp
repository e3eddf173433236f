#pragma once

#include <string>
#include <string_view>
#include <variant>

// What a diagnostic is about. A subject contains no address and no path outside its container, so
// a suppression survives a rebuild. Class names are in internal form, and are "" if unknown.

namespace jnisym {

struct FileLine {
  std::string path{};
  std::size_t line = 0;  ///< 1-based.
};

/// A native, a RegisterNatives entry or a looked-up member: "a/B.f(J)I", "a/B.peer:J".
struct MemberSubject {
  std::string class_name;
  std::string name;
  std::string descriptor;
  bool is_field = false;
};

struct ClassSubject {
  std::string class_name;
};

/// An undecorated Java_ symbol.
struct ExportSubject {
  std::string symbol;
  std::string class_name;
};

/// A library, or one part of it: "libex.so", "libex.so:libdep.so.6".
struct LibrarySubject {
  std::string library;
  std::string part{};        ///< A dependency, an import, a function or a property.
  std::string class_name{};  ///< The class whose exclusion also excludes this subject.
};

/// The `LibrarySubject::part` of a JNI_OnLoad that returns an invalid version.
inline constexpr std::string_view jni_version_part = "jni-version";

/// A line of a baseline file.
struct SuppressionSubject {
  std::string text;
  FileLine location;
};

using Subject =
    std::variant<MemberSubject, ClassSubject, ExportSubject, LibrarySubject, SuppressionSubject>;

/// The released spelling, which baseline patterns are matched against. Not escaped.
[[nodiscard]] std::string to_string(const Subject& subject);
[[nodiscard]] std::string_view get_class_name(const Subject& subject);

}  // namespace jnisym
