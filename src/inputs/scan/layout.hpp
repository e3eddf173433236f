#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "inputs/file_role.hpp"
#include "inputs/inputs.hpp"
#include "support/text/string_map.hpp"

namespace jnisym {

/// Says which entries of an archive a runtime would load, from their names alone.
class Layout {
public:
  enum class Kind : std::uint8_t {
    jar,         ///< Any archive with classes of its own: also a war or an OSGi bundle.
    collection,  ///< One that only holds others, such as a product's zip file.
    ear,
    jmod,
    aar,
    apk,
    aab,
    apk_set,  ///< The split apks of one app: an apks or xapk file.
  };

  /// `file` is the archive's own name, or empty for a folder.
  [[nodiscard]] static Kind detect(std::string_view file,
                                   std::span<const std::string_view> entries);

  /// `inner_class_path` is from the manifest.
  Layout(Kind kind, std::span<const std::string_view> entries,
         std::span<const std::string> inner_class_path = {});

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] bool is_android() const;
  /// The kind of source that this is, given the kind that it would be without Android.
  [[nodiscard]] Source::Kind source_kind(Source::Kind otherwise) const;

  [[nodiscard]] Role role_of(std::string_view entry) const;
  /// Whether an entry with no role could still be a library under some other name.
  [[nodiscard]] bool may_hide_library(std::string_view entry) const;
  /// Whether an inner archive is only a part of this one, and not a source of its own.
  [[nodiscard]] bool is_part(std::string_view entry) const;
  /// The ABI of a library that Android would install; otherwise empty.
  [[nodiscard]] std::string_view android_abi(std::string_view entry) const;
  /// For an entry with no role that seems meant to be loaded, why it is not; otherwise empty.
  [[nodiscard]] std::string_view why_never_loaded(std::string_view entry) const;

private:
  [[nodiscard]] bool loads_archive(std::string_view entry) const;
  /// The path below the folder that has a folder for each ABI, or empty.
  [[nodiscard]] std::string_view below_library_root(std::string_view entry) const;

  Kind kind_;
  StringSet loaded_dex_files_;
  StringSet inner_class_path_;
  StringSet jni_libraries_;  ///< In an aar: "x86/libx.so".
};

/// Orders the files of a package as they are searched: classes.jar, then classes.dex, classes2.dex
/// and classes10.dex, then all the rest as equals.
[[nodiscard]] bool is_loaded_before(std::string_view first, std::string_view second);

}  // namespace jnisym
