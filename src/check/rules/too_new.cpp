// A library that imports memcpy@GLIBC_2.14 and dlopen@GLIBC_2.34 requires glibc 2.34. Against
// --oldest glibc=2.17, only dlopen is reported as the reason.

#include <algorithm>
#include <ranges>

#include "check/loading/version_requirements.hpp"
#include "support/text/word_lists.hpp"
#include "symbol/cxx_symbol.hpp"

namespace jnisym {
namespace {

/// No older version of `system` runs on `cpu`, whatever --oldest says.
DottedVersion get_first_release(System system, const std::string& cpu) {
  switch (system) {
    case System::glibc:
      if (cpu == "loongarch64" || cpu == "riscv64") {
        return {{2, cpu == "riscv64" ? 27U : 36U}};
      }
      return {{2, cpu == "aarch64" || cpu == "ppc64le" ? 17U : 0U}};
    case System::macos:
      return {{cpu == "aarch64" || cpu == "arm64e" ? 11U : 0U}};
    case System::android:
      return cpu == "riscv64" ? DottedVersion{{35}}
                              : DottedVersion{{cpu.contains("64") ? 21U : 0U}};
    case System::glibcxx:
      break;
  }
  return {};
}

void check_oldest_system(const Project& project, const NativeLibrary& library, System system,
                         const DottedVersion& oldest, DiagnosticSink& sink) {
  constexpr std::size_t max_reason_count = 12;
  const DottedVersion limit =
      std::max(oldest, get_first_release(system, library.binary.target.cpu.name()));
  std::vector<VersionRequirement> unmet = list_version_requirements(library, project);
  std::erase_if(unmet, [&](const VersionRequirement& requirement) {
    return requirement.system != system || requirement.version <= limit;
  });
  if (unmet.empty()) {
    return;
  }
  std::ranges::stable_sort(unmet, std::greater{}, &VersionRequirement::version);
  std::vector<std::string> reasons;
  for (const VersionRequirement& requirement : std::views::take(unmet, max_reason_count)) {
    reasons.push_back(formatted("{} ({})", readable_symbol(requirement.reason),
                                format_version(system, requirement.version)));
  }
  if (unmet.size() > max_reason_count) {
    reasons.push_back(formatted("and {} more", unmet.size() - max_reason_count));
  }
  const VersionRequirement& highest = unmet.front();
  const bool lacks_libutil =
      highest.is_unversioned_import && starts_with_any(highest.reason, "openpty forkpty login_tty");
  Diagnostic diagnostic = describe_load_failure(
      project, library,
      {to_string(system),
       formatted("needs {}, but the oldest that is promised is {}",
                 describe_system_version(system, highest.version), format_version(system, oldest)),
       lacks_libutil ? "link with -lutil"
                     : suggest_too_new_fix(to_string(system), format_version(system, oldest)),
       highest.loader_message,
       {format_version(system, highest.version), lacks_libutil}});
  diagnostic.details.insert(diagnostic.details.begin(), {"because of", joined(reasons, ", ")});
  sink.report(std::move(diagnostic));
}

/// For a dependency in the sysroot. For a shipped one, undefined-symbol reports the imports.
void check_symbol_versions(const Project& project, const NativeLibrary& library,
                           const Dependency& dependency, DiagnosticSink& sink) {
  const std::string& name = dependency.needed->name;
  const std::set<std::string_view> defined(std::from_range,
                                           dependency.library->linkage.defined_versions);
  std::map<std::string_view, std::vector<std::string>> symbols_by_version;
  for (const std::string& version : dependency.needed->versions) {
    if (!defined.empty() && !defined.contains(version)) {
      symbols_by_version.try_emplace(version);
    }
  }
  for (const Import& import : library.imports) {
    if (import.library == name && symbols_by_version.contains(import.version)) {
      symbols_by_version[import.version].push_back(readable_symbol(import.name));
    }
  }
  for (const auto& [version, symbols] : symbols_by_version) {
    Diagnostic diagnostic = describe_load_failure(
        project, library,
        {version,
         formatted("needs {}, which the sysroot's {} is too old to have", version, name),
         "build against that sysroot, or on the system that it is a copy of",
         format_missing_version_error(library, name, version),
         {name}});
    if (!symbols.empty()) {
      diagnostic.details.insert(diagnostic.details.begin(), {"because of", joined(symbols, ", ")});
    }
    sink.report(std::move(diagnostic));
  }
}

void check_too_new(const CheckContext& context, DiagnosticSink& sink) {
  const Project& project = context.project;
  for (const NativeLibrary* library : list_project_libraries(project)) {
    for (const auto& [system, oldest] : context.options.oldest_systems) {
      check_oldest_system(project, *library, system, oldest, sink);
    }
  }
  for (const NativeLibrary* library : list_loaded_libraries(project)) {
    for (const Dependency& dependency : project.get_node(*library).dependencies) {
      if (dependency.library != nullptr && !dependency.needed->versions.empty() &&
          project.get_node(*dependency.library).origin == LibraryOrigin::sysroot) {
        check_symbol_versions(project, *library, dependency, sink);
      }
    }
  }
}

}  // namespace

constexpr Rule too_new_rule{
    .id = "too-new",
    .summary = "A library needs a newer system than the oldest that is promised.",
    .phase = FailurePhase::loading,
    .check = check_too_new};

}  // namespace jnisym
