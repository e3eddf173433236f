#include "check/loading/version_requirements.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include "support/find_values.hpp"

namespace jnisym {
namespace {

using VersionRequirements = std::vector<VersionRequirement>;

/// The system version that introduced the symbol version `version` of `library`.
std::optional<std::pair<System, DottedVersion>> parse_symbol_version(std::string_view library,
                                                                     std::string_view version) {
  if (library.starts_with("libstdc++.")) {
    // For CXXABI_1.3.N, the N of the GLIBCXX_3.4.N that came with it, from libstdc++'s manual.
    constexpr std::array<std::uint32_t, 16> first_glibcxx{0,  8,  10, 11, 14, 15, 17, 18,
                                                          20, 21, 22, 23, 26, 29, 31, 33};
    const bool is_abi = consume(version, "CXXABI_");
    const auto number =
        is_abi || consume(version, "GLIBCXX_") ? DottedVersion::parse(version) : std::nullopt;
    if (!number) {
      return std::nullopt;
    }
    const std::size_t row = std::min<std::size_t>(number->parts[2], first_glibcxx.size() - 1);
    return {{System::glibcxx, is_abi ? DottedVersion{{3, 4, first_glibcxx.at(row)}} : *number}};
  }
  // libgcc_s has a version GLIBC_2.0 of its own on some processors.
  if (library.starts_with("libgcc_s.") || !consume(version, "GLIBC_")) {
    return std::nullopt;
  }
  return DottedVersion::parse(version == "ABI_DT_RELR" ? "2.36" : version)
      .transform([](DottedVersion number) { return std::pair{System::glibc, number}; });
}

/// Whether a shipped library could define an import that has no version.
bool has_shipped_dependency(const NativeLibrary& library, const Project& project) {
  return std::ranges::any_of(project.get_node(library).dependencies, [&](const Dependency& edge) {
    return edge.resolution != Resolution::system &&
           (edge.library == nullptr ||
            project.get_node(*edge.library).origin != LibraryOrigin::sysroot);
  });
}

void add_symbol_versions(const NativeLibrary& library, const Project& project,
                         VersionRequirements& out) {
  using LibraryAndVersion = std::pair<std::string_view, std::string_view>;
  std::map<LibraryAndVersion, std::vector<std::string_view>> imports;
  for (const Import& import : library.imports) {
    imports[{import.library, import.version}].emplace_back(import.name);
  }
  for (const Dependency& dependency : project.get_node(library).dependencies) {
    if (dependency.library != nullptr &&
        project.get_node(*dependency.library).origin == LibraryOrigin::project) {
      continue;
    }
    const std::string& name = dependency.needed->name;
    for (const std::string_view version : dependency.needed->versions) {
      if (const auto required = parse_symbol_version(name, version)) {
        const std::string message = format_missing_version_error(library, name, version);
        const auto symbols = find_values(imports, LibraryAndVersion{name, version});
        for (const std::string_view reason : symbols.empty() ? std::span{&version, 1} : symbols) {
          out.push_back({required->first, required->second, std::string{reason}, message});
        }
      }
    }
  }
}

/// An import without a version was in no library that the linker saw. openpty resolves on glibc
/// 2.34, which moved it from libutil to libc, and terminates the process on any older one.
void add_unversioned_imports(const NativeLibrary& library, VersionRequirements& out) {
  for (const Import& import : library.imports) {
    const auto version =
        import.is_weak || !import.version.empty() ? std::nullopt : find_minimum_glibc(import.name);
    if (version && std::ranges::none_of(library.linkage.needed, [&](const NeededLibrary& needed) {
          return may_define(needed.name, import.name);
        })) {
      out.push_back({System::glibc, *version, import.name,
                     format_undefined_symbol_error(library, import), true});
    }
  }
}

void add_android_requirements(const NativeLibrary& library, const ElfProperties& elf,
                              bool has_other_providers, VersionRequirements& out) {
  for (const Import& import : library.imports) {
    const bool is_bionic_import =
        import.version.empty() ? !has_other_providers : import.version.starts_with("LIBC");
    if (const auto level = find_minimum_api_for_symbol(import.name);
        level && is_bionic_import && !import.is_weak) {
      out.push_back(
          {System::android, *level, import.name, format_undefined_symbol_error(library, import)});
    }
  }
  for (const NeededLibrary& needed : library.linkage.needed) {
    if (const auto level = find_minimum_api_for_library(needed.name)) {
      out.push_back({System::android, *level, needed.name,
                     format_missing_library_error(library, needed.name)});
    }
  }
  const auto add_feature = [&](bool is_used, std::uint32_t level, std::string_view feature) {
    if (is_used) {
      out.push_back({System::android, {{level}}, std::string{feature}});
    }
  };
  add_feature(elf.has_android_packing, 23, "packed relocations");
  add_feature(elf.has_android_relr, 28, "DT_ANDROID_RELR");
  add_feature(elf.has_tls, 29, "ELF TLS");
  add_feature(elf.has_relr, 30, "DT_RELR");
  if (const auto& level = library.properties.minimum_os) {
    out.push_back({System::android, *level, "the API level that it was built for"});
  }
}

}  // namespace

VersionRequirements list_version_requirements(const NativeLibrary& library,
                                              const Project& project) {
  const LoadProperties& properties = library.properties;
  const BaseSystem system = get_base_system(library);
  VersionRequirements out;
  if (system == BaseSystem::glibc || system == BaseSystem::any_linux) {
    add_symbol_versions(library, project, out);
    if (!has_shipped_dependency(library, project)) {
      add_unversioned_imports(library, out);
    }
  } else if (system == BaseSystem::android && properties.elf) {
    add_android_requirements(library, *properties.elf, has_shipped_dependency(library, project),
                             out);
  } else if (library.target.os == Os::macos && properties.minimum_os) {
    out.push_back({System::macos, *properties.minimum_os, "its deployment target",
                   formatted("{} (built for macOS {} which is newer than running OS)",
                             library.get_file_name(), properties.minimum_os->text())});
  }
  return out;
}

std::map<Target, MinimumVersions> compute_minimum_versions(const Project& project) {
  std::map<Target, MinimumVersions> versions;
  for (const NativeLibrary* library : list_project_libraries(project)) {
    const auto raise_minimum = [&](System system, const DottedVersion& version) {
      DottedVersion& minimum = versions[library->target][system];
      minimum = std::max(minimum, version);
    };
    for (const VersionRequirement& requirement : list_version_requirements(*library, project)) {
      raise_minimum(requirement.system, requirement.version);
    }
    // Against --oldest, loader-refuses reports this requirement instead of too-new.
    if (const auto& elf = library->properties.elf;
        library->target.os == Os::android && elf && !elf->has_sysv_hash) {
      raise_minimum(System::android, min_api_with_gnu_hash);
    }
  }
  return versions;
}

}  // namespace jnisym
