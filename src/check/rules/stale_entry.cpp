#include "check/loading/libraries.hpp"
#include "project/obfuscation.hpp"
#include "support/printable.hpp"

namespace jnisym {
namespace {

Diagnostic describe_stale_entry(const NativeLibrary& library, const UnmatchedEntry& unmatched,
                                const Project& project) {
  const std::string& class_name = unmatched.type->name.internal_form();
  const std::string binary_name = printable(unmatched.type->name.binary_name());
  const std::string entry = printable(unmatched.entry.name + unmatched.entry.descriptor);
  const std::string_view group_name = get_group_name(library, project);
  return {
      .subject = MemberSubject{class_name, unmatched.entry.name, unmatched.entry.descriptor},
      .aliases = {library.file->inner_path, library.label, std::string{library.get_file_name()}},
      .title = entry,
      .message =
          formatted("{} registers {}, but {} has no such native, so RegisterNatives will throw",
                    library.get_file_name(), entry, binary_name),
      .group_key = {group_name, class_name},
      .group_message =
          formatted("table entries of {} have no native in {}, so RegisterNatives will throw",
                    group_name, binary_name),
      .fix =
          "correct or remove the entry, or declare the method native. If a shrinker removed "
          "the method, keep it:",
      .fix_continuation = {format_keep_rule(class_name)}};
}

Diagnostic describe_table_overrun(const NativeLibrary& library, const RegisterNativesCall& call) {
  const std::string name{library.get_file_name()};
  return {.subject = LibrarySubject{name, call.class_name, call.class_name},
          .message = formatted("{} gives RegisterNatives a count of {} for {}, which runs past the "
                               "table, so the JVM will crash",
                               name, call.count.value_or(0),
                               printable(replaced(call.class_name, '/', '.'))),
          .fix =
              "pass the number of entries, sizeof table / sizeof table[0], and leave out any "
              "closing entry of nulls."};
}

void check_tables(const NativeLibrary& library, const Project& project, DiagnosticSink& sink) {
  for (const UnmatchedEntry& unmatched : project.get_registrations(library).unmatched_entries) {
    if (unmatched.is_stale) {
      sink.report(attribute_to_library(library, describe_stale_entry(library, unmatched, project)));
    }
  }
  const LookupAnalysis& analysis = project.get_analysis(library);
  for (const RegisterNativesCall& call : analysis.registrations) {
    if (call.overruns_table && !call.class_name.empty() &&
        analysis.basis == LookupAnalysis::Basis::own_code) {
      sink.report(attribute_to_library(library, describe_table_overrun(library, call)));
    }
  }
}

void check_stale_entry(const CheckContext& context, DiagnosticSink& sink) {
  for (const TargetResult& target : context.targets.get()) {
    for (const NativeLibrary* library : target.libraries) {
      check_tables(*library, context.project, sink);
    }
  }
}

}  // namespace

constexpr Rule stale_entry_rule{
    .id = "stale-entry",
    .summary = "A RegisterNatives table has an entry for which the class has no native.",
    .subject_kind = SubjectKind::table_entry,
    .phase = FailurePhase::lookup,
    .check = check_stale_entry};

}  // namespace jnisym
