#include <algorithm>

#include "check/context.hpp"

namespace jnisym {
namespace {

/// A library that depends on no C library loads with either.
bool is_built_for(const NativeLibrary& library, const RequiredTarget& required) {
  return library.target == required.target &&
         (required.target.os != Os::linux_ || library.c_library == CLibrary::unknown ||
          library.is_musl() == required.is_musl);
}

Diagnostic describe_required_target(const LibraryGroup& group, const RequiredTarget& required) {
  const std::string name{group.get_name()};
  const std::string platform = required.target.name() + (required.is_musl ? "-musl" : "");
  Diagnostic diagnostic{
      .subject = LibrarySubject{name},
      .target = required.target,
      .c_library = required.is_musl ? std::optional{CLibrary::musl} : std::nullopt,
      .container = group.libraries.front()->source->path,
      .library = name,
      .message = formatted("{} has no build for {}, which is required", name, platform),
      .group_key = {platform},
      .fix = formatted("build the library for {}, and package it.", platform)};
  for (const NativeLibrary* library : group.libraries) {
    diagnostic.aliases.emplace_back(library->get_file_name());
  }
  return diagnostic;
}

void check_required_target(const Project& project, const RequiredTarget& required,
                           DiagnosticSink& sink) {
  std::set<const LibraryGroup*> providers;
  for (const NativeClass& type : project.native_classes) {
    providers.insert_range(type.groups);
  }
  for (const MissingLibrary& missing : project.missing_libraries) {
    if (missing.target == required.target && missing.is_musl == required.is_musl) {
      providers.erase(missing.group);  // It is reported for its directory.
    }
  }
  for (const LibraryGroup& group : project.groups) {
    const bool is_required =
        providers.contains(&group) || (project.native_classes.empty() && group.is_jni_library());
    if (is_required && !is_unused_on(group, required.target.os, project.native_classes) &&
        std::ranges::none_of(group.libraries, [&](const NativeLibrary* library) {
          return is_built_for(*library, required);
        })) {
      sink.report(describe_required_target(group, required));
    }
  }
}

void check_target_missing(const CheckContext& context, DiagnosticSink& sink) {
  for (const MissingLibrary& missing : context.project.missing_libraries) {
    // library-missing reports an incomplete Android ABI.
    if (missing.group->libraries.front()->file->android_abi.empty()) {
      const std::string name{missing.group->get_name()};
      sink.report({.subject = LibrarySubject{missing.directory + name},
                   .target = missing.target,
                   .container = missing.source->path,
                   .library = name,
                   .aliases = {name},
                   .message = formatted("{} has no build of {}", missing.directory, name),
                   .fix = "build the library for that platform, or remove the folder."});
    }
  }
  for (const RequiredTarget& required : context.options.required_targets) {
    check_required_target(context.project, required, sink);
  }
}

}  // namespace

constexpr Rule target_missing_rule{
    .id = "target-missing",
    .summary = "A library has no build for a platform that is required or has a folder.",
    .phase = FailurePhase::file_selection,
    .check = check_target_missing};

}  // namespace jnisym
