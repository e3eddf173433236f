#include <algorithm>

#include "check/loading/version_requirements.hpp"
#include "support/text/word_lists.hpp"

namespace jnisym {
namespace {

/// glibc reserves about this many bytes for the initial-exec data of all libraries that are loaded
/// by dlopen. On x86-64 with HotSpot, 1,600 bytes load and 1,800 do not.
constexpr std::uint64_t glibc_static_tls_surplus = 1728;

struct LoadPropertyChecker {
  const CheckContext& context;
  const NativeLibrary& library;
  DiagnosticSink& sink;

  void check_library() const {
    check_jni_version();
    if (library.target.os == Os::macos && has_cpu("aarch64 arm64e") &&
        !library.properties.has_code_signature) {
      report_error(LoadError::unsigned_code, "unsigned",
                   "has no code signature, and Apple silicon loads no unsigned code",
                   "Trying to load an unsigned library");
    }
    const auto& elf = library.properties.elf;
    const BaseSystem system = get_base_system(library);
    if (elf && (system == BaseSystem::glibc || system == BaseSystem::any_linux)) {
      check_for_glibc(*elf);
    } else if (elf && system == BaseSystem::android) {
      check_for_android(*elf);
    } else if (elf && system == BaseSystem::musl && elf->initial_exec_tls_size) {
      report_error(LoadError::initial_exec_tls, "initial-exec-tls",
                   "has initial-exec TLS, which musl allows in no library that a JVM loads",
                   "initial-exec TLS resolves to dynamic definition", {system});
    }
  }

  /// `key` has the values from which `problem` is derived.
  void report_error(LoadError error, std::string_view part, std::string problem,
                    std::string loader_message, GroupKey key = {}) const {
    sink.report(describe_load_failure(context.project, library,
                                      {part, std::move(problem), suggest_load_error_fix(error),
                                       std::move(loader_message), std::move(key)}));
  }

  [[nodiscard]] bool has_cpu(std::string_view names) const {
    return is_one_of(library.binary.target.cpu.name(), names);
  }

  void check_for_glibc(const ElfProperties& elf) const {
    // Without PT_GNU_STACK, glibc uses the CPU's default. Working MIPS and PA-RISC libraries have
    // an executable stack, since there the process has one too.
    const bool is_default = elf.stack == StackRequest::none;
    if (is_default ? library.c_library == CLibrary::glibc && has_cpu("x86 x86_64 arm s390 s390x")
                   : elf.stack == StackRequest::executable &&
                         !has_cpu("mips mipsel mips64 mips64el hppa")) {
      report_error(LoadError::executable_stack, "executable-stack",
                   formatted("{}, which glibc refuses from 2.41 on",
                             is_default ? "has no PT_GNU_STACK and so gets an executable stack"
                                        : "asks for an executable stack"),
                   "cannot enable executable stack as shared object requires: Invalid argument",
                   {elf.stack});
    }
    if (const auto size = elf.initial_exec_tls_size.value_or(0); size > glibc_static_tls_surplus) {
      report_error(
          LoadError::initial_exec_tls, "initial-exec-tls",
          formatted("has {} bytes of initial-exec TLS, and glibc has room for about 1,700", size),
          "cannot allocate memory in static TLS block", {BaseSystem::glibc, size});
    }
    if (elf.forbids_dlopen) {
      report_error(LoadError::no_dlopen, "nodlopen", "is marked as one that dlopen must not load",
                   "shared object cannot be dlopen()ed");
    }
  }

  void check_for_android(const ElfProperties& elf) const {
    const std::string_view name = library.get_file_name();
    if (elf.has_text_relocations) {
      report_error(LoadError::text_relocations, "text-relocations",
                   "has text relocations, which apps that target API 23 or later cannot load",
                   formatted("dlopen failed: {}: has text relocations", name));
    }
    if (!elf.has_section_headers) {
      report_error(LoadError::no_section_headers, "section-headers",
                   "has no section headers, which apps that target API 24 or later need",
                   formatted(R"(dlopen failed: "{}" has no section headers)", name));
    }
    if (elf.has_writable_code) {
      report_error(LoadError::writable_code, "writable-code",
                   "has a writable and executable segment, which apps that target API 26 or later "
                   "cannot load",
                   formatted(R"(dlopen failed: "{}": W+E load segments are not allowed)", name));
    }
    if (elf.initial_exec_tls_size) {
      report_error(
          LoadError::initial_exec_tls, "initial-exec-tls",
          "has initial-exec TLS, which Android allows in no library that an app loads",
          formatted(R"(dlopen failed: TLS symbol in dlopened "{}" using IE access model)", name));
    }
    // --oldest overrides the API level that the library was built for.
    const MinimumVersions& oldest = context.options.oldest_systems;
    const auto level = oldest.contains(System::android) ? oldest.at(System::android)
                                                        : library.properties.minimum_os;
    if (!elf.has_sysv_hash && level && *level < min_api_with_gnu_hash) {
      report_error(
          LoadError::no_sysv_hash, "hash-table",
          formatted("is for API {}, but has no DT_HASH, which Android needs before API 23",
                    level->text(1)),
          formatted(
              R"(dlopen failed: empty/missing DT_HASH in "{}" (built with --hash-style=gnu?))",
              name),
          {level->text(1)});
    }
  }

  /// JNI_OnLoad is called only in a library that Java code loads itself.
  void check_jni_version() const {
    constexpr std::int32_t jni_err = -1;
    constexpr std::int32_t jni_version_1_1 = 0x00010001;
    constexpr std::array android_versions{0x00010002, 0x00010004, 0x00010006};
    const bool is_android = library.target.os == Os::android;
    const auto is_accepted = [&](std::int32_t version) {
      return is_android ? std::ranges::contains(android_versions, version)
                        : version >= jni_version_1_1;
    };
    const std::vector<std::int32_t>& results = context.project.get_analysis(library).hook_results;
    if (results.empty() || results.back() == jni_err || std::ranges::any_of(results, is_accepted) ||
        !context.project.get_node(library).dependents.empty() ||
        (!library.exports_methods() && library.tables.empty())) {
      return;
    }
    const auto version = static_cast<std::uint32_t>(results.back());
    const std::string_view name = library.get_file_name();
    report_error(LoadError::jni_version, jni_version_part,
                 formatted("has a JNI_OnLoad that returns {:#x}, which is no JNI version{}",
                           version, is_android ? " that Android knows" : ""),
                 is_android
                     ? formatted(R"(Bad JNI version returned from JNI_OnLoad in "{}": {})", name,
                                 results.back())
                     : formatted("unsupported JNI version 0x{:08X} required by {}", version, name),
                 {version, is_android});
  }
};

Diagnostic describe_path_dependency(const Project& project, const NativeLibrary& library,
                                    const std::string& path) {
  constexpr std::string_view problem = "and apps that target API 23 or later can need no path";
  return describe_load_failure(project, library,
                               {after_last(path, '/'),
                                formatted("needs {}, {}", path, problem),
                                suggest_load_error_fix(LoadError::path_in_needed),
                                format_missing_library_error(library, path),
                                {path},
                                formatted("libraries that need {}, {}", path, problem)});
}

void check_loader_refuses(const CheckContext& context, DiagnosticSink& sink) {
  const Project& project = context.project;
  for (const NativeLibrary* library : list_project_libraries(project)) {
    LoadPropertyChecker{context, *library, sink}.check_library();
  }
  for (const NativeLibrary* library : list_loaded_libraries(project)) {
    for (const Dependency& dependency : project.get_node(*library).dependencies) {
      if (library->target.os == Os::android && dependency.resolution == Resolution::found &&
          dependency.needed->name.contains('/') && !has_musl_mismatch(*library, dependency)) {
        sink.report(describe_path_dependency(project, *library, dependency.needed->name));
      }
    }
  }
}

}  // namespace

constexpr Rule loader_refuses_rule{
    .id = "loader-refuses",
    .summary = "A library has a property for which the platform's loader refuses it.",
    .phase = FailurePhase::loading,
    .check = check_loader_refuses};

}  // namespace jnisym
