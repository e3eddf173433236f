#include <algorithm>
#include <set>

#include "check/loading/libraries.hpp"
#include "platform/systems/runtimes.hpp"

namespace jnisym {
namespace {

/// Why a dependency may fail to load.
enum class DependencyFault : std::uint8_t {
  not_in_sysroot,
  link_time_path,
  mingw_runtime,
  debug_runtime,
  only_other_abis,
  not_in_app,
  not_shipped,
  packaged_by_app,
  installed_externally,
  shipped_at_other_path,
  adjacent,
  shipped_elsewhere,
};

/// For each DependencyFault, what follows "libex.so needs libdep.so, ".
constexpr auto dependency_fault_texts = std::to_array<std::string_view>({
    "which is neither shipped nor in the sysroot",
    "which is a path of the machine that built it",
    "a runtime of MinGW that is not shipped",
    "a debug runtime that only Visual Studio installs",
    "which the package has only for other ABIs",
    "which is neither in the app nor part of Android",
    "which is neither shipped nor part of a base system",
    "which must be packaged by the app",
    "which must be installed where it runs",
    "which is shipped, but not at that path",
    "which lies beside it where no search path leads",
    "which is shipped where no search path leads",
});

/// Libraries that few systems lack, although a base system need not have them.
bool is_usually_installed(const NativeLibrary& dependent, std::string_view name) {
  const Runtime runtime = classify_runtime_library(name);
  return runtime == Runtime::msvc || (runtime == Runtime::gcc && dependent.is_musl()) ||
         (name == "libcrypt.so.1" && !dependent.is_musl());  // It was part of glibc until 2.38.
}

class DependencyChecker {
public:
  DependencyChecker(const Project& project, DiagnosticSink& sink)
      : project_{&project}, sink_{&sink} {
    for (const NativeLibrary& library : project.get_libraries()) {
      if (const Source* package = find_package(library)) {
        packaged_names_.emplace(package, library.get_file_name());
      }
    }
    for (const MissingLibrary& missing : project.missing_libraries) {
      if (missing.target) {
        reported_libraries_.emplace(missing.source, *missing.target, missing.group->get_name());
      }
    }
  }

  void check_dependency(const NativeLibrary& library, const Dependency& dependency) const {
    const std::string& name = dependency.needed->name;
    if (dependency.resolution == Resolution::system || dependency.resolution == Resolution::found ||
        dependency.needed->is_optional || has_musl_mismatch(library, dependency)) {
      return;
    }
    if (dependency.library != nullptr) {
      check_unreachable(library, dependency);
    } else if (!reported_libraries_.contains({library.source, library.target, name})) {
      report_absent(library, name);
    }
  }

private:
  using enum DependencyFault;

  [[nodiscard]] const Source* find_package(const NativeLibrary& library) const {
    return library.is_input() ? find_android_package(*library.source, project_->inputs) : nullptr;
  }

  [[nodiscard]] Diagnostic describe_fault(const NativeLibrary& library, const std::string& name,
                                          DependencyFault fault, std::string fix) const {
    const std::string_view text = dependency_fault_texts.at(std::to_underlying(fault));
    return describe_load_failure(*project_, library,
                                 {after_last(name, '/'),
                                  formatted("needs {}, {}", name, text),
                                  std::move(fix),
                                  format_missing_library_error(library, name),
                                  {fault, name},
                                  formatted("libraries that need {}, {}", name, text)});
  }

  [[nodiscard]] DependencyFault classify_absent(const NativeLibrary& library,
                                                const std::string& name) const {
    if (project_->get_node(library).uses_sysroot) {
      return not_in_sysroot;
    }
    if (is_link_time_path(name)) {
      return link_time_path;
    }
    if (const Runtime runtime = classify_runtime_library(name);
        runtime == Runtime::mingw || runtime == Runtime::msvc_debug) {
      return runtime == Runtime::mingw ? mingw_runtime : debug_runtime;
    }
    const Source* const package = find_package(library);
    if (packaged_names_.contains({package, name})) {
      return only_other_abis;
    }
    if (library.target.os == Os::android) {
      return package != nullptr && package->kind == Source::Kind::android_app ? not_in_app
                                                                              : packaged_by_app;
    }
    // A JDK's modules are installed as they are, like any library outside an archive.
    const bool is_installed =
        !library.file->is_in_archive || library.source->path.ends_with(".jmod");
    return (is_installed && !name.starts_with("$ORIGIN")) || is_usually_installed(library, name) ||
                   name.starts_with("@executable_path")
               ? installed_externally
               : not_shipped;
  }

  void report_absent(const NativeLibrary& library, const std::string& name) const {
    const DependencyFault fault = classify_absent(library, name);
    if (fault != packaged_by_app && fault != installed_externally) {
      Diagnostic diagnostic =
          describe_fault(library, name, fault, suggest_absent_library_fix(name));
      if (fault == only_other_abis) {
        diagnostic.aliases = {concatenated({folder_of(library.file->inner_path), name})};
      }
      sink_->report(std::move(diagnostic));
      return;
    }
    // A project has many external dependencies, so they are grouped unless the fix names one.
    const Runtime runtime =
        fault == packaged_by_app ? Runtime::none : classify_runtime_library(name);
    const bool is_named_in_fix = runtime == Runtime::ndk || runtime == Runtime::jdk;
    Diagnostic diagnostic =
        describe_fault(library, name, fault,
                       fault == packaged_by_app
                           ? "see that the app packages each of them, for every ABI"
                           : suggest_absent_library_fix(runtime == Runtime::none ? "" : name));
    diagnostic.title = formatted("{} needs {}", library.get_file_name(), name);
    diagnostic.group_key = {fault, runtime, is_named_in_fix ? after_last(name, '/') : ""};
    diagnostic.group_message =
        formatted("libraries are needed, and each must be {}",
                  fault == packaged_by_app ? "packaged by the app" : "installed where it runs");
    sink_->report(std::move(diagnostic), Severity::warning);
  }

  /// A loader reuses a library that is already loaded, if its soname is the dependency's name.
  /// Programs that unpack an archive often rely on that, and on Windows PATH may contain it.
  void check_unreachable(const NativeLibrary& library, const Dependency& dependency) const {
    const std::string& name = dependency.needed->name;
    const LibraryList dependents = project_->graph.get_transitive_dependents(library);
    const bool is_found_by_dependent = std::ranges::any_of(dependents, [&](const auto* dependent) {
      return std::ranges::any_of(
          project_->get_node(*dependent).dependencies, [&](const auto& edge) {
            return edge.library == dependency.library && edge.resolution == Resolution::found;
          });
    });
    if (is_found_by_dependent && !library.is_jni_library()) {
      return;
    }
    // If no JVM loads either library, some other host decides how they are loaded.
    const bool is_plugin = !library.is_jni_library() && !dependency.library->is_jni_library() &&
                           std::ranges::none_of(dependents, &NativeLibrary::is_jni_library);
    const bool is_windows = library.target.os == Os::windows;
    const bool is_path = is_link_time_path(name);
    const bool is_preloadable =
        !is_path || is_windows || dependency.library->linkage.soname == name;
    const bool may_be_preloaded = is_windows || is_found_by_dependent || is_plugin ||
                                  library.file->is_in_archive ||
                                  dependency.resolution == Resolution::elsewhere;
    const bool suggests_library_path = !library.file->is_in_archive && !is_path;
    const DependencyFault fault =
        dependency.resolution == Resolution::adjacent ? adjacent : shipped_elsewhere;
    Diagnostic diagnostic =
        describe_fault(library, name, is_path ? shipped_at_other_path : fault,
                       suggest_unreachable_library_fix(name) +
                           (suggests_library_path
                                ? "; if the program sees to that, give the folder to jnisym with -L"
                                : ""));
    diagnostic.group_key = {diagnostic.group_key, suggests_library_path};
    sink_->report(std::move(diagnostic),
                  is_preloadable && may_be_preloaded ? Severity::warning : Severity::error);
  }

  const Project* project_;
  DiagnosticSink* sink_;
  std::set<std::pair<const Source*, std::string_view>> packaged_names_;  ///< For any ABI.
  /// The JNI libraries whose absence from a platform directory is reported by itself.
  std::set<std::tuple<const Source*, Target, std::string_view>> reported_libraries_;
};

/// Android installs the libraries of only one ABI, so each ABI directory must be complete.
Diagnostic describe_incomplete_abi(const MissingLibrary& missing, const LibraryFile& shipped) {
  const std::string name{shipped.file_name()};
  const auto get_expected_path = [&](std::string_view path) {
    path.remove_suffix(std::min(path.size(), shipped.path_in_source.size()));
    return concatenated({path, missing.directory, name});
  };
  return {.subject = LibrarySubject{name},
          .target = missing.target,
          .container = missing.source->path,
          .library = name,
          .aliases = {get_expected_path(shipped.inner_path), get_expected_path(shipped.path)},
          .message =
              formatted("{} is shipped for {}, but not for every ABI", name, shipped.android_abi),
          .group_key = {shipped.android_abi},
          .fix = "build it for each ABI, or leave the others out of the package with abiFilters."};
}

void check_library_missing(const CheckContext& context, DiagnosticSink& sink) {
  const Project& project = context.project;
  for (const MissingLibrary& missing : project.missing_libraries) {
    if (const LibraryFile& file = *missing.group->libraries.front()->file;
        !file.android_abi.empty()) {
      sink.report(describe_incomplete_abi(missing, file));
    }
  }
  const DependencyChecker checker{project, sink};
  for (const NativeLibrary* library : list_loaded_libraries(project)) {
    for (const Dependency& dependency : project.get_node(*library).dependencies) {
      checker.check_dependency(*library, dependency);
    }
    // A warning, since only a call fails. If the export is a native's, `missing` reports that.
    StringSet reported_names;
    for (const auto& [forwarder, has_library] : project.get_node(*library).broken_forwarders) {
      if (const std::string& name = forwarder.library;
          !has_library && reported_names.insert(name).second) {
        sink.report(describe_load_failure(
                        project, *library,
                        {name, formatted("forwards exports to {}, which is not shipped", name),
                         suggest_absent_library_fix(name)}),
                    Severity::warning);
      }
    }
  }
}

}  // namespace

constexpr Rule library_missing_rule{
    .id = "library-missing",
    .summary = "A library that is needed is neither shipped nor part of the system.",
    .phase = FailurePhase::loading,
    .check = check_library_missing};

}  // namespace jnisym
