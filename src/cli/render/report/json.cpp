#include <algorithm>

#include "cli/render/method_json.hpp"
#include "cli/render/report/formats.hpp"

namespace jnisym::cli {
namespace {

void write_symbol(Json& json, std::string_view symbol, const NativeLibrary& library) {
  json.object().name("symbol", symbol).text("library", library.label).end_object();
}

void write_method(Json& json, const NativeResult& result, bool is_suppressed) {
  write_native(json.object(), result.native->owner->name, *result.native->method);
  json.text("verdict", to_string(result.status));
  json.text("cause", result.cause.transform([](Cause cause) { return to_string(cause); }));
  json.name("symbol", result.get_symbol()).boolean("waived", is_suppressed).array("candidates");
  for (const Candidate& candidate : result.candidates) {
    write_symbol(json, candidate.symbol, *candidate.library);
  }
  json.end_array().end_object();
}

/// A problem without a target is listed under the first target.
void write_problems(Json& json, const TargetReport& target, const Report& report) {
  json.array("problems");
  for (const DiagnosticGroup& group : report.groups) {
    const bool has_target = group.targets.empty()
                                ? &target == &report.targets.front()
                                : std::ranges::contains(group.targets, target.target);
    if (has_target && !group.front().is_suppressed && group.get_rule().reports_problems()) {
      for (const Diagnostic& member : group.members) {
        json.object()
            .text("kind", group.get_rule().id)
            .text("library", unless_empty(member.library));
        json.text("message", member.get_message()).end_object();
      }
    }
  }
  json.end_array();
}

void write_target(Json& json, const TargetReport& target, const Report& report) {
  json.object().text("target", target.target.name()).array("libraries");
  for (const NativeLibrary* library : target.libraries) {
    json.text({}, library->label);
  }
  json.end_array().object("oldest");
  for (const auto& [system, version] : target.minimum_versions) {
    json.text(to_string(system), format_version(system, version));
  }
  json.end_object().object("summary").number("natives", std::ssize(target.natives));
  for (std::size_t index = 0; index < binding_status_names.size(); ++index) {
    json.number(binding_status_names.at(index),
                target.count_natives(static_cast<BindingStatus>(index)));
  }
  json.number("waived", count_suppressed(target.natives)).end_object().array("methods");
  for (const auto& [native, is_suppressed] : target.natives) {
    write_method(json, *native, is_suppressed);
  }
  json.end_array().array("orphans");
  for (const auto& [orphan, is_suppressed] : target.orphans) {
    if (!is_suppressed) {
      write_symbol(json, orphan->symbol, *orphan->library);
    }
  }
  write_problems(json.end_array(), target, report);
  json.end_object();
}

}  // namespace

void append_json_report(std::string& out, const Report& report) {
  Json json{out};
  json.object().text("result", report.has_failures() ? "fail" : "pass").array("findings");
  for (const DiagnosticGroup& group : report.groups) {
    write_group(json, group);
  }
  json.end_array().array("targets");
  for (const TargetReport& target : report.targets) {
    write_target(json, target, report);
  }
  json.end_array().end_object();
  out += '\n';
}

}  // namespace jnisym::cli
