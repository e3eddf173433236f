#include "check/loading/libraries.hpp"
#include "jnisym/symbol/demangle.hpp"
#include "support/printable.hpp"
#include "symbol/decoration.hpp"

namespace jnisym {
namespace {

void check_orphan(const CheckContext& context, DiagnosticSink& sink) {
  Demangler demangler;
  for (const TargetResult& target : context.targets.get()) {
    for (const auto& [symbol, library] : target.orphans) {
      const std::string function{undecorated(symbol)};
      const auto method = demangler.demangle(symbol);
      const std::string_view group_name = get_group_name(*library, context.project);
      sink.report(attribute_to_library(
          *library, {.subject = ExportSubject{function, method ? std::string{method->owner} : ""},
                     .aliases = std::vector(function == symbol ? 0 : 1, std::string{symbol}),
                     .title = printable(function),
                     .message = formatted("{} exports {}, which no native uses",
                                          library->get_file_name(), printable(function)),
                     .group_key = {group_name},
                     .group_message = formatted("exports of {} that no native uses", group_name)}));
    }
  }
}

}  // namespace

constexpr Rule orphan_rule{.id = "orphan",
                           .summary = "No native uses a Java_ export.",
                           .default_severity = Severity::warning,
                           .subject_kind = SubjectKind::exported_symbol,
                           .phase = FailurePhase::none,
                           .check = check_orphan};

}  // namespace jnisym
