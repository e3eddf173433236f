// Table tests of each rule and of the pipeline, on a Project that is made of plain values.

#include "check/report/pipeline.hpp"
#include "symbol/decoration.hpp"
#include "testing.hpp"

namespace jnisym::testing {
namespace {

using Strings = std::vector<std::string>;
using Basis = LookupAnalysis::Basis;

/// A library in app.jar.
struct LibraryRow {
  std::string path = "libx.so";
  std::string target = "linux-x86_64";
  Strings exports{"Java_a_Lib_open", "Java_a_Lib_close"};
  CLibrary c_library = CLibrary::glibc;
  std::string binary_target = target;
  Strings needed{};
  std::vector<Import> imports{};
  LoadProperties properties{};
  std::optional<std::uint64_t> stored_offset{};
  Strings hidden_symbols{};
  Strings strings{};  ///< Class and method names in its data.
  LookupAnalysis analysis{.basis = Basis::own_code};
};

/// The class also has the field "peer:J", and its superclass is java/lang/Object.
struct RuleCase {
  std::string title;
  std::string expected;  ///< For each group its severity, label and subjects.
  std::vector<LibraryRow> libraries{{}};
  JavaClass type = make_class("a/Lib", {"open()V", "close()V"});
  CheckOptions options{};
  std::string baseline{};
  std::optional<FileKind> non_library{};  ///< The content of linux-aarch64/libx.so.
  std::string empty_directory{};
};

class PlainProject {
public:
  explicit PlainProject(const RuleCase& row) : class_{row.type} {
    class_.reader = std::make_shared<const DeclarationReader>([&](std::uint64_t /*position*/) {
      return ClassDeclaration{row.type.name, 0, "java/lang/Object", {}, {{"peer", "J"}}};
    });
    const std::string_view class_name = class_.type.name.internal_form();
    inputs_.sources = {{.kind = Source::Kind::archive, .path = "app.jar"}};
    inputs_.classes = {&class_};
    inputs_.name_index = {{std::hash<std::string_view>{}(class_name), 0}};
    const Source* const source = &inputs_.sources.front();
    std::deque<NativeLibrary> libraries;
    for (const LibraryRow& library : row.libraries) {
      libraries.push_back(make_library(library));
    }
    project_.graph = resolve_dependencies(std::move(libraries), inputs_, {}, {});
    TableMatcher matcher{project_.natives, classes_};
    for (const NativeLibrary& library : project_.get_libraries()) {
      project_.registrations[&library] = matcher.match_tables({library, library.analysis});
    }
    const ClassSources class_sources{{class_name, source}};
    project_.groups = group_libraries(project_.graph, project_.registrations, class_sources);
    project_.groups_by_library = index_groups(project_.groups);
    project_.native_classes =
        resolve_native_classes({inputs_, project_.natives, class_sources, project_.graph,
                                project_.registrations, project_.groups, find_similar_symbols});
    if (row.non_library) {
      const LibraryFile& file = add_file("linux-aarch64/libx.so");
      project_.non_libraries = {
          {&file, source, file.path, get_path_platform(file, source), *row.non_library}};
    }
    if (!row.empty_directory.empty()) {
      project_.missing_libraries = {{&project_.groups.front(), source, row.empty_directory + "/",
                                     Target::parse(row.empty_directory)}};
    }
  }

  [[nodiscard]] const Project& get_project() const { return project_; }

private:
  LibraryFile& add_file(const std::string& path) {
    return files_.emplace_back(
        LibraryFile{.path = "app.jar!/" + path, .path_in_source = path, .is_in_archive = true});
  }

  NativeLibrary make_library(const LibraryRow& row) {
    LibraryFile& file = add_file(row.path);
    file.stored_offset = row.stored_offset;
    NativeLibrary library{.file = &file,
                          .source = &inputs_.sources.front(),
                          .label = row.path,
                          .path = get_path_platform(file, &inputs_.sources.front()),
                          .binary = {Target::parse(row.binary_target), row.c_library},
                          .target = Target::parse(row.target),
                          .c_library = row.c_library,
                          .matches_path = row.target == row.binary_target,
                          .exports = row.exports,
                          .analysis = row.analysis,
                          .imports = row.imports,
                          .properties = row.properties,
                          .hidden_symbols = row.hidden_symbols};
    std::ranges::sort(library.exports);
    for (const std::string& symbol : library.exports) {
      library.natives_by_export.push_back(project_.natives.find_by_jni_name(undecorated(symbol)));
    }
    library.strings.classes.insert_range(row.strings);
    library.strings.method_names.insert_range(row.strings);
    for (const std::string& name : row.needed) {
      library.linkage.needed.push_back({name});
      for (const Import& import : row.imports) {
        if (import.library == name) {
          library.linkage.needed.back().versions.push_back(import.version);
        }
      }
    }
    return library;
  }

  FoundClass class_;
  std::deque<LibraryFile> files_;
  Inputs inputs_;
  ClassIndex classes_{inputs_};
  Project project_{inputs_, classes_, NativeIndex{{&class_.type}}};
};

/// Runs the whole pipeline, so a row also shows that no other rule reports anything.
void check_cases(const std::vector<RuleCase>& rows) {
  for (const RuleCase& row : rows) {
    CAPTURE(row.title);
    const PlainProject plain{row};
    const CheckContext context{plain.get_project(), row.options};
    const Report report = make_report(
        apply_baseline(collect_diagnostics(context), parse_baseline(row.baseline, "f"), context),
        context);
    Strings lines;
    for (const DiagnosticGroup& group : report.groups) {
      const Diagnostic& first = group.front();
      lines.push_back(formatted("{} {}",
                                first.is_suppressed ? "suppressed" : to_string(first.severity),
                                group.format_label()));
      for (const Diagnostic& member : group.members) {
        lines.back() += " " + to_string(member.subject);
        CHECK(member.fix == first.fix);
      }
    }
    CHECK(joined(lines, "; ") == row.expected);
  }
}

ElfProperties make_valid_elf() {
  return {.least_alignment = 16384,
          .stack = StackRequest::not_executable,
          .has_sysv_hash = true,
          .has_section_headers = true};
}

template <typename Value>
LibraryRow make_elf_library(const std::string& target, Value ElfProperties::* member,
                            std::type_identity_t<Value> value) {
  ElfProperties elf = make_valid_elf();
  elf.*member = value;
  return {.target = target,
          .c_library = target.starts_with("android") ? CLibrary::bionic : CLibrary::glibc,
          .properties = {.elf = elf}};
}

LookupAnalysis make_lookup_analysis(std::vector<Lookup> lookups) {
  return {.basis = Basis::own_code,
          .functions = {{.symbol = "init", .has_other_callers = true}},
          .lookups = std::move(lookups)};
}

/// A library that registers `entries` on a/Lib from JNI_OnLoad.
LibraryRow make_registering_library(const std::vector<RegisteredNative>& entries,
                                    bool overruns_table = false) {
  LookupAnalysis analysis{.basis = Basis::own_code,
                          .functions = {{.entry_points = {"JNI_OnLoad"}}}};
  analysis.registrations = {{"a/Lib", {}, entries.size(), entries, 0, overruns_table}};
  return {.exports = {"JNI_OnLoad"}, .strings = {"a/Lib"}, .analysis = analysis};
}

ClassConstraint make_exact_class(const std::string& name) {
  return {ClassConstraint::Kind::exact, name};
}

TEST_CASE("the registry finds each rule by its id") {
  for (const RuleId rule : list_rules()) {
    CHECK(find_rule(get_rule(rule).id) == rule);
  }
  CHECK(find_rule("Page_Size") == RuleId::page_size);
  CHECK_FALSE(find_rule("page"));
}

TEST_CASE("rule wrong-machine") {
  check_cases({
      {"matching CPU", "", {{.path = "linux-x86_64/libx.so"}}},
      {"another CPU, whose natives are not reported again",
       "error wrong-machine linux-x86_64/libx.so",
       {{.path = "linux-x86_64/libx.so", .binary_target = "linux-aarch64"}}},
  });
}

TEST_CASE("rule not-a-library") {
  check_cases({
      {.title = "LFS pointer",
       .expected = "error not-a-library linux-aarch64/libx.so",
       .non_library = FileKind::git_lfs_pointer},
      {.title = "foreign binary", .expected = "", .non_library = FileKind::foreign_binary},
  });
}

TEST_CASE("rule target-missing") {
  const auto require = [](std::string_view target, bool is_musl) {
    return CheckOptions{.required_targets = {{Target::parse(target), is_musl}}};
  };
  const std::string expected = "error target-missing libx.so";
  check_cases({
      {.title = "present", .expected = "", .options = require("linux-x86_64", false)},
      {.title = "other CPU", .expected = expected, .options = require("linux-aarch64", false)},
      {.title = "other C library", .expected = expected, .options = require("linux-x86_64", true)},
      {.title = "an empty directory is not reported again as required",
       .expected = "error target-missing linux-arm/libx.so",
       .options = require("linux-arm", false),
       .empty_directory = "linux-arm"},
  });
}

TEST_CASE("rule library-missing") {
  check_cases({
      {"base system", "", {{.needed = {"libc.so.6", "libstdc++.so.6"}}}},
      {"not shipped", "error library-missing libx.so:libssl.so.3", {{.needed = {"libssl.so.3"}}}},
      {"link-time path", "error library-missing libx.so:liby.so", {{.needed = {"/out/liby.so"}}}},
      {"usually installed",
       "warning library-missing libx.so:libstdc++.so.6",
       {{.c_library = CLibrary::musl, .needed = {"libstdc++.so.6"}}}},
      {"external dependencies with one fix are one group",
       "warning library-missing x.dll:MSVCP140.dll x.dll:VCRUNTIME140.dll",
       {{.path = "x.dll",
         .target = "windows-x86_64",
         .needed = {"VCRUNTIME140.dll", "MSVCP140.dll"}}}},
  });
}

TEST_CASE("rule undefined-symbol") {
  check_cases({
      {"defined by the process, or weak",
       "",
       {{.imports = {{"cos"}, {.name = "f", .is_weak = true}}}}},
      {"an unlisted library may define it", "", {{.needed = {"libX11.so.6"}, .imports = {{"f"}}}}},
      {"grouped by the probable provider",
       "error undefined-symbol libx.so:deflate; error undefined-symbol libx.so:f libx.so:g",
       {{.imports = {{"f"}, {"deflate"}, {"g"}}}}},
  });
}

TEST_CASE("rule too-new") {
  const LibraryRow library{.needed = {"libc.so.6"},
                           .imports = {{"dlopen", "GLIBC_2.28", "libc.so.6"}}};
  LibraryRow loongarch = library;
  loongarch.target = loongarch.binary_target = "linux-loongarch64";
  const auto set_oldest = [](std::uint32_t minor) {
    return CheckOptions{.oldest_systems = {{System::glibc, {{2, minor}}}}};
  };
  check_cases({
      {.title = "equal", .expected = "", .libraries = {library}, .options = set_oldest(28)},
      {.title = "newer",
       .expected = "error too-new libx.so:glibc",
       .libraries = {library},
       .options = set_oldest(17)},
      {.title = "no older glibc runs on the CPU",
       .expected = "",
       .libraries = {loongarch},
       .options = set_oldest(17)},
  });
}

TEST_CASE("rule page-size") {
  const auto align = [](const std::string& target, std::uint64_t alignment) {
    return make_elf_library(target, &ElfProperties::least_alignment, alignment);
  };
  LibraryRow stored = align("android-aarch64", 16384);
  stored.stored_offset = 4096;
  check_cases({
      {"aligned", "", {align("android-aarch64", 16384)}},
      {"4 KB segments", "error page-size libx.so", {align("android-aarch64", 4096)}},
      {"32-bit", "", {align("android-arm", 4096)}},
      {"Linux", "", {align("linux-aarch64", 4096)}},
      {"offset in the apk", "error page-size libx.so:zip-alignment", {stored}},
  });
}

TEST_CASE("rule loader-refuses") {
  using Elf = ElfProperties;
  const std::string error = "error loader-refuses libx.so:";
  const std::string glibc = "linux-x86_64";
  const std::string android = "android-x86_64";
  check_cases({
      {"stack",
       error + "executable-stack",
       {make_elf_library(glibc, &Elf::stack, StackRequest::executable)}},
      {"small TLS", "", {make_elf_library(glibc, &Elf::initial_exec_tls_size, 1600)}},
      {"large TLS",
       error + "initial-exec-tls",
       {make_elf_library(glibc, &Elf::initial_exec_tls_size, 1800)}},
      {"nodlopen", error + "nodlopen", {make_elf_library(glibc, &Elf::forbids_dlopen, true)}},
      {"text relocations on glibc",
       "",
       {make_elf_library(glibc, &Elf::has_text_relocations, true)}},
      {"text relocations",
       error + "text-relocations",
       {make_elf_library(android, &Elf::has_text_relocations, true)}},
      {"W+X", error + "writable-code", {make_elf_library(android, &Elf::has_writable_code, true)}},
      {"sections",
       error + "section-headers",
       {make_elf_library(android, &Elf::has_section_headers, false)}},
      {"valid version",
       "",
       {{.analysis = {.basis = Basis::own_code, .hook_results = {0, 0x10006}}}}},
      {"invalid version",
       error + "jni-version",
       {{.analysis = {.basis = Basis::own_code, .hook_results = {0}}}}},
  });
}

TEST_CASE("rule stale-entry") {
  const RegisteredNative open{"open", "()V"};
  const RegisteredNative close{"close", "()V"};
  check_cases({
      {"exact table", "", {make_registering_library({open, close})}},
      {"extra entry",
       "error stale-entry a/Lib.gone(I)V",
       {make_registering_library({open, close, {"gone", "(I)V"}})}},
      {"overrun",
       "error stale-entry libx.so:a/Lib",
       {make_registering_library({open, close}, true)}},
  });
}

TEST_CASE("rule missing") {
  check_cases({
      {"absent", "error missing/absent a/Lib.open()V", {{.exports = {"Java_a_Lib_close"}}}},
      {"hidden",
       "error missing/not-exported a/Lib.open()V",
       {{.exports = {"Java_a_Lib_close"}, .hidden_symbols = {"Java_a_Lib_open"}}}},
      {"moved",
       "error missing/moved a/Lib.close()V a/Lib.open()V",
       {{.exports = {"Java_b_Lib_open", "Java_b_Lib_close"}}}},
      {"near misses are not grouped unless the whole class fails",
       "error missing/bad-escape a/Lib.get_x()V; error missing/bad-escape a/Lib.get_y()V",
       {{.exports = {"Java_a_Lib_f", "Java_a_Lib_get_x", "Java_a_Lib_get_y"}}},
       make_class("a/Lib", {"f()V", "get_x()V", "get_y()V"})},
      {"no library", "error missing/no-library a/Lib.close()V a/Lib.open()V", {}},
      {"another OS",
       "warning missing/other-os a/Kernel32.beep()V; warning orphan Java_a_Lib_close "
       "Java_a_Lib_open",
       {{}},
       make_class("a/Kernel32", {"beep()V"})},
  });
}

TEST_CASE("rule conflict") {
  const JavaClass type = make_class("a/Lib", {"f(I)V", "f(J)V"});
  check_cases({
      {"long names", "", {{.exports = {"Java_a_Lib_f__I", "Java_a_Lib_f__J"}}}, type},
      {"short name",
       "error conflict a/Lib.f(I)V a/Lib.f(J)V",
       {{.exports = {"Java_a_Lib_f"}}},
       type},
  });
}

TEST_CASE("rule unverified") {
  JavaClass jna = make_class("a/Lib", {"open()V"});
  jna.framework = Framework::jna;
  check_cases({
      {"only its name is in the library",
       "error unverified a/Lib.open()V",
       {{.exports = {"JNI_OnLoad", "Java_a_Lib_close"},
         .strings = {"a/Lib", "open"},
         .analysis = {.basis = Basis::own_code, .may_register_natives = true}}}},
      {"the library never calls RegisterNatives",
       "error missing/absent a/Lib.open()V",
       {{.exports = {"JNI_OnLoad", "Java_a_Lib_close"}, .strings = {"a/Lib", "open"}}}},
      {"JNA", "warning unverified/framework a/Lib.open()V", {}, jna},
  });
}

TEST_CASE("rule registered") {
  const LibraryRow library = make_registering_library({{"open", "()V"}, {"close", "()V"}});
  check_cases({
      {"normal", "", {library}},
      {.title = "strict",
       .expected = "warning registered a/Lib.close()V a/Lib.open()V",
       .libraries = {library},
       .options = {.strictness = Strictness::strict}},
      {.title = "strict with exports",
       .expected = "",
       .options = {.strictness = Strictness::strict}},
  });
}

TEST_CASE("rule class-not-found") {
  const auto look_up = [](const std::string& name, bool is_optional = false) {
    return std::vector<LibraryRow>{
        {.analysis = make_lookup_analysis(
             {{.owner = make_exact_class(name), .is_optional = is_optional}})}};
  };
  check_cases({
      {"input", "", look_up("a/Lib")},
      {"JDK", "", look_up("java/lang/String")},
      {"own package", "error class-not-found a/Gone", look_up("a/Gone")},
      {"dots", "error class-not-found a.Lib", look_up("a.Lib")},
      {"other package", "warning class-not-found z/Gone", look_up("z/Gone")},
      {"optional", "warning class-not-found a/Gone", look_up("a/Gone", true)},
  });
}

TEST_CASE("rule member-not-found") {
  using enum Lookup::Kind;
  const auto look_up = [](Lookup::Kind kind, const std::string& name,
                          const std::string& descriptor) {
    return std::vector<LibraryRow>{
        {.analysis = make_lookup_analysis({{kind, make_exact_class("a/Lib"), name, descriptor}})}};
  };
  check_cases({
      {"declared", "", look_up(field, "peer", "J")},
      {"inherited from Object", "", look_up(method, "hashCode", "()I")},
      {"wrong type", "error member-not-found a/Lib.peer:I", look_up(field, "peer", "I")},
      {"not static", "error member-not-found a/Lib.peer:J", look_up(static_field, "peer", "J")},
      {"absent", "error member-not-found a/Lib.run()V", look_up(method, "run", "()V")},
  });
}

TEST_CASE("rule unchecked-call") {
  const auto stop_in = [](const std::string& entry_point) {
    return std::vector<LibraryRow>{
        {.analysis = {.basis = Basis::own_code,
                      .incomplete = {{{.entry_points = {entry_point}}, {}}}}}};
  };
  check_cases({
      {"unreadable code", "warning unchecked-call libx.so", {{.analysis = {}}}},
      {"limit", "warning unchecked-call libx.so:Java_a_Lib_open", stop_in("Java_a_Lib_open")},
      {"limit in an unreachable function", "", stop_in("Java_a_Lib_gone")},
  });
}

TEST_CASE("rule orphan") {
  const LibraryRow misspelled{.exports = {"Java_a_Lib_open", "Java_a_Lib_clsoe"}};
  check_cases({
      {"unused",
       "warning orphan Java_a_Lib_old",
       {{.exports = {"Java_a_Lib_open", "Java_a_Lib_close", "Java_a_Lib_old"}}}},
      {"a near miss is shown with its native",
       "error missing/misspelled a/Lib.close()V",
       {misspelled}},
      {.title = "unless that native is suppressed",
       .expected = "suppressed missing/misspelled a/Lib.close()V; warning orphan Java_a_Lib_clsoe",
       .libraries = {misspelled},
       .baseline = "missing a/Lib.* *"},
  });
}

TEST_CASE("rule stale-waiver") {
  check_cases({
      {.title = "bound native",
       .expected = "warning stale-waiver missing a/Lib.open()V *",
       .baseline = "missing a/Lib.open()V *"},
      {.title = "another module's package", .expected = "", .baseline = "missing z/Z.f()V *"},
      {.title = "another target", .expected = "", .baseline = "missing a/Lib.open()V macos-*"},
  });
}

TEST_CASE("the pipeline drops consequences, overrides severities and filters") {
  const LibraryRow original{.analysis =
                                make_lookup_analysis({{.owner = make_exact_class("a/Lib")}})};
  const LibraryRow incomplete{.exports = {"Java_a_Lib_close"}};
  const auto allow = [](std::optional<RuleId> rule, std::optional<Cause> cause) {
    return CheckOptions{.severity_overrides = {{rule, cause}}};
  };
  const std::string missing = " missing/absent a/Lib.open()V";
  check_cases({
      {"obfuscation accounts for the orphans and for FindClass",
       "error missing/moved a/b.c()V a/b.d()V",
       {original},
       make_class("a/b", {"c()V", "d()V"})},
      {.title = "by rule",
       .expected = "warning" + missing,
       .libraries = {incomplete},
       .options = allow(RuleId::missing, {})},
      {.title = "by cause",
       .expected = "warning" + missing,
       .libraries = {incomplete},
       .options = allow({}, Cause::absent)},
      {.title = "another cause",
       .expected = "error" + missing,
       .libraries = {incomplete},
       .options = allow(RuleId::missing, Cause::moved)},
      {.title = "excluded class",
       .expected = "",
       .libraries = {incomplete},
       .options = {.scope = {.excluded = Exclusions{Strings{"a.Lib"}}}}},
  });
}

}  // namespace
}  // namespace jnisym::testing
