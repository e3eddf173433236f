#include "inputs/scan/layout.hpp"

#include "jnisym/support/text.hpp"
#include "symbol/target.hpp"

namespace jnisym {
namespace {

using LayoutKind = Layout::Kind;

bool is_directly_in(std::string_view path, std::initializer_list<std::string_view> folders) {
  return std::ranges::contains(folders, folder_of(path));
}

/// Whether dex files are loaded from here: the top, or MODULE/dex in an app bundle.
bool is_dex_folder(LayoutKind kind, std::string_view folder) {
  if (kind == LayoutKind::aab) {
    take_until(folder, '/');
    return folder == "dex/";
  }
  return folder.empty() && kind != LayoutKind::aar && kind != LayoutKind::jmod;
}

/// ART loads classes.dex, classes2.dex and so on, up to the first that is missing.
StringSet find_loaded_dex_files(LayoutKind kind, std::span<const std::string_view> entries) {
  StringSet present;
  for (const std::string_view entry : entries) {
    if (entry.ends_with(".dex") && is_dex_folder(kind, folder_of(entry))) {
      present.emplace(entry);
    }
  }
  StringSet loaded;
  for (const std::string& first : present) {
    std::string name = after_last(first, '/') == "classes.dex" ? first : "";
    for (unsigned next = 2; present.contains(name); ++next) {
      loaded.insert(name);
      name = formatted("{}classes{}.dex", folder_of(first), next);
    }
  }
  return loaded;
}

/// "x86/libx.so" for "prefab/modules/x/libs/android.x86/libx.so"; otherwise empty.
std::string_view below_prefab_root(std::string_view entry) {
  if (!consume(entry, "prefab/modules/")) {
    return {};
  }
  take_until(entry, '/');
  return consume(entry, "libs/android.") ? entry : "";
}

/// What the names of the entries show.
struct Signs {
  bool classes = false;
  bool android_manifest = false;
  bool dex = false;
  bool android_content = false;
  bool classes_jar = false;
  bool bundle_config = false;
  bool split_index = false;
  bool other_than_apks = false;  ///< Any other file that jnisym would read.
};

Signs read_signs(std::span<const std::string_view> entries) {
  Signs signs;
  for (std::string_view entry : entries) {
    if (entry.ends_with(".class")) {
      signs.classes = true;
      continue;
    }
    signs.android_manifest |= entry == "AndroidManifest.xml";
    signs.dex |= entry == "classes.dex";
    signs.classes_jar |= entry == "classes.jar";
    signs.bundle_config |= entry == "BundleConfig.pb" || entry == "base/dex/classes.dex";
    signs.split_index |= entry == "toc.pb" || entry == "base.apk";
    signs.other_than_apks |= !entry.ends_with(".apk") && role_by_name(entry) != Role::none;
    signs.android_content |= entry == "resources.arsc" ||
                             (consume(entry, "lib/") && is_android_abi(take_until(entry, '/')));
  }
  return signs;
}

/// No one entry decides, since desktop jars often carry a stray AndroidManifest.xml.
std::optional<LayoutKind> android_kind(const Signs& signs, bool is_named_jar) {
  if (signs.android_manifest && signs.dex && !(is_named_jar && signs.classes)) {
    return LayoutKind::apk;
  }
  if (signs.classes || is_named_jar) {
    return std::nullopt;
  }
  if (signs.bundle_config) {
    return LayoutKind::aab;
  }
  if (signs.android_manifest && signs.classes_jar) {
    return LayoutKind::aar;
  }
  if (signs.android_content && (signs.android_manifest || signs.dex)) {
    return LayoutKind::apk;  // A split may have no code.
  }
  return signs.split_index && !signs.other_than_apks ? std::optional{LayoutKind::apk_set}
                                                     : std::nullopt;
}

}  // namespace

LayoutKind Layout::detect(std::string_view file, std::span<const std::string_view> entries) {
  if (has_extension(file, {"aar", "apk", "aab"})) {
    const bool is_aar = has_extension(file, {"aar"});
    // Axis2 calls its service archives aar too. They have classes at the top.
    if (!is_aar || !read_signs(entries).classes) {
      const LayoutKind app = has_extension(file, {"aab"}) ? LayoutKind::aab : LayoutKind::apk;
      return is_aar ? LayoutKind::aar : app;
    }
  }
  if (has_extension(file, {"apks", "xapk", "apkm"})) {
    return LayoutKind::apk_set;
  }
  if (has_extension(file, {"ear"}) || std::ranges::contains(entries, "META-INF/application.xml")) {
    return LayoutKind::ear;
  }
  const Signs signs = read_signs(entries);
  const bool is_collection = !signs.classes || has_extension(file, {"rar", "zip"});
  return android_kind(signs, has_extension(file, {"jar"}))
      .value_or(is_collection ? LayoutKind::collection : LayoutKind::jar);
}

Layout::Layout(LayoutKind kind, std::span<const std::string_view> entries,
               std::span<const std::string> inner_class_path)
    : kind_{kind},
      loaded_dex_files_{find_loaded_dex_files(kind, entries)},
      inner_class_path_{inner_class_path.begin(), inner_class_path.end()} {
  for (std::string_view entry : entries.first(kind == LayoutKind::aar ? entries.size() : 0)) {
    if (consume(entry, "jni/")) {
      jni_libraries_.emplace(entry);
    }
  }
}

bool Layout::is_android() const {
  return source_kind(Source::Kind::archive) != Source::Kind::archive;
}

Source::Kind Layout::source_kind(Source::Kind otherwise) const {
  if (kind_ == LayoutKind::aar) {
    return Source::Kind::android_library;
  }
  const bool is_app =
      kind_ == LayoutKind::apk || kind_ == LayoutKind::aab || kind_ == LayoutKind::apk_set;
  return is_app ? Source::Kind::android_app : otherwise;
}

Role Layout::role_of(std::string_view entry) const {
  const auto when = [](bool is_loaded, Role role) { return is_loaded ? role : Role::none; };
  const Role role = role_by_name(entry);
  switch (role) {
    case Role::class_file:
      return when(kind_ == LayoutKind::jmod ? entry.starts_with("classes/") : !is_android(), role);
    case Role::dex:
      return when(loaded_dex_files_.contains(entry), role);
    case Role::archive:
      return when(loads_archive(entry), role);
    case Role::library:
      return when(!is_android() || !android_abi(entry).empty(), role);
    case Role::module_image:
    case Role::none:
      break;
  }
  if (kind_ == LayoutKind::collection &&
      (entry == "lib/modules" || entry.ends_with("/lib/modules"))) {
    return Role::module_image;
  }
  // In an ear, a rar is a resource adapter. Anywhere else it is another format.
  return when(kind_ == LayoutKind::ear && has_extension(entry, {"rar"}), Role::archive);
}

bool Layout::loads_archive(std::string_view entry) const {
  switch (kind_) {
    case LayoutKind::jar:
      return inner_class_path_.contains(entry) ||
             is_directly_in(entry, {"BOOT-INF/lib/", "WEB-INF/lib/", "WEB-INF/lib-provided/"}) ||
             // Hadoop's job jars, One-JAR, and the loaders of Minecraft mods.
             (is_directly_in(entry, {"lib/", "main/", "META-INF/jars/", "META-INF/jarjar/"}) &&
              entry.ends_with(".jar"));
    case LayoutKind::collection:
    case LayoutKind::ear:
      return !has_extension(entry, {"zip"});
    case LayoutKind::aar:
      return entry == "classes.jar" || is_directly_in(entry, {"libs/"});
    case LayoutKind::apk_set:
      return has_extension(entry, {"apk"});
    case LayoutKind::jmod:
    case LayoutKind::apk:
    case LayoutKind::aab:
      break;
  }
  return false;
}

bool Layout::may_hide_library(std::string_view entry) const {
  return !is_android() && !entry.ends_with('/') && role_by_name(entry) == Role::none &&
         !has_data_name(entry) && !is_resource_fork(entry);
}

bool Layout::is_part(std::string_view entry) const {
  return kind_ == LayoutKind::apk_set || (kind_ == LayoutKind::aar && entry == "classes.jar");
}

std::string_view Layout::below_library_root(std::string_view entry) const {
  if (kind_ == LayoutKind::aar) {
    // A prefab module's library is mostly an unstripped copy of the one that is packaged.
    const std::string_view prefab = below_prefab_root(entry);
    if (!prefab.empty() && !jni_libraries_.contains(prefab)) {
      return prefab;
    }
    return consume(entry, "jni/") ? entry : "";
  }
  if (kind_ == LayoutKind::aab) {
    take_until(entry, '/');
  }
  return (kind_ == LayoutKind::apk || kind_ == LayoutKind::aab) && consume(entry, "lib/") ? entry
                                                                                          : "";
}

std::string_view Layout::android_abi(std::string_view entry) const {
  std::string_view name = below_library_root(entry);
  const std::string_view abi = take_until(name, '/');
  const bool is_installed = is_android_abi(abi) && !name.contains('/') && name.starts_with("lib") &&
                            name.ends_with(".so");
  return is_installed ? abi : "";
}

std::string_view Layout::why_never_loaded(std::string_view entry) const {
  const Role role = is_android() ? role_by_name(entry) : Role::none;
  if (role == Role::dex && is_dex_folder(kind_, folder_of(entry))) {
    return "Android loads only classes.dex, classes2.dex and so on, up to the first gap";
  }
  if (role == Role::library && !below_library_root(entry).empty()) {
    return "Android installs only files named lib*.so, directly in the folder of one of its ABIs";
  }
  return {};
}

bool is_loaded_before(std::string_view first, std::string_view second) {
  const auto rank = [](std::string_view name) {
    const bool is_dex = name.ends_with(".dex");
    return std::tuple{name != "classes.jar", is_dex ? name.size() : npos, is_dex ? name : ""};
  };
  return rank(first) < rank(second);
}

}  // namespace jnisym
