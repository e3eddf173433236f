// Property names are those of OASIS's "Static Analysis Results Interchange Format 2.1.0".

#include <set>

#include "check/baseline/baseline.hpp"
#include "cli/render/report/formats.hpp"

namespace jnisym::cli {
namespace {

/// A relative path stays relative, so that a viewer finds it in its own checkout (RFC 3986).
std::string to_uri(std::string_view path) {
  std::string uri = path.starts_with('/') ? "file://" : "";
  consume(path, "./");
  for (const char c : path) {
    if (is_alnum(c) || std::string_view{"/-._~"}.contains(c)) {
      uri += c;
    } else {
      append_format(uri, "%{:02X}", static_cast<unsigned char>(c));
    }
  }
  return uri.empty() ? "." : uri;
}

/// In a message, braces mark arguments and "[text](target)" is a link (3.11.5 and 3.11.6).
std::string escape_sarif_message(std::string_view text) {
  std::string out;
  for (; !text.empty(); text.remove_prefix(1)) {
    const char c = text.front();
    out += text.starts_with("](") ? "\\" : "";
    out.append(c == '{' || c == '}' ? 2 : 1, c);
  }
  return out;
}

void write_rules(Json& json, const Report& report) {
  std::set<RuleId> reported_rules;
  for (const DiagnosticGroup& group : report.groups) {
    reported_rules.insert(group.front().rule);
  }
  json.array("rules");
  for (const RuleId id : reported_rules) {
    const Rule& rule = get_rule(id);
    json.object().text("id", rule.id);
    json.object("shortDescription").text("text", rule.summary).end_object();
    json.object("defaultConfiguration").text("level", to_string(rule.default_severity));
    json.end_object().end_object();
  }
  json.end_array();
}

/// The source file, or else the file on disk with the container: "app.jar" for "app.jar!/x.jar".
/// GitHub rejects a document in which any result lacks a file, so the fallback is the first input.
std::string_view select_artifact(const LocatedGroup& located, const Inputs& inputs) {
  if (located.location) {
    return located.location->path;
  }
  const std::string_view container = located.group.front().container;
  return or_else(container.substr(0, container.find("!/")),
                 inputs.sources.empty() ? std::string_view{} : inputs.sources.front().path);
}

void write_location(Json& json, const LocatedGroup& located, const Inputs& inputs) {
  json.array("locations").object().object("physicalLocation");
  json.object("artifactLocation")
      .text("uri", to_uri(select_artifact(located, inputs)))
      .end_object();
  if (located.location) {
    json.object("region").number("startLine", located.location->line).end_object();
  }
  json.end_object().array("logicalLocations");
  for (const Diagnostic& member : located.group.members) {
    json.object()
        .text("fullyQualifiedName", escape_subject(to_string(member.subject)))
        .end_object();
  }
  json.end_array().end_object().end_array();
}

void write_result(Json& json, const LocatedGroup& located, const Report& report) {
  const DiagnosticGroup& group = located.group;
  const Diagnostic& first = group.front();
  json.object().text("ruleId", group.get_rule().id);
  json.text("level", first.is_error(report.strictness) ? "error" : "warning");
  json.object("message").lines("text", escape_sarif_message(format_annotation(group))).end_object();
  write_location(json, located, report.project->inputs);
  const std::string fingerprint =
      formatted("{} {}", group.get_rule().id, escape_subject(to_string(first.subject)));
  json.object("partialFingerprints").text("subject/v1", fingerprint).end_object();
  if (first.is_suppressed) {
    json.array("suppressions").object().text("kind", "external").end_object().end_array();
  }
  json.object("properties").array("targets");
  for (const Target& target : group.targets) {
    json.text({}, target.name());
  }
  json.end_array();
  if (first.cause) {
    json.text("cause", to_string(*first.cause));
  }
  json.end_object().end_object();
}

}  // namespace

void append_sarif_report(std::string& out, const Report& report, DeclarationFinder& declarations) {
  Json json{out};
  json.object().text(
      "$schema",
      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json");
  json.text("version", "2.1.0").array("runs").object();
  json.object("tool").object("driver").text("name", "jnisym").text("version", JNISYM_VERSION);
  write_rules(json, report);
  json.end_object().end_object().array("results");
  for (const DiagnosticGroup& group : report.groups) {
    for (const LocatedGroup& located : split_by_location(group, declarations)) {
      write_result(json, located, report);
    }
  }
  json.end_array().end_object().end_array().end_object();
  out += '\n';
}

}  // namespace jnisym::cli
