#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "object/dotted_version.hpp"

// What a library gives to others, takes from them and asks of its loader, in any format.
// Names of symbols are spelled as in the file, so with a leading underscore in Mach-O.

namespace jnisym {

/// Chooses symbols by name, so that those which nobody wants are never copied.
using NameFilter = std::function<bool(std::string_view)>;

/// Something that a library defines.
struct Symbol {
  std::string name;
  std::uint64_t address = 0;  ///< 0 if it is forwarded.
  bool is_function = true;
  /// False for ELF's "name@version", which serves old imports but is hidden from dlsym.
  bool is_default_version = true;
  std::string version{};
  /// PE: "other.function" or "other.#12", the export of another DLL that stands in for it.
  std::string forwarded_to{};
};

/// A row of a symbol table that defines something. The name is valid only while it is visited.
struct DefinedSymbol {
  std::string_view name;
  std::uint64_t address;
  bool is_function;
  bool is_global;  ///< Other libraries may bind to it.
};

using SymbolVisitor = std::function<void(const DefinedSymbol&)>;

/// A symbol that the loader must find in another library.
struct Import {
  std::string name;       ///< A PE ordinal is "#12".
  std::string version{};  ///< ELF: "GLIBC_2.34".
  std::string library{};  ///< The needed library in which the linker saw it, if the file says.
  bool is_weak = false;   ///< It may be absent.
  bool is_lazy = false;   ///< It is sought at the first call, and not when the library loads.
};

struct NeededLibrary {
  std::string name;          ///< "$ORIGIN" stands for Mach-O's "@loader_path" too.
  bool is_optional = false;  ///< Weak in Mach-O or delay-loaded in PE: loading goes on without it.
  bool is_reexported = false;           ///< Mach-O: its exports count as this library's.
  std::vector<std::string> versions{};  ///< ELF: the symbol versions that it must define.
};

struct Linkage {
  std::string soname{};  ///< Or the install name, or the name in a DLL's export directory.
  std::vector<NeededLibrary> needed{};
  std::vector<std::string> search_paths{};  ///< With "$ORIGIN" for the library's own folder.
  /// They also serve the needs of needed libraries: true of DT_RPATH and LC_RPATH, not DT_RUNPATH.
  bool passes_on_search_paths = false;
  std::vector<std::string> defined_versions{};  ///< ELF.
};

enum class StackRequest : std::uint8_t { none, executable, not_executable };

/// What loaders test before they accept an ELF file.
struct ElfProperties {
  std::uint64_t least_alignment = 0;  ///< The lowest p_align of any PT_LOAD.
  StackRequest stack = StackRequest::none;
  /// The size of its thread-local data, if it reaches that by the initial-exec model.
  std::optional<std::uint64_t> initial_exec_tls_size{};
  bool has_tls = false;
  bool has_text_relocations = false;
  bool has_writable_code = false;
  bool has_sysv_hash = false;
  bool has_section_headers = false;
  bool forbids_dlopen = false;
  bool has_relr = false;
  bool has_android_relr = false;
  bool has_android_packing = false;
};

struct LoadProperties {
  /// The deployment target in Mach-O, or the API level in the note of Android's NDK.
  std::optional<DottedVersion> minimum_os{};
  bool has_code_signature = false;  ///< Mach-O.
  bool has_flat_namespace = false;  ///< Mach-O: no import says which library has it.
  std::optional<ElfProperties> elf{};
};

}  // namespace jnisym
