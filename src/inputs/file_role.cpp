#include "inputs/file_role.hpp"

#include "archive/end_record.hpp"
#include "archive/module_image.hpp"
#include "classes/class_file.hpp"
#include "classes/dex/dex.hpp"
#include "jnisym/support/text.hpp"
#include "object/object_file.hpp"

namespace jnisym {
namespace {

/// "libzstd-jni.so.1.5.2-5", but not "libx.so.sha1" or "libx.so.1.debug".
bool is_versioned_library(std::string_view name) {
  constexpr std::string_view mark = ".so.";
  const std::size_t at = name.rfind(mark);
  return at != npos && !name.ends_with('.') &&
         name.find_first_not_of("0123456789.-", at + mark.size()) == npos;
}

/// Many a text starts with "MZ", so this follows e_lfanew to the COFF header.
bool is_dll(const ByteSource& file) {
  constexpr std::uint64_t e_lfanew_offset = 0x3C;
  constexpr std::uint64_t characteristics_offset = 22;
  constexpr unsigned image_file_dll = 0x2000;
  const Bytes e_lfanew = file.read_up_to(e_lfanew_offset, 4);
  if (e_lfanew.view().size() < 4) {
    return false;
  }
  const Bytes header = file.read_up_to(e_lfanew.reader(std::endian::little).u32("e_lfanew"),
                                       characteristics_offset + 2);
  if (header.view().size() < characteristics_offset + 2 ||
      !header.view().starts_with(std::string_view{"PE\0\0", 4})) {
    return false;
  }
  ByteReader flags = header.reader(std::endian::little).at(characteristics_offset, "COFF header");
  return (flags.u16("Characteristics") & image_file_dll) != 0;
}

}  // namespace

Role role_by_name(std::string_view path) {
  const std::string_view name = after_last(path, '/');
  if (is_resource_fork(path)) {
    return Role::none;
  }
  if (name.ends_with(".class")) {
    return Role::class_file;
  }
  if (name.ends_with(".dex")) {
    return Role::dex;
  }
  if (has_extension(name,
                    {"jar", "war", "ear", "zip", "jmod", "aar", "apk", "aab", "apks", "xapk"})) {
    return Role::archive;
  }
  if (is_versioned_library(name) || has_extension(name, {"so", "dll", "dylib", "jnilib"})) {
    return Role::library;
  }
  return Role::none;
}

Role role_by_content(const ByteSource& file) {
  const Bytes bytes = file.read_up_to(0, 16);
  const std::string_view head = bytes.view();
  if (has_library_magic(head)) {
    return Role::library;
  }
  if (head.starts_with(class_magic)) {
    return Role::class_file;
  }
  if (head.starts_with(dex_magic)) {
    return Role::dex;
  }
  if (ModuleImage::has_magic(head)) {
    return Role::module_image;
  }
  return head.starts_with(local_signature) || head.starts_with(jmod_magic) ? Role::archive
                                                                           : Role::none;
}

bool looks_like_library(const ByteSource& file) {
  return role_by_content(file) == Role::library &&
         (file.read_up_to(0, 2).view() != "MZ" || is_dll(file));
}

bool has_data_name(std::string_view path) {
  return has_extension(
      path,
      {"properties", "xml", "json", "txt",  "html", "htm", "css", "js",  "map",   "md",    "mf",
       "sf",         "rsa", "xsd",  "dtd",  "yaml", "yml", "csv", "sql", "java",  "kt",    "scala",
       "groovy",     "clj", "py",   "rb",   "c",    "h",   "cpp", "hpp", "proto", "tasty", "sig",
       "png",        "gif", "jpg",  "jpeg", "svg",  "ico", "ttf", "otf", "woff",  "woff2", "pdf",
       "gz",         "xz",  "zst",  "res",  "exe",  "a",   "o",   "pdb", "debug"});
}

bool is_resource_fork(std::string_view path) {
  return path.starts_with("__MACOSX/") || after_last(path, '/').starts_with("._");
}

bool has_extension(std::string_view path, std::initializer_list<std::string_view> extensions) {
  const std::string_view name = after_last(path, '/');
  return name.contains('.') && std::ranges::contains(extensions, lower_case(after_last(name, '.')));
}

}  // namespace jnisym
