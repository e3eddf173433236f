#pragma once

#include "project/project.hpp"
#include "symbol/decoration.hpp"
#include "testing.hpp"

namespace jnisym::testing {

using Strings = std::vector<std::string>;

/// A library as plain values. `path` has the form "a.jar!/linux/libx.so".
struct LibraryValues {
  std::string path;
  Strings exports{};
  Strings needed{};
  std::string search_path{};
  bool has_rpath = false;  ///< `search_path` is DT_RPATH instead of DT_RUNPATH.
  std::string target = "linux-x86_64";
  LookupAnalysis analysis{.basis = LookupAnalysis::Basis::own_code};
  /// Natives such as "a/A.f()V" that it registers.
  std::vector<std::pair<std::string, RegistrationStatus>> registered{};
};

/// Applies the steps of `load_project` to plain values. The classes are a/A, with the natives f, g
/// and h, b/B with f, and c/C with two overloads of f.
class TestProject {
public:
  explicit TestProject(const std::vector<LibraryValues>& values) {
    std::deque<NativeLibrary> libraries;
    for (const LibraryValues& library : values) {
      libraries.push_back(make_library(library));
    }
    project_.graph = resolve_dependencies(std::move(libraries), inputs_, {}, {});
    project_.fallbacks = find_fallback_analyses(project_.get_libraries());
    for (std::size_t index = 0; index < values.size(); ++index) {
      Registrations& registrations = project_.registrations[&get_library(index)];
      for (const auto& [name, status] : values[index].registered) {
        registrations.add_status(
            *std::ranges::find(project_.natives.get_all(), name, get_qualified_name), status);
      }
    }
    ClassSources class_sources;
    for (const JavaClass& type : types_) {
      class_sources[type.name.internal_form()] = &sources_["classes.jar"];
    }
    project_.groups = group_libraries(project_.graph, project_.registrations, class_sources);
    project_.groups_by_library = index_groups(project_.groups);
    const SimilarSymbolFinder find_nothing = [](auto natives, auto&&...) {
      return std::vector<SimilarSymbols>(natives.size());
    };
    project_.native_classes =
        resolve_native_classes({inputs_, project_.natives, class_sources, project_.graph,
                                project_.registrations, project_.groups, find_nothing});
  }

  [[nodiscard]] const Project& get_project() const { return project_; }
  [[nodiscard]] const NativeLibrary& get_library(std::size_t index) const {
    return project_.get_libraries().at(index);
  }

  /// The indexes of `libraries` as digits: "021".
  [[nodiscard]] std::string format_indexes(LibrarySpan libraries) const {
    std::string digits;
    for (const NativeLibrary* library : libraries) {
      digits += std::to_string(project_.get_node(*library).index);
    }
    return digits;
  }

private:
  NativeLibrary make_library(const LibraryValues& values) {
    const std::size_t separator = values.path.find("!/");
    const std::string archive = values.path.substr(0, separator);
    const Source& source =
        sources_.try_emplace(archive, Source::Kind::archive, archive).first->second;
    const LibraryFile& file =
        files_.emplace_back(LibraryFile{.path = values.path,
                                        .path_in_source = values.path.substr(separator + 2),
                                        .is_in_archive = true});
    const Target target = Target::parse(values.target);
    const PathPlatform path = get_path_platform(file, &source);
    NativeLibrary library{.file = &file,
                          .source = &source,
                          .label = file.path,
                          .path = path,
                          .binary = {target},
                          .target = target,
                          .c_library = path.c_library,
                          .exports = values.exports,
                          .linkage = {.search_paths = {values.search_path},
                                      .passes_on_search_paths = values.has_rpath},
                          .analysis = values.analysis};
    std::ranges::sort(library.exports);
    for (const std::string& symbol : library.exports) {
      library.natives_by_export.push_back(project_.natives.find_by_jni_name(undecorated(symbol)));
    }
    for (const std::string& name : values.needed) {
      library.linkage.needed.push_back({name});
    }
    return library;
  }

  std::array<JavaClass, 3> types_{make_class("a/A", {"f()V", "g()V", "h()V"}),
                                  make_class("b/B", {"f()V"}),
                                  make_class("c/C", {"f(I)V", "f(J)V"})};
  std::map<std::string, Source> sources_;
  std::deque<LibraryFile> files_;
  Inputs inputs_;
  ClassIndex classes_{inputs_};
  Project project_{inputs_, classes_, NativeIndex{{types_.data(), &types_[1], &types_[2]}}};
};

/// One row of a table test.
struct ProjectCase {
  std::string title;
  std::vector<LibraryValues> libraries;
  std::string expected;
};

}  // namespace jnisym::testing
