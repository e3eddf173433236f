#include "check/declarations/declarations.hpp"
#include "check/options.hpp"
#include "check/report/grouping.hpp"
#include "testing.hpp"

namespace jnisym::testing {
namespace {

Diagnostic make_missing(const std::string& class_name, const std::string& name,
                        std::string_view target) {
  return {.subject = MemberSubject{class_name, name, "()V"},
          .target = Target::parse(target),
          .group_message = "natives in a",
          .rule = RuleId::missing};
}

/// The headline and the target count of each group.
std::string summarize_groups(const std::vector<DiagnosticGroup>& groups) {
  std::vector<std::string> lines;
  lines.reserve(groups.size());
  for (const DiagnosticGroup& group : groups) {
    lines.push_back(formatted("{} x{}", group.format_headline(), group.targets.size()));
  }
  return joined(lines, ", ");
}

TEST_CASE("a subject is reported once for all its targets, in any input order") {
  std::vector diagnostics{
      make_missing("a/B", "f", "linux-x86"), make_missing("a/B", "g", "linux-x86"),
      make_missing("a/C", "h", "linux-x86"), make_missing("a/B", "g", "macos-x86"),
      make_missing("a/B", "f", "macos-x86")};
  if (GENERATE(false, true)) {
    std::ranges::reverse(diagnostics);
  }
  CHECK(summarize_groups(group_diagnostics(diagnostics)) == "2 natives of a.B x2, a/C.h()V x1");
}

TEST_CASE("grouping compares typed fields, and never text") {
  struct Row {
    std::string field;
    void (*modify)(Diagnostic&);
    std::size_t group_count;
  };
  const std::vector<Row> rows{
      {"fix", [](Diagnostic& second) { second.fix = "other"; }, 1},
      {"group_message", [](Diagnostic& second) { second.group_message = "other"; }, 1},
      {"library", [](Diagnostic& second) { second.library = "other"; }, 1},
      {"group_key", [](Diagnostic& second) { second.group_key = {true, "name"}; }, 2},
      {"container", [](Diagnostic& second) { second.container = "other"; }, 2},
      {"rule", [](Diagnostic& second) { second.rule = RuleId::conflict; }, 2},
      {"cause", [](Diagnostic& second) { second.cause = Cause::moved; }, 2},
      {"severity", [](Diagnostic& second) { second.severity = Severity::warning; }, 2},
      {"is_suppressed", [](Diagnostic& second) { second.is_suppressed = true; }, 2},
      {"target", [](Diagnostic& second) { second.target.reset(); }, 2},
      {"no group_message", [](Diagnostic& second) { second.group_message.clear(); }, 2},
  };
  for (const auto& [field, modify, group_count] : rows) {
    CAPTURE(field);
    std::vector diagnostics{make_missing("a/B", "f", "linux-x86"),
                            make_missing("a/C", "g", "linux-x86")};
    modify(diagnostics[1]);
    CHECK(group_diagnostics(diagnostics).size() == group_count);
  }
}

TEST_CASE("a library that requires another version on each target is reported for each") {
  const auto make_too_new = [](std::string_view target, const std::string& version) {
    return Diagnostic{.subject = LibrarySubject{"libex.so", "glibc"},
                      .target = Target::parse(target),
                      .message = "needs " + version,
                      .group_key = {version},
                      .rule = RuleId::too_new};
  };
  CHECK(summarize_groups(group_diagnostics(
            {make_too_new("linux-aarch64", "2.28"), make_too_new("linux-x86", "2.34"),
             make_too_new("linux-x86_64", "2.34")})) == "needs 2.28 x1, needs 2.34 x2");
}

TEST_CASE("warnings on different targets are condensed, unless they fail the check") {
  const auto make_orphan = [](const std::string& symbol, std::string_view target) {
    return Diagnostic{.subject = ExportSubject{symbol, ""},
                      .target = Target::parse(target),
                      .group_message = "exports",
                      .rule = RuleId::orphan,
                      .severity = Severity::warning};
  };
  const auto groups =
      group_diagnostics({make_orphan("f", "linux-x86"), make_orphan("g", "macos-x86")});
  CHECK(summarize_groups(condense_groups(groups, Strictness::normal)) == "2 exports x2");
  CHECK(summarize_groups(condense_groups(groups, Strictness::strict)) == "f x1, g x1");
}

TEST_CASE("a warning fails only a strict check, and a suppressed or advisory diagnostic none") {
  CHECK(Diagnostic{.severity = Severity::error}.is_failure(Strictness::normal));
  CHECK_FALSE(Diagnostic{.severity = Severity::warning}.is_failure(Strictness::normal));
  CHECK(Diagnostic{.severity = Severity::warning}.is_failure(Strictness::strict));
  CHECK_FALSE(Diagnostic{.is_suppressed = true}.is_failure(Strictness::strict));
  CHECK_FALSE(Diagnostic{.is_advisory = true}.is_failure(Strictness::strict));
}

TEST_CASE("a target pattern takes other spellings and Android's ABI names") {
  CHECK(TargetPattern::parse("Darwin-*").text() == "macos-*");
  CHECK(TargetPattern::parse("*-amd64").text() == "*-x86_64");
  CHECK(TargetPattern::parse("arm64-v8a").text() == "android-aarch64");
  CHECK(fault_of([] { return TargetPattern::parse("linux"); }).contains("expected a target"));
}

TEST_CASE("an exclusion is tried as a class, a path and a file's name") {
  const Exclusions excluded{std::vector<std::string>{"org.ex.*", "old-*.jar", "debug"}};
  CHECK(excluded.has_class("org/ex/io/A"));
  CHECK_FALSE(excluded.has_class("org/other/A"));
  CHECK(excluded.has_path(
      GENERATE("jars/old-1.jar", "a.jar!/lib/old-1.jar!/libx.so", "out/debug/libx.so")));
  CHECK_FALSE(excluded.has_path("jars/gold-1.jar"));
}

TEST_CASE("a native's declaration is found among comments, calls and overloads") {
  const JavaFileIndex code(
      "class A {\n"
      "  // native int f(int a);\n"
      "  int g() { return f('\"', \"\\\"/*\"); }\n"
      "  native int f(Map<String, int[]> m);\n"
      "  static native int\r\n"
      "      f(int a);\n"
      "  class B { native int f(int a); }\n"
      "  external fun take(p: ULong): Int\n"
      "}\n");
  CHECK(code.find_native_line({"A", "f", "(Ljava/util/Map;)I"}) == 4U);
  CHECK(code.find_native_line({"A", "f", "(I)I"}) == 6U);
  CHECK(code.find_native_line({"B", "f", "(I)I"}) == 7U);
  CHECK(code.find_native_line({"A", "take-VKZWuLQ", "(J)I"}) == 8U);
  CHECK_FALSE(code.find_native_line({"A", "g", "()I"}));
}

}  // namespace
}  // namespace jnisym::testing
