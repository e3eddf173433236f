// The files often decide an import without the system's libraries. Say libex.so depends on
// libc.so.6 and on libdep.so, which is shipped, and imports these:
//
// - malloc@GLIBC_2.2.5 has a version, so the linker saw it in libc. It is not checked.
// - dep_open has none, and is searched for in libdep.so.
// - cos has none, since libm was not linked. It is on the list of what every JVM process defines.
// - helpr is in neither, and no other dependency could define it. It is undefined.
//
// If libex.so also depended on libX11.so.6, whose symbols are not listed, helpr would pass.

#include <algorithm>
#include <map>
#include <ranges>

#include "check/loading/libraries.hpp"
#include "check/loading/symbol_scope.hpp"
#include "platform/systems/runtimes.hpp"
#include "support/text/word_lists.hpp"
#include "symbol/cxx_symbol.hpp"
#include "symbol/decoration.hpp"

namespace jnisym {
namespace {

enum class ImportFault : std::uint8_t {
  outdated_provider,
  not_in_sysroot,
  unlinked_provider,
  defined_by_module_host,
  defined_nowhere,
};

/// An interpreter whose modules leave its own functions undefined.
struct ModuleHost {
  std::string_view name;
  std::string_view entry_prefix;     ///< Of the function that each module exports.
  std::string_view import_prefixes;  ///< Separated by spaces.
};

constexpr auto module_hosts = std::to_array<ModuleHost>({
    {"Python", "PyInit_", "Py _Py"},
    {"Ruby", "Init_", "rb_ ruby_"},
    {"Lua", "luaopen_", "lua"},
    {"R", "R_init_", "R_ Rf_"},
});

/// Checks the imports of one library.
class ImportChecker {
public:
  /// `co_shipped` are the inputs for the same target that are shipped with `library`.
  ImportChecker(const NativeLibrary& library, LibrarySpan co_shipped, const Project& project,
                ExportIndex& exports, DiagnosticSink& sink)
      : library_{library},
        co_shipped_{co_shipped},
        project_{project},
        exports_{exports},
        sink_{sink} {}

  void check_imports() {
    std::map<std::string_view, const NativeLibrary*> providers;
    for (const Dependency& dependency : node_.dependencies) {
      providers.emplace(dependency.needed->name, dependency.library);
    }
    for (const Import& import : library_.imports) {
      if (import.is_weak) {
        continue;
      }
      if (const auto provider = providers.find(import.library); provider != providers.end()) {
        if (provider->second != nullptr && provider->second->matches_path) {
          check_provider(*provider->second, import);
        }
      } else if (!is_defined_by_process(import) && !may_be_defined_in(get_own_scope(), import) &&
                 !may_be_defined_in(get_global_scope(), import) && !report_if_unlinked(import)) {
        report_undefined(import);
      }
    }
  }

private:
  /// Without the underscore that Mach-O prepends.
  [[nodiscard]] std::string get_c_name(const Import& import) const {
    return import.name.substr(library_.target.is_apple() && import.name.starts_with('_') ? 1 : 0);
  }

  /// `problem` follows "libex.so imports f, ", and `key` identifies it and `fix`.
  [[nodiscard]] Diagnostic describe_import(const Import& import, const GroupKey& key,
                                           std::string_view problem, std::string fix) const {
    const std::string name = get_c_name(import);
    const std::string title = readable_symbol(name);
    Diagnostic diagnostic =
        describe_load_failure(project_, library_,
                              {name,
                               formatted("imports {}, {}", title, problem),
                               std::move(fix),
                               format_undefined_symbol_error(library_, import),
                               {library_.get_file_name(), key},
                               formatted("imports of {}, {}", library_.get_file_name(), problem)});
    diagnostic.title = title;
    return diagnostic;
  }

  /// For an import that names the library that defined it at link time.
  void check_provider(const NativeLibrary& provider, const Import& import) {
    if (exports_.defines_import(provider, import)) {
      return;
    }
    const bool is_in_sysroot = project_.get_node(provider).origin == LibraryOrigin::sysroot;
    if (library_.binary.format == ObjectFormat::elf) {
      const std::vector<std::string>& versions = provider.linkage.defined_versions;
      const bool is_too_new =
          is_in_sysroot && !versions.empty() && !std::ranges::contains(versions, import.version);
      // The symbol may have moved to another library, and kept its version.
      if (is_too_new || is_defined_in(get_global_scope(), import)) {
        return;
      }
    } else if (const auto scope =
                   compute_symbol_scope({&provider}, EdgeFilter::reexports, project_);
               scope.has_missing_library || !scope.system_libraries.empty() ||
               is_defined_in(scope, import)) {
      return;
    }
    const SymbolProvider guess = guess_provider(import.name);
    const std::string_view name = provider.get_file_name();
    sink_.report(
        is_in_sysroot
            ? describe_import(import, {ImportFault::not_in_sysroot, import.library, guess},
                              formatted("which the sysroot's {} does not define", import.library),
                              suggest_undefined_symbol_fix(guess))
            : describe_import(
                  import, {ImportFault::outdated_provider, name},
                  formatted("which the shipped {} does not define; it is too old", name),
                  suggest_outdated_library_fix(name)));
  }

  [[nodiscard]] bool is_defined_by_process(const Import& import) const {
    const std::string name = get_c_name(import);
    if (is_method_symbol(name)) {
      return false;
    }
    if (system_ == BaseSystem::apple) {
      // Any other import was linked with "-undefined dynamic_lookup", and was in no library then.
      return library_.properties.has_flat_namespace || is_jvm_symbol(name) ||
             is_cxx_runtime_symbol(name) || name == "dyld_stub_binder";
    }
    if (system_ == BaseSystem::unlisted || system_ == BaseSystem::windows) {
      return !node_.uses_sysroot || is_jvm_symbol(name);
    }
    return node_.process_libraries.empty() ? process_defines(system_, name) : is_jvm_symbol(name);
  }

  bool is_defined_in(const SymbolScope& scope, const Import& import) {
    return std::ranges::any_of(scope.libraries, [&](const NativeLibrary* provider) {
      return (provider != &library_ || system_ == BaseSystem::apple) &&
             exports_.defines_import(*provider, import);
    });
  }

  bool may_be_defined_in(const SymbolScope& scope, const Import& import) {
    // No system defines a native's function. On an unlisted system, any library may be the user's.
    const auto may_be_in_system_library = [&](std::string_view name) {
      return system_ == BaseSystem::unlisted
                 ? !is_method_symbol(import.name) || !starts_with_any(name, "libc. libm. libthr.")
                 : system_ != BaseSystem::apple && !is_method_symbol(import.name) &&
                       may_define(name, import.name);
    };
    return scope.has_missing_library ||
           std::ranges::any_of(scope.system_libraries, may_be_in_system_library) ||
           is_defined_in(scope, import);
  }

  [[nodiscard]] SymbolScope compute_scope_with(LibraryList roots) const {
    roots.insert(roots.begin(), &library_);
    roots.append_range(node_.process_libraries);
    return compute_symbol_scope(std::move(roots), EdgeFilter::all_dependencies, project_);
  }

  const SymbolScope& get_own_scope() {
    return own_scope_ ? *own_scope_ : own_scope_.emplace(compute_scope_with({}));
  }

  /// A library that is loaded as a dependency also sees its dependents and their dependencies.
  const SymbolScope& get_global_scope() {
    return global_scope_ ? *global_scope_
                         : global_scope_.emplace(compute_scope_with(
                               project_.graph.get_transitive_dependents(library_)));
  }

  /// A library that no JVM is known to load may be a plug-in, whose host defines its imports.
  Severity get_severity(bool is_certain) {
    return is_certain && (library_.file->is_argument ||
                          std::ranges::any_of(get_global_scope().libraries,
                                              &NativeLibrary::is_jni_library))
               ? Severity::error
               : Severity::warning;
  }

  /// The name of the interpreter of which the library is a module, or "".
  [[nodiscard]] std::string_view find_module_host() const {
    for (const ModuleHost& host : module_hosts) {
      const auto is_host_function = [&](const Import& import) {
        return starts_with_any(get_c_name(import), host.import_prefixes);
      };
      const auto is_entry = [&](std::string_view name) {
        return undecorated(name).starts_with(host.entry_prefix);
      };
      if (std::ranges::any_of(library_.imports, is_host_function) &&
          !library_.open().exports(is_entry).empty()) {
        return host.name;
      }
    }
    return "";
  }

  /// Returns whether a co-shipped library that is no dependency defines `import`.
  bool report_if_unlinked(const Import& import) {
    const auto provider = std::ranges::find_if(co_shipped_, [&](const NativeLibrary* other) {
      return other != &library_ && exports_.defines_import(*other, import);
    });
    if (provider == co_shipped_.end()) {
      return false;
    }
    // Native code can make a library's symbols global, and dyld searches every library.
    const bool may_be_global =
        system_ == BaseSystem::apple || std::ranges::any_of(co_shipped_, [&](const auto* other) {
          return other != &library_ && other != *provider &&
                 std::ranges::contains(other->imports, "dlopen", &Import::name);
        });
    const std::string_view name = (*provider)->get_file_name();
    sink_.report(
        describe_import(
            import, {ImportFault::unlinked_provider, name},
            formatted("which is in {}, a library that it does not need", name),
            formatted("link with {}, and name it after the object files; loading it "
                      "first does not help, since a JVM keeps each library's symbols apart",
                      name)),
        get_severity(!may_be_global));
    return true;
  }

  void report_undefined(const Import& import) {
    constexpr std::string_view problem = "which nothing that it loads defines";
    const std::string_view host = host_ ? *host_ : host_.emplace(find_module_host());
    if (!host.empty() && !is_method_symbol(import.name)) {
      sink_.report(
          describe_import(import, {ImportFault::defined_by_module_host, host}, problem,
                          formatted("nothing, if {} loads it as a module before any JVM does; "
                                    "otherwise link it with the library that defines them",
                                    host)),
          Severity::warning);
      return;
    }
    const SymbolProvider guess = guess_provider(get_c_name(import));
    Diagnostic diagnostic = describe_import(import, {ImportFault::defined_nowhere, guess}, problem,
                                            suggest_undefined_symbol_fix(guess));
    const auto shipped = std::ranges::find_if(node_.dependencies, [&](const Dependency& edge) {
      return edge.provides_natives &&
             project_.get_node(*edge.library).origin != LibraryOrigin::sysroot;
    });
    if (shipped != node_.dependencies.end()) {
      const std::string_view name = shipped->library->get_file_name();
      diagnostic.group_key = {diagnostic.group_key, name};
      diagnostic.fix_continuation = {
          formatted("If a shipped library such as {} should have it, that one is too old.", name)};
    }
    // There is no list of what the many libraries in a JVM process on macOS define.
    sink_.report(std::move(diagnostic),
                 get_severity(system_ != BaseSystem::apple || is_method_symbol(import.name) ||
                              std::ranges::contains(std::views::join(library_.tables), import.name,
                                                    &TableEntry::imported_function)));
  }

  const NativeLibrary& library_;
  LibrarySpan co_shipped_;
  const Project& project_;
  ExportIndex& exports_;
  DiagnosticSink& sink_;
  const DependencyNode& node_ = project_.get_node(library_);
  BaseSystem system_ = get_base_system(library_);
  // Computed on first use.
  std::optional<SymbolScope> own_scope_;
  std::optional<SymbolScope> global_scope_;
  std::optional<std::string_view> host_;
};

void check_undefined_symbol(const CheckContext& context, DiagnosticSink& sink) {
  const Project& project = context.project;
  const LibraryList libraries = list_project_libraries(project);
  // All libraries outside archives count as shipped together.
  std::map<std::pair<Target, const Source*>, LibraryList> by_archive;
  const auto get_co_shipped = [&](const NativeLibrary& library) -> LibraryList& {
    return by_archive[{library.target, library.file->is_in_archive ? library.source : nullptr}];
  };
  for (const NativeLibrary* library : libraries) {
    get_co_shipped(*library).push_back(library);
  }
  ExportIndex exports{libraries, project};
  for (const NativeLibrary* library : libraries) {
    ImportChecker{*library, get_co_shipped(*library), project, exports, sink}.check_imports();
  }
  // A warning, since only a call fails. If the export is a native's, `missing` reports that.
  for (const NativeLibrary* library : list_loaded_libraries(project)) {
    for (const auto& [forwarder, has_library] : project.get_node(*library).broken_forwarders) {
      if (has_library) {
        sink.report(
            describe_load_failure(
                project, *library,
                {.part = forwarder.symbol,
                 .problem = formatted("forwards {} to {} in {}, which has no such function",
                                      forwarder.symbol, forwarder.target, forwarder.library),
                 .fix = suggest_outdated_library_fix(forwarder.library),
                 .group_key = {forwarder.library, forwarder.target}}),
            Severity::warning);
      }
    }
  }
}

}  // namespace

constexpr Rule undefined_symbol_rule{
    .id = "undefined-symbol",
    .summary = "Nothing that a library could load defines one of its imports.",
    .phase = FailurePhase::loading,
    .check = check_undefined_symbol};

}  // namespace jnisym
